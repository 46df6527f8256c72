"""The moves that line and hub games have in common, and a move as the table saw it."""

from dataclasses import dataclass

from dominoes_engine.errors import QUOTED, Malformed
from dominoes_engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class Play:
    """A tile is laid on an end. Each family has a subclass, which names its ends."""

    tile: Tile
    end: str | None


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Turn:
    """One move as the whole table saw it, so a draw does not say which tile was drawn."""

    seat: int
    move: Play | Draw | Pass
    facing: tuple[int, ...]  # the numbers that the seat could have played on
    points: int = 0  # scored at once; those of a pass go to the next seat's side


def tidied(text: str) -> str:
    """Return a written move in lower case, with single spaces."""
    return " ".join(text.lower().split())


def parse_draw_or_pass(text: str) -> Draw | Pass:
    """Read a move that is known not to be a play, or raise `Malformed`."""
    for move in (Draw(), Pass()):
        if tidied(text) == str(move):
            return move
    raise Malformed(f"{text[:QUOTED]!r} is not a move: write play TILE END, draw or pass")
