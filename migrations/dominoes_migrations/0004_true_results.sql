BEGIN IMMEDIATE;

ALTER TABLE players ADD COLUMN username TEXT; -- erased with the name
ALTER TABLE seats ADD COLUMN departure TEXT; -- in JSON, how things stood when it was given up
ALTER TABLE seats ADD COLUMN made_for TEXT NOT NULL DEFAULT '[]';
ALTER TABLE results ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_rematch ON tables (rematch_of) WHERE rematch_of IS NOT NULL;

-- Direct messages were all server 0. Each person's become a club of their own, under their id negated.
INSERT INTO servers (id) SELECT -user_id FROM players WHERE server_id = 0 AND user_id IS NOT NULL;
UPDATE players SET server_id = -user_id WHERE server_id = 0 AND user_id IS NOT NULL;
UPDATE tables SET server_id = coalesce((
    SELECT min(players.server_id) FROM seats JOIN players ON players.id = player_id
    WHERE table_id = tables.id
), 0) WHERE server_id = 0;

UPDATE tables SET practice = 1 WHERE options LIKE '{"daily"%' AND turn > 0 AND EXISTS (
    SELECT 1 FROM seats own JOIN seats other USING (player_id)
    JOIN tables earlier ON earlier.id = other.table_id
    WHERE own.table_id = tables.id AND earlier.options = tables.options AND earlier.turn > 0
    AND (earlier.opened, earlier.id) < (tables.opened, tables.id)
);

-- Work that a migration needs done but that SQL cannot do. The store does it when it next opens.
CREATE TABLE chores (name TEXT PRIMARY KEY);

-- A best from an unfinished game, or with nothing scored, may have replaced a real one.
DELETE FROM bests WHERE variant NOT LIKE '[{"daily"%' AND (
    (unit IN ('tiles', 'pairs', 'cards') AND cost = 0)
    OR table_id IN (SELECT id FROM tables WHERE stage != 'finished')
);
INSERT INTO chores SELECT 'restore bests' WHERE changes() > 0;

PRAGMA user_version = 4;
COMMIT;
