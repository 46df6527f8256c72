"""Standings: leaderboards, bests, a person's statistics, and seasons."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.standings import handlers, seasons
from dominoes_bot.features.standings.service import Standings

FEATURE = Feature(Standings, [handlers.routes, seasons.routes])
