"""Each feature is one folder, which holds its rules, SQL, screens and handlers."""

from dominoes_bot.features import (
    away,
    calls,
    coaching,
    daily,
    moderation,
    nights,
    online,
    scorepad,
    standings,
)

FEATURES = (
    standings.FEATURE,
    nights.FEATURE,
    moderation.FEATURE,
    coaching.FEATURE,
    daily.FEATURE,
    away.FEATURE,
    calls.FEATURE,
    online.FEATURE,
    scorepad.FEATURE,
)
