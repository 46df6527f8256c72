BEGIN IMMEDIATE;

ALTER TABLE tables ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- A line game's options were its house rules. They become its whole rules, as they stood in 1.0.0,
-- so that no later change to a game can reach a stored match.
UPDATE tables SET options = json_set(json_patch(CASE game
    WHEN 'draw' THEN '{"deals": [[2,7],[3,5],[4,5]], "targets": [25,501],
        "partners": false, "draws": true, "spinner": false, "fives": false,
        "lead": "FORCED", "blocked": "FEWEST_PIPS", "award": "OPPONENTS_LESS_OWN"}'
    WHEN 'block' THEN '{"deals": [[2,7],[3,5],[4,5]], "targets": [25,501],
        "partners": false, "draws": false, "spinner": false, "fives": false,
        "lead": "FORCED", "blocked": "FEWEST_PIPS", "award": "OPPONENTS_LESS_OWN"}'
    WHEN 'family-draw' THEN '{"deals": [[2,7],[3,5],[4,5]], "targets": [25,501],
        "partners": false, "draws": true, "spinner": true, "fives": false,
        "lead": "FORCED", "blocked": "FEWEST_TILES", "award": "OPPONENTS"}'
    WHEN 'family-block' THEN '{"deals": [[2,6],[3,5],[4,4]], "targets": [25,501],
        "partners": false, "draws": false, "spinner": true, "fives": false,
        "lead": "FORCED", "blocked": "FEWEST_TILES", "award": "OPPONENTS"}'
    WHEN 'all-fives' THEN '{"deals": [[2,7],[3,5],[4,5]], "targets": [25,501],
        "partners": false, "draws": true, "spinner": true, "fives": true,
        "lead": "WHO_WENT_OUT", "blocked": "FEWEST_PIPS", "award": "NEAREST_FIVE"}'
    WHEN 'partners' THEN '{"deals": [[4,7]], "targets": [25,501],
        "partners": true, "draws": false, "spinner": false, "fives": false,
        "lead": "ROTATING", "blocked": "FEWEST_PIPS", "award": "OPPONENTS"}'
    WHEN 'puerto-rican' THEN '{"deals": [[4,7]], "targets": [25,501],
        "partners": true, "draws": false, "spinner": false, "fives": false,
        "lead": "LAST_TO_PLAY", "blocked": "FEWEST_PIPS", "award": "ALL_HANDS"}'
    WHEN 'jamaican' THEN '{"deals": [[4,7]], "targets": [2,7],
        "partners": true, "draws": false, "spinner": false, "fives": false,
        "lead": "WINNER", "blocked": "LIGHTEST_HAND", "award": "SIX_LOVE"}'
    END, options), '$.game', game, '$.tile_set', 6)
WHERE game NOT IN ('war', 'castle-rock', 'concentration', 'math');

UPDATE tables SET options = json_remove(json_set(options, '$.deals', json(replace(
    CASE WHEN json_extract(options, '$.partners') THEN '[[4,N]]' ELSE '[[2,N],[3,N],[4,N]]' END,
    'N', json_extract(options, '$.hand_size')
))), '$.hand_size')
WHERE json_extract(options, '$.hand_size') IS NOT NULL;

PRAGMA user_version = 3;
COMMIT;
