"""What a server's moderators and each person have chosen."""

from dataclasses import dataclass, field
from typing import Any

from dominoes_bot.model.catalog import KINDS
from dominoes_bot.model.table import Setup

DEFAULT_GAME = "draw"
CLOCKS = (30, 60, 180, 600, 3600, 86400, 0)  # seconds a turn; 0 is no clock


@dataclass(frozen=True, slots=True)
class ServerSettings:
    game: str = DEFAULT_GAME
    house: dict[str, bool | int] = field(default_factory=dict)  # house rules for that game
    clock: int = 180
    language: str | None = None
    channels: tuple[int, ...] = ()  # where games may start; empty for anywhere

    def setup(self, game: str, clock: int | None = None, **asked: Any) -> Setup:
        """What was asked for, with the server's choices for the rest."""
        # The target is always spelt out, so that a stored match never depends on a default.
        options: dict[str, Any] = {"target": KINDS[game].target} if KINDS[game].ranked else {}
        options |= self.house if game == self.game else {}
        options |= {name: value for name, value in asked.items() if value is not None}
        return Setup(game, options, (self.clock if clock is None else clock) or None)


@dataclass(frozen=True, slots=True)
class Preferences:
    text_mode: bool = False
    pings: bool = True
