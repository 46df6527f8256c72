BEGIN IMMEDIATE;

-- Discord keeps these as well, so that a database that has gone back in time is known by them.
ALTER TABLE provenance ADD COLUMN identity INTEGER NOT NULL DEFAULT 0; -- its copies have the same
ALTER TABLE provenance ADD COLUMN stamped INTEGER NOT NULL DEFAULT 0; -- when it was last stamped
ALTER TABLE provenance ADD COLUMN stamp_is_final INTEGER NOT NULL DEFAULT 0; -- made at a stop

-- The time of the first table is also in any copy that was made before this migration.
UPDATE provenance SET identity = coalesce(
    (SELECT CAST(opened AS INTEGER) FROM tables ORDER BY id LIMIT 1), abs(random() % 1000000000)
);

PRAGMA user_version = 14;
COMMIT;
