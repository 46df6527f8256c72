"""A scorepad for a match at a real table, which counts once a loser has confirmed it."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.scorepad import handlers
from dominoes_bot.features.scorepad.service import Scorepads

FEATURE = Feature(Scorepads, [handlers.routes])
