"""Tips and reports, for any game that can price its moves and say how two of them differ."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from random import Random
from typing import Any, Generic

from dominoes_engine.computer.players import FEWEST_DEALS
from dominoes_engine.computer.search import Gap
from dominoes_engine.computer.tips import Contrast, Point, Report, Slip, Tip
from dominoes_engine.game import Event, MoveT, SeatT
from dominoes_engine.match import HandByHand

GLANCE = 80  # deals for a first look at one decision
SUSPECTS = 8  # decisions that get a second look
RIVALS = 5  # the most tempting moves that one is set against
CLEAR = 3  # trifles by which a puzzle's answer beats the move played

Weighed = tuple[float, Contrast]  # the heavier, the more it explains


class Tutor(ABC, Generic[SeatT, MoveT]):
    glances: int  # deals for a first look at all the decisions, however long the match
    verdict: int  # and for a second look at one

    @abstractmethod
    def plays(self, view: SeatT) -> Sequence[MoveT]:
        """The most tempting first; or the one move, if nothing can be played."""

    @abstractmethod
    def played(self, view: SeatT, move: MoveT) -> MoveT:
        """A move from a log, as `plays` has it."""

    @abstractmethod
    def choose(self, view: SeatT, level: str, rng: Random, effort: float) -> MoveT: ...

    @abstractmethod
    def gaps(
        self, view: SeatT, plays: Sequence[MoveT], deals: int, rng: Random
    ) -> dict[MoveT, Gap]:
        """How far each falls short of the best of them, in the hand's points."""

    @abstractmethod
    def contrasts(self, view: SeatT, move: MoveT, rival: MoveT) -> Iterator[Weighed]:
        """Every way in which the move is plainly ahead."""

    def trifle(self, view: SeatT) -> float:
        """A loss too small to mention."""
        return 1

    def worth_a_look(self, view: SeatT, played: MoveT, rng: Random) -> Sequence[MoveT]:
        """What a report first sets a move against."""
        return self.plays(view)

    def against(self, view: SeatT, move: MoveT, rival: MoveT, gain: float) -> Tip[MoveT]:
        found = self.contrasts(view, move, rival)
        _, contrast = max(found, key=lambda each: each[0], default=(0, Contrast(Point.ON_AVERAGE)))
        return Tip(move, rival, contrast, gain)

    def tip(
        self, view: SeatT, rng: Random, level: str = "expert", effort: float = 1.0
    ) -> Tip[MoveT]:
        """The level's move, against the most tempting one that is clearly worse."""
        move = self.choose(view, level, rng, effort)
        if not (rivals := [play for play in self.plays(view) if play != move][:RIVALS]):
            return Tip(move, move, Contrast(Point.ONLY_MOVE))
        deals = max(round(effort * self.verdict / (2 + len(rivals))), FEWEST_DEALS)
        for rival in rivals:
            gap = self.gaps(view, [move, rival], deals, rng)[rival]
            if self._tells(view, gap):
                return self.against(view, move, rival, gap.size)
        return Tip(move, rivals[0], Contrast(Point.EITHER))

    def report(
        self,
        start: HandByHand[MoveT, Any, SeatT],
        log: Sequence[Event],
        seat: int,
        rng: Random,
        effort: float = 1.0,
        skip: Container[int] = (),
    ) -> Report[SeatT, MoveT]:
        """Each choice is judged on what the seat could see. `skip` numbers events to leave out."""
        choices = list(self._choices(start, log, seat, skip))
        deals = max(round(effort * min(GLANCE, self.glances / max(len(choices), 1))), FEWEST_DEALS)
        seeming, seed = {}, rng.getrandbits(64)
        for event, _hand, view, played in choices:
            plays = [*dict.fromkeys([*self.worth_a_look(view, played, rng), played])]
            seeming[event] = self.gaps(view, plays, deals, rng)[played] if plays[1:] else Gap(0, 0)
        choices.sort(key=lambda choice: seeming[choice[0]].size, reverse=True)
        suspects = [choice for choice in choices[:SUSPECTS] if seeming[choice[0]].size]
        # Each by its own seed, so that a hand's report and its match's give a move one verdict.
        judged = (self._judge(*choice, Random(seed + choice[0]), effort) for choice in suspects)
        slips = list(filter(None, judged))
        slips.sort(key=lambda slip: slip.tip.gain, reverse=True)
        lesser = sum(self._tells(view, seeming[n]) for n, _, view, _ in choices[SUSPECTS:])
        return Report(tuple(slips[:3]), len(choices), len(choices) - len(slips) - lesser)

    def _tells(self, view: SeatT, gap: Gap, errors: int = 2) -> bool:
        return gap.size >= max(self.trifle(view), errors * gap.error)

    def _judge(
        self, event: int, hand: int, view: SeatT, played: MoveT, rng: Random, effort: float
    ) -> Slip[SeatT, MoveT] | None:
        better, plays = self.choose(view, "expert", rng, effort), self.plays(view)
        if better == played or better not in plays:
            return None
        # On fresh deals, because those that picked the better play would flatter it.
        deals = max(round(effort * self.verdict), GLANCE)
        gap = self.gaps(view, [played, better], deals, rng)[played]
        if not self._tells(view, gap, errors=3):
            return None
        tip, others = self.against(view, better, played, gap.size), set(plays) - {better, played}
        clear = gap.size >= CLEAR * self.trifle(view) and tip.contrast.point is not Point.ON_AVERAGE
        if clear := clear and len(others) < RIVALS:
            rest = [play for play in plays if play in others]
            gaps = self.gaps(view, [better, *rest], deals // 2, rng) if rest else {}
            clear = all(self._tells(view, gaps[play]) for play in rest)
        return Slip(event, hand, view, tip, clear)

    def _choices(
        self,
        match: HandByHand[MoveT, Any, SeatT],
        log: Sequence[Event],
        seat: int,
        skip: Container[int],
    ) -> Iterator[tuple[int, int, SeatT, MoveT]]:
        for number, event in enumerate(log):
            by, move = match.recorded(event) or (None, None)
            if move is not None and by == seat and number not in skip:
                view = match.view(seat)
                if len(self.plays(view)) > 1:
                    yield number, match.hand_number, view, self.played(view, move)
            match = match.apply(event)


def ahead(point: Point, mine: int, theirs: int, weight: float) -> Iterator[Weighed]:
    """A contrast of counts, if the move's is the better. With a negative weight, less is better."""
    if (lead := weight * (mine - theirs)) > 0:
        yield lead, Contrast(point, mine, theirs)
