"""The coach: hints, reviews, the puzzles that come of them, and the guided hand."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.coaching import handlers
from dominoes_bot.features.coaching.service import Coaching

FEATURE = Feature(Coaching, [handlers.routes])
