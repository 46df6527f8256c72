"""Options that several commands share. Their English names are found by the translators' test."""

from collections.abc import Mapping
from typing import Any

from discord.app_commands import Choice, Command, Range

from dominoes_bot.model.choices import CLOCKS
from dominoes_bot.views.games.line.rules import NAMES
from dominoes_bot.views.names import LEVEL_NAMES, clock_name

Commands = tuple[Command[Any, ..., None], ...]
Target = Range[int, 2, 500]  # each game narrows this, and says so
HandSize = Range[int, 1, 14]

GAME = "Which game (default: the server's, usually Draw)"
TARGET = "Points to win the match (25 to 500; in Jamaican, 2 to 6)"
CLOCK = "Time for each turn"
LEVEL = "How well the computer plays (default: Medium)"
HAND_SIZE = "House rule: tiles dealt to each player"
SPINNER = "House rule: the first double opens four ends"


def choices(names: Mapping[str, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=key) for key, name in names.items()]


LINE_GAMES = choices(NAMES)
LEVELS = choices(LEVEL_NAMES)
CLOCK_CHOICES = [Choice(name=clock_name(seconds), value=seconds) for seconds in CLOCKS]
