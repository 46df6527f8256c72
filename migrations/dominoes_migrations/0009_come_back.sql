BEGIN IMMEDIATE;

-- What a table's deals follow from: a sealed shuffle, or the seed of a daily deal.
ALTER TABLE tables ADD COLUMN secret TEXT;
ALTER TABLE tables ADD COLUMN salts TEXT NOT NULL DEFAULT '[]';
-- The secret of a person's next table, once they have asked to see its seal.
CREATE TABLE pledges (user_id INTEGER PRIMARY KEY, secret TEXT NOT NULL);

-- Drawn when a day's deal is first asked for, so that none exists before its day.
CREATE TABLE daily_deals (
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    seed TEXT NOT NULL,
    par INTEGER, -- the expert's score
    PRIMARY KEY (game, day)
) WITHOUT ROWID;
-- A hash of the seed and each person dealt it, kept for that day so that Forget me is no second try.
CREATE TABLE daily_marks (mark TEXT PRIMARY KEY, day TEXT NOT NULL) WITHOUT ROWID;
-- Has asked for a daily deal in this club, which therefore lists their tries from anywhere.
ALTER TABLE players ADD COLUMN daily INTEGER NOT NULL DEFAULT 0;

ALTER TABLE results ADD COLUMN ladder INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_on_ladder ON results (player_id, id) WHERE ladder;

ALTER TABLE seats ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
CREATE TABLE puzzles (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    event INTEGER NOT NULL, -- the move that was a mistake
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    better TEXT NOT NULL,
    gain REAL NOT NULL,
    due REAL, -- none once it is solved
    missed INTEGER NOT NULL DEFAULT 0, -- since it was last set
    PRIMARY KEY (table_id, event)
) WITHOUT ROWID;
CREATE INDEX puzzles_by_player ON puzzles (player_id, due);

-- A friend's DM or a group DM is a club under its channel's id negated.
ALTER TABLE servers ADD COLUMN chat INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN tokens_only INTEGER NOT NULL DEFAULT 0;

PRAGMA user_version = 9;
COMMIT;
