-- The SQLite migration of this number says what each column is.

ALTER TABLE preferences ADD COLUMN told TEXT NOT NULL DEFAULT '[]';


ALTER TABLE waiting ADD COLUMN asks_for BIGINT;
ALTER TABLE waiting ADD COLUMN agreed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE seats ADD COLUMN came_at BIGINT;

CREATE TABLE call_wishes (
    server_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, game, user_id)
);
CREATE INDEX call_wishes_by_user ON call_wishes (user_id);
CREATE TABLE last_calls (
    user_id BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id)
);
ALTER TABLE tables ADD COLUMN players_called BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX tables_waiting ON tables (server_id) WHERE NOT put_away;

CREATE UNIQUE INDEX aliases ON players (name) WHERE server_id = -1;
ALTER TABLE seats ADD COLUMN said TEXT;

CREATE TABLE inboxes (
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (user_id)
);

CREATE TABLE direct_posts (
    table_id BIGINT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    board_id BIGINT,
    reminder_id BIGINT,
    reminder_turn BIGINT,
    warned BIGINT,
    result_id BIGINT,
    PRIMARY KEY (table_id, seat)
);
CREATE TABLE searches (
    user_id BIGINT NOT NULL,
    games TEXT NOT NULL,
    is_live BOOLEAN NOT NULL,
    since DOUBLE PRECISION NOT NULL,
    card_id BIGINT,
    computers TEXT,
    table_id BIGINT,
    ending TEXT,
    PRIMARY KEY (user_id)
);

CREATE TABLE kept_apart (
    user_id BIGINT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (user_id, mark)
);

CREATE TABLE walkouts (
    mark TEXT NOT NULL,
    table_id BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (mark, table_id)
);


ALTER TABLE tables ADD COLUMN adjourned BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seats ADD COLUMN plan TEXT;
ALTER TABLE seats ADD COLUMN back_at DOUBLE PRECISION;
ALTER TABLE seats ADD COLUMN away_until DOUBLE PRECISION NOT NULL DEFAULT 0;
CREATE TABLE holidays (
    user_id BIGINT NOT NULL,
    began DOUBLE PRECISION NOT NULL,
    until DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, began)
);
