"""Each feature is one folder, which holds its rules, SQL, screens and handlers."""

from dominoes_bot.features import coaching, daily, moderation, nights, standings

FEATURES = (
    standings.FEATURE,
    nights.FEATURE,
    moderation.FEATURE,
    coaching.FEATURE,
    daily.FEATURE,
)
