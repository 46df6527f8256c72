-- Restoring an older dump over this schema leaves these two tables behind, hence IF NOT EXISTS.
CREATE TABLE IF NOT EXISTS provenance (
    id BIGINT PRIMARY KEY,
    served BOOLEAN NOT NULL,
    moved DOUBLE PRECISION,
    fingerprint TEXT NOT NULL,
    went_back DOUBLE PRECISION NOT NULL,
    probe BYTEA
);
INSERT INTO provenance VALUES (
    1, EXISTS (SELECT 1 FROM registrations) OR EXISTS (SELECT 1 FROM tables), NULL, '', 0, NULL
) ON CONFLICT DO NOTHING;

CREATE TABLE IF NOT EXISTS erasures (
    mark TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
);

ALTER TABLE players ADD COLUMN sanctioned_at DOUBLE PRECISION;
UPDATE players SET sanctioned_at = 0 WHERE sanction IS NOT NULL;
ALTER TABLE tables ADD COLUMN voided_at DOUBLE PRECISION;
UPDATE tables SET voided_at = 0 WHERE voided;
