"""Playing a stranger from any of the bot's servers.

This finds the players. The match is then a table like any other, of the online club, and each
person plays it in their own DM with the bot.
"""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.online import handlers
from dominoes_bot.features.online.service import Online

FEATURE = Feature(Online, [handlers.routes])
