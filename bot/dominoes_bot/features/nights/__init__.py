"""Club nights: tournaments that take entries, and then run their rounds by themselves."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.nights import command, handlers, organising
from dominoes_bot.features.nights.service import Nights

FEATURE = Feature(Nights, [command.routes, handlers.routes, organising.routes])
