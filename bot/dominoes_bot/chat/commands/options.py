"""How a subcommand is declared, and the options that several share."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial, wraps
from typing import Any

from discord.app_commands import Choice, Command, Range

from dominoes_bot.chat.reply import Interaction
from dominoes_bot.chat.router import answer
from dominoes_bot.model.choices import CLOCKS
from dominoes_bot.views.games import FACES, RANKED_NAMES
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


def command(
    description: str, name: str | None = None
) -> Callable[[Callable[..., Awaitable[None]]], Command[Any, ..., None]]:
    """Make a subcommand of a function that takes a `Reply` and then its options."""

    def wrap(handle: Callable[..., Awaitable[None]]) -> Command[Any, ..., None]:
        @wraps(handle)
        async def callback(interaction: Interaction, **given: Any) -> None:
            await answer(interaction, partial(handle, **given))

        return Command(name=name or handle.__name__, description=description, callback=callback)

    return wrap


def choices(names: Mapping[str, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=key) for key, name in names.items()]


GAMES = choices(RANKED_NAMES)
ALL_GAMES = choices({key: face.name for key, face in FACES.items()})
LEVELS = choices(LEVEL_NAMES)
CLOCK_CHOICES = [Choice(name=clock_name(seconds), value=seconds) for seconds in CLOCKS]
