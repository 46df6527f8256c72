BEGIN IMMEDIATE;

ALTER TABLE preferences ADD COLUMN told TEXT NOT NULL DEFAULT '[]'; -- the topics explained so far

-- Taking a computer's seat in a match under way.
ALTER TABLE waiting ADD COLUMN asks_for INTEGER;
ALTER TABLE waiting ADD COLUMN agreed TEXT NOT NULL DEFAULT '[]'; -- the seats that have said yes
ALTER TABLE seats ADD COLUMN came_at INTEGER; -- the event at which a person took it
ALTER TABLE seats ADD COLUMN took_from TEXT; -- the level of the computer that had it

-- Call me when a table opens.
CREATE TABLE call_wishes (
    server_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, game, user_id)
) WITHOUT ROWID;
CREATE INDEX call_wishes_by_user ON call_wishes (user_id);
CREATE TABLE last_calls (
    user_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (user_id)
) WITHOUT ROWID;
ALTER TABLE tables ADD COLUMN players_called INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_waiting ON tables (server_id) WHERE NOT put_away;

-- Online play is the club -1, where each player's name is an alias.
CREATE UNIQUE INDEX aliases ON players (name) WHERE server_id = -1;
ALTER TABLE seats ADD COLUMN said TEXT; -- a set phrase
-- Each person's DM with the bot.
CREATE TABLE inboxes (
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (user_id)
) WITHOUT ROWID;
-- The messages of an online table, as `tables` has those of any other.
CREATE TABLE direct_posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    board_id INTEGER,
    reminder_id INTEGER,
    reminder_turn INTEGER,
    warned INTEGER,
    result_id INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE TABLE searches (
    user_id INTEGER NOT NULL,
    games TEXT NOT NULL,
    is_live INTEGER NOT NULL,
    since REAL NOT NULL,
    card_id INTEGER, -- its message; nobody is paired before theirs has arrived
    computers TEXT, -- whether they have been offered computers, and what they said
    table_id INTEGER, -- at which they have been asked if they are ready
    ending TEXT, -- set until the card has been brought up to date
    PRIMARY KEY (user_id)
) WITHOUT ROWID;
-- Never again. The other person is a hash of their id, so that Forget me does not undo it.
CREATE TABLE kept_apart (
    user_id INTEGER NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (user_id, mark)
) WITHOUT ROWID;
-- Not being ready, or walking out, in the last week.
CREATE TABLE walkouts (
    mark TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (mark, table_id)
) WITHOUT ROWID;

-- Playing over days.
ALTER TABLE tables ADD COLUMN adjourned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN plan TEXT;
ALTER TABLE seats ADD COLUMN back_at REAL; -- at an adjourned table
ALTER TABLE seats ADD COLUMN away_until REAL NOT NULL DEFAULT 0;
CREATE TABLE holidays (
    user_id INTEGER NOT NULL,
    began REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (user_id, began)
) WITHOUT ROWID;

-- Nights that are planned, and leagues.
ALTER TABLE nights ADD COLUMN called_at REAL; -- the latest call to entrants that was posted
ALTER TABLE nights ADD COLUMN event_id INTEGER; -- in the server's list of events
ALTER TABLE nights ADD COLUMN event_start REAL;
ALTER TABLE entrants ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;

-- Matches at a real table. A scorepad becomes a finished table once it is confirmed.
ALTER TABLE tables ADD COLUMN real_table TEXT;
CREATE TABLE scorepads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock INTEGER,
    touched REAL NOT NULL,
    state TEXT NOT NULL -- with members as ids of `players`, and guests as names
);
CREATE INDEX scorepads_by_server ON scorepads (server_id);

-- A season's finale, and who has been given the champion's role.
ALTER TABLE seasons ADD COLUMN finale_channel INTEGER;
ALTER TABLE seasons ADD COLUMN finale_language TEXT;
ALTER TABLE seasons ADD COLUMN champions TEXT;
ALTER TABLE seasons ADD COLUMN finale_id INTEGER;
CREATE TABLE crowned (
    server_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, role_id, user_id)
) WITHOUT ROWID;

ALTER TABLE seats ADD COLUMN hurried_hints TEXT NOT NULL DEFAULT '[]';

PRAGMA user_version = 13;
COMMIT;
