"""Moderation: voiding results and barring members, in the open."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.moderation import handlers
from dominoes_bot.features.moderation.service import Moderation

FEATURE = Feature(Moderation, [handlers.routes])
