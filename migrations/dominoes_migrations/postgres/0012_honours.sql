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
