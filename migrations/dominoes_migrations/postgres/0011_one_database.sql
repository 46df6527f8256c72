-- Restoring an older dump over this schema leaves these two tables behind, hence IF NOT EXISTS.
CREATE TABLE IF NOT EXISTS provenance (
    id BIGINT PRIMARY KEY,
    served BOOLEAN NOT NULL,
    moving BOOLEAN NOT NULL,
    moved DOUBLE PRECISION,
    fingerprint TEXT NOT NULL,
    went_back DOUBLE PRECISION NOT NULL,
    probe BYTEA
);
INSERT INTO provenance (id, served, moving, fingerprint, went_back) VALUES (
    1, EXISTS (SELECT 1 FROM registrations) OR EXISTS (SELECT 1 FROM tables), FALSE, '', 0
) ON CONFLICT DO NOTHING;

-- The last version kept no fingerprint. But a dump makes its foreign keys after its rows, so if no
-- claim has been written since they were made, this is a dump that no bot has served yet.
UPDATE provenance SET fingerprint = 'a dump'
WHERE (SELECT min(age(xmin)) FROM claims) >= (
    SELECT max(age(xmin)) FROM pg_constraint
    WHERE conrelid = CAST('seats' AS regclass) AND contype = 'f'
);

CREATE TABLE IF NOT EXISTS erasures (
    mark TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
);

ALTER TABLE players ADD COLUMN sanctioned_at DOUBLE PRECISION;
UPDATE players SET sanctioned_at = 0 WHERE sanction IS NOT NULL;
ALTER TABLE tables ADD COLUMN voided_at DOUBLE PRECISION;
UPDATE tables SET voided_at = 0 WHERE voided;
