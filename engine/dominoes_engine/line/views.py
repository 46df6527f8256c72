"""What can be seen of a line match, and what follows from it about the hidden tiles."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominoes_engine import views
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import GiveLead, Move, Play, choices
from dominoes_engine.line.rules import Rules
from dominoes_engine.line.scoring import HandResult, points_for
from dominoes_engine.moves import Draw, Pass, Turn
from dominoes_engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class PublicView(views.PublicView[HandResult]):
    rules: Rules
    line: Line
    forced_lead: Tile | None  # it is announced with the deal, so it is no secret
    lead_given: bool  # the leader has let their partner lead
    needs_tie_break: bool = False  # the match has had its hands, but the best score is shared


@dataclass(frozen=True, slots=True)
class SeatView(views.SeatView):
    public: PublicView

    @property
    def plays(self) -> tuple[Play, ...]:
        public = self.public
        if not self.on_turn:
            return ()
        if public.forced_lead and not public.line.laid:
            return (Play(public.forced_lead),)
        return tuple(play for tile in self.hand for play in self.choices(tile))

    @property
    def moves(self) -> tuple[Move, ...]:
        public = self.public
        if not self.on_turn:
            return ()
        if self.may_give_lead:
            return (*self.plays, GiveLead())
        if plays := self.plays:
            return plays
        return (Draw(),) if public.rules.draws and public.boneyard else (Pass(),)

    @property
    def may_give_lead(self) -> bool:
        public = self.public
        has_free_lead = not (public.turns or public.forced_lead or public.lead_given)
        return self.on_turn and has_free_lead and public.rules.partner_lead

    def choices(self, tile: Tile) -> tuple[Play, ...]:
        """Return the distinct ways to play a tile on the line, whoever is on turn."""
        return choices(self.public.rules, self.public.line, tile)

    def line_after(self, play: Play) -> Line:
        return self.public.line.place(play.tile, play.end)

    def points_for(self, line: Line) -> int:
        """Return what this seat would score at once by making that line."""
        public = self.public
        return points_for(public.rules, line, public.scores[public.side_of(self.seat)])


def lacking(turns: Sequence[Turn], seat: int) -> frozenset[int]:
    """Return the numbers that a seat's draws and passes show it not to hold.

    A tile that it drew in the last of its turns is left out of account: that could be anything.
    """
    lacks: frozenset[int] = frozenset()
    just_drew = False
    for turn in turns:
        if turn.seat != seat:
            continue
        if not isinstance(turn.move, Play):
            # A tile that was drawn and did not fit stays in the hand. It may show any number
            # that the seat lacked before, so only the numbers that it faces now are certain.
            lacks = frozenset(turn.facing) if just_drew else lacks.union(turn.facing)
        just_drew = isinstance(turn.move, Draw)
    return lacks
