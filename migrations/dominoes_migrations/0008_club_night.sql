BEGIN IMMEDIATE;

-- Who has next at a table, in order.
CREATE TABLE waiting (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    place INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    paired INTEGER NOT NULL, -- with the one before
    seat INTEGER, -- that they play meanwhile, in place of a stand-in
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
CREATE INDEX waiting_by_player ON waiting (player_id);
ALTER TABLE tables ADD COLUMN called INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN run INTEGER NOT NULL DEFAULT 0;

-- `state` is JSON, and names people only by their rows in `entrants`.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock INTEGER,
    organiser_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    stage TEXT NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL,
    message_id INTEGER,
    shown_round INTEGER, -- for which that message was posted
    card_id INTEGER,
    put_away INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX nights_in_use ON nights (channel_id) WHERE NOT put_away;
CREATE INDEX nights_by_server ON nights (server_id);
CREATE INDEX nights_by_organiser ON nights (organiser_id);

CREATE TABLE entrants (
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE CASCADE, -- none for a computer
    champion INTEGER NOT NULL,
    PRIMARY KEY (night_id, entry, slot)
) WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player_id);

-- A night gives each table a ticket, so that none can be opened twice.
ALTER TABLE tables ADD COLUMN night_id INTEGER;
ALTER TABLE tables ADD COLUMN ticket INTEGER;
CREATE UNIQUE INDEX tables_by_ticket ON tables (night_id, ticket) WHERE night_id IS NOT NULL;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    began REAL NOT NULL,
    ended REAL
);
CREATE INDEX seasons_by_server ON seasons (server_id);
-- In `standings`, a season is a `month` too: an s and its id.
ALTER TABLE results ADD COLUMN season TEXT;

ALTER TABLE tables ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN sanction TEXT; -- either kind keeps them off the boards
ALTER TABLE servers ADD COLUMN recounts_due INTEGER NOT NULL DEFAULT 0;

PRAGMA user_version = 8;
COMMIT;
