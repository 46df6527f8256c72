"""What can be seen of a line match. Messages and computer players get these, never the match."""

from dataclasses import dataclass, field

from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import Draw, GiveLead, Move, Pass, Play, choices
from dominoes_engine.line.rules import Rules
from dominoes_engine.line.scoring import HandResult
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Turn:
    """A move as the table saw it: a draw does not say which tile."""

    seat: int
    move: Play | Draw | Pass
    facing: tuple[int, ...]  # the numbers open before the move
    points: int = 0  # those of a pass go to the next seat


@dataclass(frozen=True, slots=True)
class PublicView:
    rules: Rules
    scores: tuple[int, ...]  # for each side
    results: tuple[HandResult, ...]  # of the finished hands
    hand_number: int  # from 1
    line: Line
    turns: tuple[Turn, ...]  # of this hand
    forced_lead: Tile | None  # announced with the deal, so no secret
    turn: int | None  # None once the hand is over
    tile_counts: tuple[int, ...]
    boneyard: int  # less any reserve
    lead_given: bool = False

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(len(self.tile_counts))

    @property
    def reveal(self) -> HandResult | None:
        """This hand's result, once it has one."""
        return self.results[-1] if 0 < self.hand_number == len(self.results) else None


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    hand: Tiles  # sorted, highest first
    drawn: Tiles = field(default=(), compare=False)  # in this hand, in order

    @property
    def moves(self) -> tuple[Move, ...]:
        """The distinct legal moves; none when it is not this seat's turn."""
        table = self.public
        if table.turn != self.seat:
            return ()
        if table.forced_lead and not table.line.laid:
            return (Play(table.forced_lead),)
        plays = tuple(play for tile in self.hand for play in self.choices(tile))
        if table.rules.partner_lead and not (table.turns or table.lead_given):
            return (*plays, GiveLead())
        return plays or (Draw() if table.rules.draws and table.boneyard else Pass(),)

    @property
    def on_zero(self) -> bool:
        scores = self.public.scores
        return not scores[self.seat % len(scores)]

    def choices(self, tile: Tile) -> tuple[Play, ...]:
        return choices(self.public.rules, self.public.line, tile)
