BEGIN IMMEDIATE;

-- A table's events once it has been put away: zlib, over a line of `kind data` for each.
CREATE TABLE logs (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    packed BLOB NOT NULL
);

-- The latest connection to Discord's gateway by any process, which may be a few seconds ahead.
CREATE TABLE identifies (
    id INTEGER PRIMARY KEY,
    shard INTEGER NOT NULL,
    at REAL NOT NULL
);

PRAGMA user_version = 10;
COMMIT;
