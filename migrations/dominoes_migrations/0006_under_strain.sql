BEGIN IMMEDIATE;

-- What a table needs to leave memory, and to come back when it is touched or due.
ALTER TABLE tables ADD COLUMN turn_started REAL;
ALTER TABLE tables ADD COLUMN seen REAL;
ALTER TABLE tables ADD COLUMN lost REAL;
ALTER TABLE tables ADD COLUMN claimable_since REAL;
ALTER TABLE tables ADD COLUMN shown INTEGER NOT NULL DEFAULT 0; -- its board is current
ALTER TABLE tables ADD COLUMN due REAL NOT NULL DEFAULT 0;
DROP INDEX tables_in_use;
CREATE INDEX tables_due ON tables (due) WHERE NOT put_away;
CREATE INDEX tables_by_channel ON tables (channel_id) WHERE NOT put_away;

UPDATE tables SET shown = 1
WHERE NOT put_away AND stage NOT IN ('finished', 'closed') AND board_id IS NOT NULL
AND touched < (SELECT max(touched) FROM tables) - 60;

-- Each process's clock of the time for which it could hear clicks, under its first shard.
CREATE TABLE hearing (shard INTEGER PRIMARY KEY, heard REAL NOT NULL);

ALTER TABLE seats ADD COLUMN verdict TEXT; -- in JSON, its line in a list of past matches
ALTER TABLE servers ADD COLUMN erase_to INTEGER; -- the last table of an erasure under way

-- The club whose boards list the row; none once its player is erased.
ALTER TABLE standings ADD COLUMN club INTEGER;
ALTER TABLE ratings ADD COLUMN club INTEGER;
ALTER TABLE bests ADD COLUMN club INTEGER;
ALTER TABLE ratings ADD COLUMN rating INTEGER; -- as shown
UPDATE standings SET club =
    (SELECT server_id FROM players WHERE id = player_id AND user_id IS NOT NULL);
UPDATE ratings SET rating = round(mu), club =
    (SELECT server_id FROM players WHERE id = player_id AND user_id IS NOT NULL);
UPDATE bests SET club =
    (SELECT server_id FROM players WHERE id = player_id AND user_id IS NOT NULL);
CREATE INDEX standings_by_wins
    ON standings (club, against, game, month, wins DESC, losses, points DESC);
CREATE INDEX standings_by_points ON standings (club, against, game, month, points DESC);
CREATE INDEX standings_by_streak
    ON standings (club, against, game, month, best_streak DESC, streak DESC);
CREATE INDEX ratings_by_rating ON ratings (club, game, rating DESC);
CREATE INDEX bests_by_score ON bests (club, game, variant, cost, helped, seconds, table_id);

PRAGMA user_version = 6;
COMMIT;
