"""The two moves of a player who is stuck, in line games and hub games alike."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


STUCK: dict[str, Draw | Pass] = {str(move): move for move in (Draw(), Pass())}
