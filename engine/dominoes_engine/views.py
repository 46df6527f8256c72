"""What can be seen of a line or hub match. Each family adds the tiles on its table.

Messages and computer players get these views, never the match, so no hidden tile can reach them.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from dominoes_engine.house import MatchRules
from dominoes_engine.moves import Play, Turn
from dominoes_engine.tiles import Tile, Tiles, TileSet


@dataclass(frozen=True, slots=True)
class HandResult:
    """A finished hand, with its tiles turned over for all to see."""

    hands: tuple[Tiles, ...]  # what each seat was left with
    points: tuple[int, ...]  # what each side scored in this hand
    scores: tuple[int, ...]  # each side's total after it
    left: tuple[int, ...] = field(default=(), kw_only=True)  # sides that a cap on hands overlooks

    @property
    def went_out(self) -> int | None:
        """The seat that played its last tile, or None if the hand was blocked."""
        return self.hands.index(()) if () in self.hands else None


ResultT = TypeVar("ResultT", bound=HandResult)


@dataclass(frozen=True, slots=True)
class PublicView(Generic[ResultT]):
    """What a spectator sees."""

    rules: MatchRules
    scores: tuple[int, ...]  # for each side
    results: tuple[ResultT, ...]  # of the finished hands
    hand_number: int  # from 1
    turns: tuple[Turn, ...]  # every move of this hand
    turn: int | None  # the seat to move, or None once the hand is over
    tile_counts: tuple[int, ...]  # for each seat
    boneyard: int  # its tiles, less any that the rules keep in reserve

    @property
    def players(self) -> int:
        return len(self.tile_counts)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(self.players)

    @property
    def tile_set(self) -> TileSet:
        return self.rules.set_for(self.players)

    @property
    def reveal(self) -> ResultT | None:
        """This hand's result, once it has one."""
        is_settled = self.results and len(self.results) == self.hand_number
        return self.results[-1] if is_settled else None

    def side_of(self, seat: int) -> int:
        return seat % len(self.scores)

    def seat_after(self, seat: int, places: int = 1) -> int:
        """Return the seat that many places further round the table."""
        return (seat + places) % self.players


@dataclass(frozen=True, slots=True)
class SeatView(ABC):
    """What one seat sees: all that is public, and its own tiles."""

    public: PublicView[Any]
    seat: int
    hand: Tiles  # sorted, highest first
    drawn: Tiles  # all that it has drawn in this hand, in order

    @property
    @abstractmethod
    def plays(self) -> Sequence[Play]:
        """The distinct ways in which it can lay a tile. There are none out of turn."""

    @property
    @abstractmethod
    def moves(self) -> Sequence[Any]:
        """Its distinct legal moves, with `plays` first. There are none out of turn."""

    @property
    def on_turn(self) -> bool:
        return self.public.turn == self.seat

    def without(self, tile: Tile) -> Tiles:
        """Return the hand as it would be once that tile is played."""
        return tuple(held for held in self.hand if held != tile)
