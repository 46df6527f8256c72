"""What the buttons of online play do."""

from collections.abc import Collection
from zlib import crc32

from dominoes_bot.games import RANKED
from dominoes_bot.ui.actions import Action


class TickGames(Action, verb="tick"):
    entered: tuple[str, ...] = ()


class Seek(Action, verb="seek"):
    is_live: bool
    games: str  # as `packed` writes them


# fmt: off
class RefreshCard(Action, verb="card"): ...
class StopSearching(Action, verb="unseek"): ...
class FillSeats(Action, verb="fill"): ...
class OnlineLeaderboard(Action, verb="onlineboard"): ...
class AllowEveryone(Action, verb="allowall"): ...
# fmt: on


def packed(games: Collection[str]) -> str:
    """Write some games for an id, which has no room for all of their keys."""
    return ".".join(_code(game) for game in games)


def unpacked(codes: str) -> list[str]:
    return [game for game in RANKED if _code(game) in codes.split(".")]


def _code(game: str) -> str:
    return f"{crc32(game.encode()) % 0x10000:x}"
