-- The SQLite migration of this number says what each column is.

ALTER TABLE preferences ADD COLUMN told TEXT NOT NULL DEFAULT '[]';
