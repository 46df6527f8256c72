"""One deal of a line game: what may be done in it, and what each move changes."""

from dataclasses import dataclass, replace
from typing import Self

from dominoes_engine.game import Event
from dominoes_engine.line.events import Dealt, Drew, LeadGiven, Passed, Played
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import Foul, GiveLead, Move, Play
from dominoes_engine.line.rules import Rules
from dominoes_engine.match import BaseHand
from dominoes_engine.moves import Draw, Turn
from dominoes_engine.tiles import Tile


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Hand(BaseHand):
    rules: Rules
    line: Line
    leader: int
    forced_lead: Tile | None
    lead_given: bool = False

    @classmethod
    def dealt(cls, rules: Rules, deal: Dealt) -> Self:
        return cls(
            held=deal.hands,
            boneyard=deal.boneyard,
            turn=deal.leader,
            rules=rules,
            line=Line(rules.spinner, (), rules.set_for(len(deal.hands))),
            leader=deal.leader,
            forced_lead=deal.forced_lead,
        )

    @property
    def stock(self) -> int:
        return max(0, len(self.boneyard) - self.rules.reserve)

    @property
    def can_draw(self) -> bool:
        return self.rules.draws and self.stock > 0

    @property
    def may_give_lead(self) -> bool:
        return self.rules.partner_lead and not (self.turns or self.forced_lead or self.lead_given)

    @property
    def finished(self) -> bool:
        """Whether someone has gone out, or nobody can play or draw."""
        if self.someone_is_out:
            return True
        return not self.can_draw and not any(map(self.can_play, range(len(self.held))))

    @property
    def last_to_play(self) -> int:
        """The seat that laid the latest tile."""
        return next(turn.seat for turn in reversed(self.turns) if isinstance(turn.move, Play))

    def can_play(self, seat: int) -> bool:
        return any(map(self.line.fits, self.held[seat]))

    def foul(self, move: Move) -> Foul | None:
        """Return the rule that this move by the seat on turn would break, if any."""
        if isinstance(move, Play):
            return self._misplay(move)
        if isinstance(move, GiveLead):
            return None if self.may_give_lead else Foul.LEAD_IS_KEPT
        if self.can_play(self.turn):
            return Foul.MUST_PLAY
        if isinstance(move, Draw):
            return None if self.can_draw else Foul.NO_DRAWING
        return Foul.MUST_DRAW if self.can_draw else None

    def _misplay(self, play: Play) -> Foul | None:
        if play.tile not in self.held[self.turn]:
            return Foul.NOT_HELD
        if not self.line.laid:
            if self.forced_lead and play.tile != self.forced_lead:
                return Foul.FORCED_LEAD
            return Foul.LEAD_HAS_NO_END if play.end else None
        if play.end is None or play.end not in self.line.ends:
            return Foul.NO_SUCH_END
        return None if self.line.ends[play.end] in play.tile else Foul.NO_MATCH

    def apply(self, event: Event) -> Self:
        facing = tuple(sorted(self.line.numbers))
        match event:
            case Played(seat, tile, end, turned, points):
                return replace(
                    self,
                    held=self._held_after_playing(seat, tile),
                    line=self.line.place(tile, end, turned),
                    turn=self.seat_after(seat),
                    turns=(*self.turns, Turn(seat, event.move, facing, points)),
                )
            case Drew(seat, tile):
                return self._after_drawing(Turn(seat, event.move, facing), tile)
            case Passed(seat, points):
                turns = (*self.turns, Turn(seat, event.move, facing, points))
                return replace(self, turn=self.seat_after(seat), turns=turns)
            case LeadGiven(seat):
                return replace(self, leader=seat, turn=seat, lead_given=True)
        raise TypeError(f"{event.kind} is not an event of a line game's play")
