BEGIN IMMEDIATE;

-- Each player's best at each variant of War, Castle Rock, Concentration and the math games.
CREATE TABLE bests (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    variant TEXT NOT NULL, -- the options and the number of seats, in JSON
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    unit TEXT NOT NULL,
    cost INTEGER NOT NULL, -- the count of units, negated where more is better
    helped INTEGER NOT NULL,
    seconds REAL NOT NULL, -- 0 where time does not count
    PRIMARY KEY (player_id, game, variant)
) WITHOUT ROWID;
CREATE INDEX bests_by_table ON bests (table_id);

PRAGMA user_version = 2;
COMMIT;
