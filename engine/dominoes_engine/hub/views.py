"""What can be seen of a hub match. Messages and computer players get these, never the match."""

from dataclasses import dataclass, field

from dominoes_engine.hub.feet import Feet
from dominoes_engine.hub.moves import Move, Play
from dominoes_engine.hub.rules import Rules
from dominoes_engine.hub.trains import Trains
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tiles


@dataclass(frozen=True, slots=True)
class Turn:
    """A move as the table saw it: a draw does not say which tile."""

    seat: int
    move: Move
    facing: tuple[int, ...]  # the numbers that the seat could play on


@dataclass(frozen=True, slots=True)
class HandResult:
    """A finished hand, its tiles turned over for all to see."""

    hands: tuple[Tiles, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]  # after it

    @property
    def went_out(self) -> int | None:
        return self.hands.index(()) if () in self.hands else None


@dataclass(frozen=True, slots=True)
class PublicView:
    rules: Rules
    scores: tuple[int, ...]
    results: tuple[HandResult, ...]
    hand_number: int  # from 1
    layout: Trains | Feet
    turns: tuple[Turn, ...]  # of this hand
    turn: int | None  # None once the hand is over
    tile_counts: tuple[int, ...]
    boneyard: int

    @property
    def reveal(self) -> HandResult | None:
        """This hand's result, once it has one."""
        return self.results[-1] if self.results and self.turn is None else None

    @property
    def has_drawn(self) -> bool:
        """Whether the seat on turn has had its one draw."""
        return bool(self.turns) and self.turns[-1].move == Draw()


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    hand: Tiles  # sorted, highest first
    drawn: Tiles = field(default=(), compare=False)  # in this hand, in order

    @property
    def plays(self) -> tuple[Play, ...]:
        ends = self.public.layout.ends(self.seat).items() if self.public.turn == self.seat else ()
        return tuple(Play(tile, end) for tile in self.hand for end, n in ends if n in tile)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Empty when it is not this seat's turn."""
        table = self.public
        stuck = Draw() if table.boneyard and not table.has_drawn else Pass()
        return (self.plays or (stuck,)) if table.turn == self.seat else ()
