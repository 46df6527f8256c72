"""The daily deal: the same tiles for everyone, one try each, and a streak.

A game takes part by registering a `Daily`. Its tables then have a set deal.
"""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.daily import handlers
from dominoes_bot.features.daily.service import DailyDeals

FEATURE = Feature(DailyDeals, [handlers.routes], opener=handlers.open_if_daily)
