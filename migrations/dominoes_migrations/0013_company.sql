BEGIN IMMEDIATE;

ALTER TABLE preferences ADD COLUMN told TEXT NOT NULL DEFAULT '[]'; -- the topics explained so far

PRAGMA user_version = 13;
COMMIT;
