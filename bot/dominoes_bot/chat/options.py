"""The options that several subcommands share."""

from discord.app_commands import Choice, Range

from dominoes_bot.chat.views.names import LEVEL_NAMES, clock_name
from dominoes_bot.club.settings import CLOCKS
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.commands import choices

Target = Range[int, 2, 500]  # each game narrows this, and says so
HandSize = Range[int, 1, 21]
Hands = Range[int, 1, 20]

GAME = "Which game (default: your last choice, or the server's)"
TARGET = "Points to win the match (25 to 500; in Jamaican and Cut-throat, 2 to 6)"
CLOCK = "Time for each turn"
LEVEL = "How well the computer plays (default: your last choice, or Medium)"
HAND_SIZE = "House rule: tiles dealt to each player"
HANDS = "End the match after this many hands"
SPINNER = "House rule: the first double opens four ends"

GAMES = choices({key: kind.view.name for key, kind in RANKED.items()})
ALL_GAMES = choices({key: kind.view.name for key, kind in KINDS.items()})
LEVELS = choices(LEVEL_NAMES)
CLOCK_CHOICES = [Choice(name=clock_name(seconds), value=seconds) for seconds in CLOCKS]
