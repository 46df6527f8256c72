BEGIN IMMEDIATE;

-- One row, which tells a starting bot whether this is the database that it should serve.
CREATE TABLE provenance (
    id INTEGER PRIMARY KEY,
    served INTEGER NOT NULL, -- a bot has started on it, or `init` made it on purpose
    moving INTEGER NOT NULL, -- `copy` has begun to commit it to PostgreSQL
    moved REAL, -- when `copy` finished
    fingerprint TEXT NOT NULL, -- of where it was last known to be whole; a copy's does not match
    went_back REAL NOT NULL, -- when it was last made safe after going back in time
    probe BLOB -- written and cleared again by the health check
);
INSERT INTO provenance (id, served, moving, fingerprint, went_back) VALUES (
    1, EXISTS (SELECT 1 FROM registrations) OR EXISTS (SELECT 1 FROM tables), FALSE, '', 0
);

-- Decisions about people are dated, so that `restore` can carry the newer ones into a backup.
CREATE TABLE erasures (
    mark TEXT PRIMARY KEY, -- a hash of the person's id
    at REAL NOT NULL
) WITHOUT ROWID;
ALTER TABLE players ADD COLUMN sanctioned_at REAL; -- or readmitted
UPDATE players SET sanctioned_at = 0 WHERE sanction IS NOT NULL;
ALTER TABLE tables ADD COLUMN voided_at REAL; -- or made to count again
UPDATE tables SET voided_at = 0 WHERE voided;

PRAGMA user_version = 11;
COMMIT;
