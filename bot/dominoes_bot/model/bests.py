"""Personal and server bests, which the games without standings keep instead."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Unit(StrEnum):
    TRICKS = auto()
    TILES_LEFT = auto()
    TURNS = auto()
    MISTAKES = auto()
    TILES = auto()
    PAIRS = auto()
    CARDS = auto()


@dataclass(frozen=True, slots=True)
class Score:
    """Ranked by its count, then without help before with, then by time."""

    unit: Unit
    count: int
    helped: bool = False  # by an undo or a hint
    seconds: float = 0  # where time counts

    @property
    def cost(self) -> int:
        """Lower is better."""
        return -self.count if self.unit in (Unit.TILES, Unit.PAIRS, Unit.CARDS) else self.count


@dataclass(frozen=True, slots=True)
class Best:
    """A line of a server's ranking."""

    place: int
    user_id: int
    name: str
    table_id: int  # where it was set
    score: Score
