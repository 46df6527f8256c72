"""What the engine refuses. Errors carry reasons, so that a front end can word them itself."""

from collections.abc import Sequence
from enum import Enum


class Malformed(ValueError):
    """Text that is not a tile, a move or a record."""


class Refusal(Enum):
    """Why a move is illegal in any game."""

    NOT_IN_PLAY = "no move can be made between deals or after the end"
    OUT_OF_TURN = "it is another seat's turn"


class IllegalMove(ValueError):
    """A well-formed move that the rules forbid."""

    def __init__(self, reason: Enum) -> None:
        super().__init__(reason.value)
        self.reason = reason


class BadRules(ValueError):
    """A setting outside what the game allows. If it allows nothing, it has no such setting."""

    def __init__(self, setting: str, value: object, allowed: Sequence[object]) -> None:
        if isinstance(allowed, range) and len(allowed) > 2:
            span = f"{allowed[0]} to {allowed[-1]}"
        else:
            span = " or ".join(map(str, allowed))
        problem = f"must be {span} in this game, not {str(value)[:40]}"
        super().__init__(f"{setting} {problem if allowed else 'is not a house rule of this game'}")
        self.setting = setting
        self.value = value
        self.allowed = allowed


def require(setting: str, value: object, allowed: Sequence[object]) -> None:
    if value not in allowed:
        raise BadRules(setting, value, allowed)
