ALTER TABLE provenance ADD COLUMN IF NOT EXISTS identity BIGINT NOT NULL DEFAULT 0;
ALTER TABLE provenance ADD COLUMN IF NOT EXISTS stamped BIGINT NOT NULL DEFAULT 0;

UPDATE provenance SET identity = coalesce(
    (SELECT floor(opened) FROM tables ORDER BY id LIMIT 1), floor(random() * 1000000000)
);
