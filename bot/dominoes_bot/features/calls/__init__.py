"""Call me when a table opens: a person's own choice, for one server and the games they pick."""

from dominoes_bot.chat.feature import Feature
from dominoes_bot.features.calls import handlers
from dominoes_bot.features.calls.service import Calls

FEATURE = Feature(Calls, [handlers.routes])
