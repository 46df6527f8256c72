"""One deal, from the lead to the last tile, secrets included."""

from dataclasses import dataclass, replace

from dominoes_engine.line.events import Dealt, Drew, LeadGiven, Passed, Played
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import Draw, Foul, GiveLead, Move, Pass, Play
from dominoes_engine.line.rules import Rules
from dominoes_engine.line.views import Turn
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so no tile can reach a log line
class Hand:
    rules: Rules
    held: tuple[Tiles, ...]
    boneyard: Tiles
    leader: int
    forced_lead: Tile | None
    line: Line
    turn: int
    turns: tuple[Turn, ...] = ()
    drawn: tuple[tuple[int, Tile], ...] = ()  # each with its seat
    lead_given: bool = False

    @classmethod
    def dealt(cls, rules: Rules, deal: Dealt) -> "Hand":
        line = Line(rules.spinner, (), rules.set_for(len(deal.hands)))
        return cls(
            rules, deal.hands, deal.boneyard, deal.leader, deal.forced_lead, line, deal.leader
        )

    @property
    def stock(self) -> int:
        """The boneyard, less any reserve."""
        return max(0, len(self.boneyard) - self.rules.reserve)

    @property
    def can_draw(self) -> bool:
        return self.rules.draws and bool(self.stock)

    @property
    def may_give_lead(self) -> bool:
        return self.rules.partner_lead and not (self.turns or self.forced_lead or self.lead_given)

    @property
    def finished(self) -> bool:
        """Whether someone has gone out, or nobody can play or draw."""
        if not all(self.held):
            return True
        return not self.can_draw and not any(map(self.can_play, range(len(self.held))))

    @property
    def last_to_play(self) -> int:
        return next(turn.seat for turn in reversed(self.turns) if isinstance(turn.move, Play))

    def can_play(self, seat: int) -> bool:
        return any(map(self.line.fits, self.held[seat]))

    def foul(self, move: Move) -> Foul | None:
        """The rule that this move by the seat on turn would break."""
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
            if self.forced_lead not in (None, play.tile):
                return Foul.FORCED_LEAD
            return Foul.LEAD_HAS_NO_END if play.end else None
        if play.end is None or play.end not in self.line.ends:
            return Foul.NO_SUCH_END
        return None if self.line.ends[play.end] in play.tile else Foul.NO_MATCH

    def apply(self, event: Played | Drew | Passed | LeadGiven) -> "Hand":
        seat = event.seat
        facing = tuple(sorted(self.line.numbers))
        following = (seat + 1) % len(self.held)
        match event:
            case Played(_, tile, end, turned, points):
                return replace(
                    self,
                    held=self._holding(seat, tuple(t for t in self.held[seat] if t != tile)),
                    line=self.line.place(tile, end, turned),
                    turn=following,
                    turns=(*self.turns, Turn(seat, Play(tile, end, turned), facing, points)),
                )
            case Drew(_, tile):
                return replace(
                    self,
                    held=self._holding(seat, (*self.held[seat], tile)),
                    boneyard=tuple(t for t in self.boneyard if t != tile),
                    turns=(*self.turns, Turn(seat, Draw(), facing)),
                    drawn=(*self.drawn, (seat, tile)),
                )
            case Passed(_, points):
                turns = (*self.turns, Turn(seat, Pass(), facing, points))
                return replace(self, turn=following, turns=turns)
            case LeadGiven():
                return replace(self, leader=seat, turn=seat, lead_given=True)

    def _holding(self, seat: int, tiles: Tiles) -> tuple[Tiles, ...]:
        return (*self.held[:seat], tiles, *self.held[seat + 1 :])
