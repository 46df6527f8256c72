"""Tips and reports, for any game that can price its moves and say how two of them differ."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple

from dominoes_engine.computer.search import Gap, scaled
from dominoes_engine.computer.tips import Contrast, Point, Report, Slip, Tip
from dominoes_engine.game import Event, MoveT, SeatT
from dominoes_engine.match import HandByHand
from dominoes_engine.tiles import Tile

GLANCE = 80  # the most deals for a first look at one choice
SUSPECTS = 8  # the choices that look worst at a glance get a second look
REPORTED = 3  # the most slips in a report
RIVALS = 5  # a move is set against this many of the most tempting others
PUZZLE_COST = 3  # in trifles, the least by which a puzzle's answer beats the move played


class Weighed(NamedTuple):
    """A contrast, with how much of the difference between two moves it is taken to explain."""

    weight: float
    contrast: Contrast


@dataclass(frozen=True, slots=True)
class _Choice(Generic[SeatT, MoveT]):
    """A turn on which the seat had more than one play."""

    event: int  # its place in the log
    hand: int
    view: SeatT
    played: MoveT


class Tutor(ABC, Generic[SeatT, MoveT]):
    glance_budget: int  # deals for a first look at all the choices, however long the match
    verdict_deals: int  # deals for a second look at one choice

    @abstractmethod
    def plays(self, view: SeatT) -> Sequence[MoveT]:
        """Return the plays with the most tempting first, or the one move if there is no play."""

    @abstractmethod
    def choose(self, view: SeatT, level: str, rng: Random, effort: float) -> MoveT:
        """Return the move that a level of the computer makes."""

    @abstractmethod
    def gaps(
        self, view: SeatT, plays: Sequence[MoveT], deals: int, rng: Random
    ) -> dict[MoveT, Gap]:
        """Return how far each play falls short of the best of them, in the hand's points."""

    @abstractmethod
    def contrasts(self, view: SeatT, move: MoveT, rival: MoveT) -> Iterator[Weighed]:
        """Yield every way in which the move is plainly ahead of its rival."""

    def as_listed(self, view: SeatT, move: MoveT) -> MoveT:
        """Return a move from a log in the form in which `plays` lists it."""
        return move

    def trifle(self, view: SeatT) -> float:
        """Return the loss, in points, below which a move is not worth mentioning."""
        return 1

    def worth_a_look(self, view: SeatT, rng: Random) -> Sequence[MoveT]:
        """Return the plays that a report first sets the move played against."""
        return self.plays(view)

    def against(self, view: SeatT, move: MoveT, rival: MoveT, gain: float) -> Tip[MoveT]:
        """Return a tip for the move, with the weightiest fact that sets it above its rival."""
        found = list(self.contrasts(view, move, rival))
        if not found:
            return Tip(move, rival, Contrast(Point.ON_AVERAGE), gain)
        weightiest = max(found, key=lambda each: each.weight)
        return Tip(move, rival, weightiest.contrast, gain)

    def tip(
        self, view: SeatT, rng: Random, level: str = "expert", effort: float = 1.0
    ) -> Tip[MoveT]:
        """Return the level's move, set against the most tempting one that is clearly worse."""
        move = self.choose(view, level, rng, effort)
        rivals = [play for play in self.plays(view) if play != move][:RIVALS]
        if not rivals:
            return Tip(move, move, Contrast(Point.ONLY_MOVE))
        deals = scaled(self.verdict_deals / (2 + len(rivals)), effort)
        for rival in rivals:
            gap = self.gaps(view, [move, rival], deals, rng)[rival]
            if self._is_clear(view, gap):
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
        """Judge each of a seat's choices on what it could see at the time.

        `skip` has the places in the log of any moves to leave out, such as those made for it.
        """
        choices = list(self._choices(start, log, seat, skip))
        if not choices:
            return Report((), choices=0, sound=0)
        seed = rng.getrandbits(64)
        deals = scaled(min(GLANCE, self.glance_budget / len(choices)), effort)
        glanced = [(choice, self._glance(choice, deals, rng)) for choice in choices]
        glanced.sort(key=lambda pair: pair[1].size, reverse=True)

        slips = []
        for choice, gap in glanced[:SUSPECTS]:
            # Each has its own seed, so a hand's report and its match's give a move one verdict.
            if gap.size and (slip := self._judge(choice, Random(seed + choice.event), effort)):
                slips.append(slip)
        slips.sort(key=lambda slip: slip.tip.gain, reverse=True)
        lesser = [choice for choice, gap in glanced[SUSPECTS:] if self._is_clear(choice.view, gap)]
        sound = len(choices) - len(slips) - len(lesser)
        return Report(tuple(slips[:REPORTED]), len(choices), sound)

    def _choices(
        self,
        match: HandByHand[MoveT, Any, SeatT],
        log: Sequence[Event],
        seat: int,
        skip: Container[int],
    ) -> Iterator[_Choice[SeatT, MoveT]]:
        for place, event in enumerate(log):
            recorded = match.recorded(event)
            if recorded and place not in skip:
                mover, move = recorded
                if mover == seat and len(self.plays(view := match.view(seat))) > 1:
                    yield _Choice(place, match.hand_number, view, self.as_listed(view, move))
            match = match.apply(event)

    def _glance(self, choice: _Choice[SeatT, MoveT], deals: int, rng: Random) -> Gap:
        """Return roughly what the move that was played cost."""
        plays = list(self.worth_a_look(choice.view, rng))
        if choice.played not in plays:
            plays.append(choice.played)
        if len(plays) == 1:
            return Gap(0, 0)
        return self.gaps(choice.view, plays, deals, rng)[choice.played]

    def _judge(
        self, choice: _Choice[SeatT, MoveT], rng: Random, effort: float
    ) -> Slip[SeatT, MoveT] | None:
        """Return a slip if the expert's move is clearly better than the one that was played."""
        view = choice.view
        better = self.choose(view, "expert", rng, effort)
        if better == choice.played or better not in self.plays(view):
            return None
        # It is priced on fresh deals, because those that picked the better play would flatter it.
        deals = max(round(effort * self.verdict_deals), GLANCE)
        gap = self.gaps(view, [choice.played, better], deals, rng)[choice.played]
        if not self._is_clear(view, gap, errors=3):
            return None
        tip = self.against(view, better, choice.played, gap.size)
        is_puzzle = self._makes_a_puzzle(view, tip, deals // 2, rng)
        return Slip(choice.event, choice.hand, view, tip, is_puzzle)

    def _makes_a_puzzle(self, view: SeatT, tip: Tip[MoveT], deals: int, rng: Random) -> bool:
        """Say whether the tip gains much, has a plain reason, and clearly beats every play."""
        if tip.gain < PUZZLE_COST * self.trifle(view) or tip.contrast.point is Point.ON_AVERAGE:
            return False
        others = [play for play in self.plays(view) if play not in (tip.move, tip.rival)]
        if not others:
            return True
        if len(others) >= RIVALS:
            return False
        gaps = self.gaps(view, [tip.move, *others], deals, rng)
        return all(self._is_clear(view, gaps[play]) for play in others)

    def _is_clear(self, view: SeatT, gap: Gap, errors: int = 2) -> bool:
        """Say whether a gap is more than a trifle, and at least that many standard errors."""
        return gap.size >= max(self.trifle(view), errors * gap.error)


def ahead(point: Point, mine: int, theirs: int, weight: float) -> Iterator[Weighed]:
    """Yield a contrast of two counts, if the move's is the better.

    `weight` is for each one of the difference. It is negative where fewer is better.
    """
    advantage = weight * (mine - theirs)
    if advantage > 0:
        yield Weighed(advantage, Contrast(point, mine, theirs))


def sheds_a_double(tile: Tile, rival: Tile) -> Iterator[Weighed]:
    """Yield a contrast if the move's tile is a double and its rival's is not."""
    if tile.is_double and not rival.is_double:
        yield Weighed(7, Contrast(Point.SHEDS_DOUBLE, number=tile.high))
