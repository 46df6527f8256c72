"""Away until: a holiday, during which a person's slow clocks stand still."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.away import handlers
from dominoes_bot.features.away.service import Away

FEATURE = Feature(Away, [handlers.routes])
