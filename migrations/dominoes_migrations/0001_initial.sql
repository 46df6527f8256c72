BEGIN IMMEDIATE;

-- Times are seconds since 1970, UTC. Server 0 stands for direct messages.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    removed REAL
);

-- A person in one server. Erasing a person clears user_id and name, and nothing else holds either.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER,
    name TEXT,
    UNIQUE (server_id, user_id)
);
CREATE INDEX players_by_user ON players (user_id);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    text_mode INTEGER NOT NULL,
    pings INTEGER NOT NULL
);

-- AUTOINCREMENT, because an old button must never find a new table under its number.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock INTEGER,
    rematch_of INTEGER,
    stage TEXT NOT NULL,
    host INTEGER NOT NULL,
    version INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    opened REAL NOT NULL,
    touched REAL NOT NULL,
    assisted INTEGER NOT NULL,
    ending TEXT,
    gave_up INTEGER,
    board_id INTEGER,
    reminder_id INTEGER,
    reminder_turn INTEGER,
    put_away INTEGER NOT NULL DEFAULT 0 -- over, and its last board shown
);
CREATE INDEX tables_in_use ON tables (id) WHERE NOT put_away;
CREATE INDEX tables_by_server ON tables (server_id);

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    level TEXT,
    ready INTEGER NOT NULL,
    moved INTEGER NOT NULL,
    strikes INTEGER NOT NULL,
    absence TEXT,
    tally INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, table_id);

-- Append-only: what happened at each table, as outcomes in JSON.
CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- How each person did in each match that counts, in the order the matches finished.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    month TEXT NOT NULL,
    against TEXT NOT NULL,
    side INTEGER NOT NULL,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    quit INTEGER NOT NULL,
    points INTEGER NOT NULL,
    best_hand INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    rating INTEGER,
    rating_change INTEGER,
    provisional INTEGER,
    UNIQUE (table_id, seat)
);
CREATE INDEX results_by_player ON results (player_id, id);

-- Running totals of results, so that a leaderboard costs the same however many matches there were.
-- An empty game or month stands for all of them.
CREATE TABLE standings (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    against TEXT NOT NULL,
    game TEXT NOT NULL,
    month TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    points INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    best_hand INTEGER NOT NULL,
    PRIMARY KEY (player_id, against, game, month)
) WITHOUT ROWID;

CREATE TABLE ratings (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (player_id, game)
) WITHOUT ROWID;

-- The commands last registered with Discord, which limits how often that may be done.
CREATE TABLE registrations (
    application_id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);

PRAGMA application_id = 1146047823; -- "DOMO"
PRAGMA user_version = 1;
COMMIT;
