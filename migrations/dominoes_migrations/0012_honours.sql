BEGIN IMMEDIATE;

-- A night's title now follows from its results, so none is stored. Instead, an entrant who was
-- barred during the night is told apart from one who withdrew, who now keeps their place. The
-- state of either begins `[number, true`. Forget me used to erase a bar, so it may have been one.
ALTER TABLE entrants RENAME COLUMN champion TO barred;
UPDATE entrants SET barred = EXISTS (
    SELECT 1 FROM nights, players
    WHERE nights.id = entrants.night_id AND players.id = entrants.player_id
    AND nights.state LIKE '%[' || entrants.entry || ', true,%'
    AND (players.sanction = 'barred' OR players.user_id IS NULL)
);

-- Tallies and runs now follow from the matches of a series, so a seat keeps no copy of them.
ALTER TABLE seats DROP COLUMN tally;
ALTER TABLE seats DROP COLUMN run;
-- The seats that won, or JSON's null for a match that did not count. It is filled in when needed.
ALTER TABLE tables ADD COLUMN winners TEXT;

ALTER TABLE players ADD COLUMN free_exit_at REAL; -- when they last left a deal without a loss
ALTER TABLE tables ADD COLUMN early_loss INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN lent INTEGER NOT NULL DEFAULT 0;

-- The ratings as each ended season left them.
CREATE TABLE season_ratings (
    server_id INTEGER NOT NULL,
    month TEXT NOT NULL, -- the season, as `standings` writes it
    game TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (month, game, player_id)
) WITHOUT ROWID;
INSERT INTO chores SELECT 'season ratings' WHERE EXISTS (SELECT 1 FROM seasons);

-- The bars on people who have since used Forget me.
CREATE TABLE bars (
    server_id INTEGER NOT NULL,
    mark TEXT NOT NULL, -- a hash of the server's id and the person's
    PRIMARY KEY (server_id, mark)
) WITHOUT ROWID;

-- The days on which a person had their try at a daily deal. These outlast the place where they did.
CREATE TABLE streak_days (
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (user_id, game, day)
) WITHOUT ROWID;
INSERT INTO streak_days
SELECT DISTINCT user_id, game, json_extract(options, '$.daily')
FROM tables JOIN seats ON table_id = tables.id JOIN players ON players.id = player_id
WHERE user_id IS NOT NULL AND turn > 0 AND NOT practice
AND CASE WHEN json_valid(options) THEN json_extract(options, '$.daily') END != '';

-- A try that one server has voided is listed again in the others.
INSERT OR IGNORE INTO chores SELECT 'restore bests'
WHERE EXISTS (SELECT 1 FROM tables WHERE voided AND game IN ('daily', 'castle-rock'));

-- The other clubs in which a try has been shared.
CREATE TABLE shares (
    server_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, table_id)
) WITHOUT ROWID;

-- House rules were for one game, and are now kept for each.
UPDATE preferences SET house = json_object(game, json(house)) WHERE house != '{}' AND game IS NOT NULL;
UPDATE preferences SET house = '{}' WHERE game IS NULL;
ALTER TABLE preferences RENAME COLUMN house TO houses;
UPDATE servers SET settings = json_set(json_remove(settings, '$.house'), '$.houses', json_object(
    coalesce(json_extract(settings, '$.game'), 'draw'), json_extract(settings, '$.house')
)) WHERE json_extract(settings, '$.house') IS NOT NULL;

PRAGMA user_version = 12;
COMMIT;
