"""What the engine refuses. Errors carry reasons, so that a front end can word them itself."""

from collections.abc import Sequence
from enum import Enum

YES_OR_NO = (False, True)  # what `require` allows of a switch
QUOTED = 40  # the most characters of bad input that an error repeats


class Malformed(ValueError):
    """The text is not a tile, a move or a part of a record."""


class BadRecord(ValueError):
    """A match record is malformed or breaks a rule. The message says where and why."""


class Refusal(Enum):
    """The reasons for which any game may refuse a move. Each game has more of its own."""

    NOT_IN_PLAY = "no move can be made between deals or after the end"
    OUT_OF_TURN = "it is another seat's turn"


class IllegalMove(ValueError):
    """The move is well formed, but the rules forbid it."""

    def __init__(self, reason: Enum) -> None:
        super().__init__(reason.value)
        self.reason = reason


class BadRules(ValueError):
    """A setting is outside what the game allows. `allowed` is empty if it has no such setting."""

    def __init__(self, setting: str, value: object, allowed: Sequence[object]) -> None:
        if allowed:
            problem = f"must be {_in_words(allowed)} in this game, not {str(value)[:QUOTED]}"
        else:
            problem = "is not a house rule of this game"
        super().__init__(f"{setting} {problem}")
        self.setting = setting
        self.value = value
        self.allowed = allowed


def require(setting: str, value: object, allowed: Sequence[object]) -> None:
    """Raise `BadRules` unless the value is one of those allowed."""
    if value not in allowed:
        raise BadRules(setting, value, allowed)


def _in_words(allowed: Sequence[object]) -> str:
    if isinstance(allowed, range) and len(allowed) > 2:
        return f"{allowed[0]} to {allowed[-1]}"
    return " or ".join(map(str, allowed))
