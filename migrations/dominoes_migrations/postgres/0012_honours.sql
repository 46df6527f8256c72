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

-- The SQLite migration says what each of these is for. Restoring an older dump leaves the new
-- tables behind, so they have IF NOT EXISTS, and no foreign key that would stop that restore.
ALTER TABLE seats DROP COLUMN tally;
ALTER TABLE seats DROP COLUMN run;
ALTER TABLE tables ADD COLUMN winners TEXT;

ALTER TABLE players ADD COLUMN free_exit_at DOUBLE PRECISION;
ALTER TABLE tables ADD COLUMN early_loss BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seats ADD COLUMN lent BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE IF NOT EXISTS season_ratings (
    server_id BIGINT NOT NULL,
    month TEXT NOT NULL,
    game TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    matches BIGINT NOT NULL,
    PRIMARY KEY (month, game, player_id)
);
INSERT INTO chores SELECT 'season ratings' WHERE EXISTS (SELECT 1 FROM seasons);

CREATE TABLE IF NOT EXISTS bars (
    server_id BIGINT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (server_id, mark)
);

CREATE TABLE IF NOT EXISTS streak_days (
    user_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (user_id, game, day)
);
INSERT INTO streak_days
SELECT DISTINCT user_id, game, CAST(options AS jsonb) ->> 'daily'
FROM tables JOIN seats ON table_id = tables.id JOIN players ON players.id = player_id
WHERE user_id IS NOT NULL AND turn > 0 AND NOT practice AND CAST(options AS jsonb) ->> 'daily' != ''
ON CONFLICT DO NOTHING;

INSERT INTO chores SELECT 'restore bests'
WHERE EXISTS (SELECT 1 FROM tables WHERE voided AND game IN ('daily', 'castle-rock'))
ON CONFLICT DO NOTHING;

CREATE TABLE IF NOT EXISTS shares (
    server_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, table_id)
);

UPDATE preferences SET house = jsonb_build_object(game, CAST(house AS jsonb))
WHERE house != '{}' AND game IS NOT NULL;
UPDATE preferences SET house = '{}' WHERE game IS NULL;
ALTER TABLE preferences RENAME COLUMN house TO houses;
UPDATE servers SET settings = (CAST(settings AS jsonb) - 'house') || jsonb_build_object(
    'houses', jsonb_build_object(
        coalesce(CAST(settings AS jsonb) ->> 'game', 'draw'), CAST(settings AS jsonb) -> 'house'
    )
) WHERE CAST(settings AS jsonb) -> 'house' IS NOT NULL;
