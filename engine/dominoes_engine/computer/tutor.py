"""Tips and reports, for any game that can try its moves out and say how two of them differ."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Any, Generic, cast

from dominoes_engine.computer.tips import Contrast, Point, Report, Slip, Split, Tip, Weighed
from dominoes_engine.computer.verdict import TRIFLE, Verdict
from dominoes_engine.game import Event, MoveT, SeatT
from dominoes_engine.match import HandByHand, Settlement
from dominoes_engine.tiles import Tile
from dominoes_engine.views import SeatView

RIVALS = 5  # a move is set against this many of the most tempting others
PUZZLE_COST = 3 * TRIFLE  # the least by which a puzzle's answer beats the move played
FEWEST_REAL_CHOICES = 4  # for an accuracy to mean anything
HANDS_TO_STUDY = 3  # of one of the computer's own games, for a puzzle


@dataclass(frozen=True, slots=True)
class Choice(Generic[SeatT, MoveT]):
    """A turn on which a seat had more than one play."""

    event: int  # its place in the log
    moment: tuple[int, int]  # how many hands were finished, and how many moves of the next
    seat: int
    view: SeatT
    played: MoveT


class Tutor(ABC, Generic[SeatT, MoveT]):
    @abstractmethod
    def plays(self, view: SeatT) -> Sequence[MoveT]:
        """Return the plays with the most tempting first, or the one move if there is no play."""

    @abstractmethod
    def choose(self, view: SeatT, level: str, rng: Random, effort: float) -> MoveT:
        """Return the move that a level of the computer makes."""

    @abstractmethod
    def verdict(self, view: SeatT, effort: float = 1.0) -> Verdict[MoveT]: ...

    @abstractmethod
    def chances(self, match: HandByHand[MoveT, Any, SeatT]) -> Sequence[float]:
        """Return each side's chance of winning, between two hands of a match that goes on."""

    @abstractmethod
    def contrasts(self, view: SeatT, move: MoveT, rival: MoveT) -> Iterator[Weighed]:
        """Yield every way in which the move is plainly ahead of its rival."""

    @abstractmethod
    def leaves_open(self, view: SeatT, move: MoveT) -> int:
        """Return the number that a play leaves at its end."""

    def as_listed(self, view: SeatT, move: MoveT) -> MoveT:
        """Return a move from a log in the form in which `plays` lists it."""
        return move

    def against(self, view: SeatT, move: MoveT, rival: MoveT, gain: float) -> Tip[MoveT]:
        """Return a tip for the move, with the weightiest fact that sets it above its rival."""
        found = list(self.contrasts(view, move, rival))
        if not found:
            return Tip(move, rival, Contrast(Point.ON_AVERAGE), gain)
        weightiest = max(found, key=lambda each: each.weight)
        return Tip(move, rival, weightiest.contrast, gain)

    def tip(
        self, view: SeatT, rng: Random | None = None, level: str = "expert", effort: float = 1.0
    ) -> Tip[MoveT]:
        """Return the best move, set against the most tempting one that would be a mistake.

        With a lower level, the move is that level's own, which takes any chance from `rng`.
        """
        plays = self.plays(view)
        is_last_tile = len(cast(SeatView, view).hand) == 1 and cast(SeatView, view).plays
        if len(plays) == 1:
            only = Point.GOES_OUT if is_last_tile else Point.ONLY_MOVE
            return Tip(plays[0], plays[0], Contrast(only))
        verdict = self.verdict(view, effort)
        move = (
            verdict.best if level == "expert" else self.choose(view, level, rng or Random(), effort)
        )
        tip = self._tip_for(view, move, verdict)
        if is_last_tile and tip.contrast.point is not Point.SCORES:
            tip = Tip(move, tip.rival, Contrast(Point.GOES_OUT), tip.gain)
        return replace(tip, is_hurried=effort < 1)

    def report(
        self,
        start: HandByHand[MoveT, Any, SeatT],
        log: Sequence[Event],
        seat: int,
        effort: float = 1.0,
        skip: Container[int] = (),
    ) -> Report[SeatT, MoveT]:
        """Judge each of a seat's choices on what it could see at the time.

        `skip` has the places in the log of any moves to leave out, such as those made for it.
        """
        own = [each for each in self.choices(start, log, [seat]) if each.event not in skip]
        slips = []
        losses = []
        stakes = []  # what each choice would have cost with some other play than the best
        for choice in own:
            verdict = self.verdict(choice.view, effort)
            losses.append(verdict.loss(choice.played).size)
            stakes.append(self._at_stake(choice.view, verdict))
            if verdict.is_mistake(choice.played):
                slips.append(self._slip(choice, verdict))
        slips.sort(key=lambda slip: slip.tip.gain, reverse=True)
        return Report(tuple(slips), len(own), _accuracy(losses, stakes))

    def course(
        self, start: HandByHand[MoveT, Any, SeatT], log: Sequence[Event], side: int
    ) -> list[float]:
        """Return a side's chance of winning at the start, and after each hand."""
        match = start
        course = [self.chances(match)[side]]
        for event in log:
            match = match.apply(event)
            if match.winners is not None:
                return [*course, 1 / len(match.winners) if side in match.winners else 0]
            if isinstance(event, Settlement):
                course.append(self.chances(match)[side])
        return course

    def split(
        self,
        start: HandByHand[MoveT, Any, SeatT],
        log: Sequence[Event],
        side: int,
        effort: float = 1.0,
    ) -> Split:
        """Share out how a match went between play and luck. Each seat is judged on its own view."""
        own = 0.0
        others = 0.0
        for choice in self.choices(start, log, range(start.players)):
            steady = self.choose(choice.view, "medium", Random(0), effort)
            gained = self.verdict(choice.view, effort).at_a_glance(choice.played, steady)
            if start.side_of(choice.seat) == side:
                own += gained
            else:
                others -= gained / (len(start.sides) - 1)
        course = self.course(start, log, side)
        return Split(own, others, luck=course[-1] - course[0] - own - others)

    def choices(
        self, match: HandByHand[MoveT, Any, SeatT], log: Sequence[Event], seats: Container[int]
    ) -> Iterator[Choice[SeatT, MoveT]]:
        for place, event in enumerate(log):
            recorded = match.recorded(event)
            if recorded and recorded[0] in seats:
                seat, move = recorded
                view = match.view(seat)
                if len(self.plays(view)) > 1:
                    yield Choice(place, match.moment, seat, view, self.as_listed(view, move))
            match = match.apply(event)

    def own_game(self, start: HandByHand[MoveT, Any, SeatT], seed: int) -> list[Event]:
        """Return the log of the first hands of a match in which `medium` plays itself."""
        rng = Random(seed)
        match = start
        log: list[Event] = []
        while match.winners is None and len(match.results) < HANDS_TO_STUDY:
            if match.needs_deal:
                events = match.deal(rng)
            else:
                (seat,) = match.to_act
                events = match.decide(seat, self.choose(match.view(seat), "medium", rng, 1))
            log += events
            match = match.fold(events)
        return log

    def find_puzzle(
        self, start: HandByHand[MoveT, Any, SeatT], seed: int, effort: float = 1.0
    ) -> tuple[int, Tip[MoveT]] | None:
        """Return the place in `own_game` of its first puzzle, with the answer."""
        for choice in self.choices(start, self.own_game(start, seed), range(start.players)):
            verdict = self.verdict(choice.view, effort)
            tip = self._tip_for(choice.view, verdict.best, verdict)
            if self._makes_a_puzzle(choice.view, tip, verdict):
                return choice.event, tip
        return None

    def _tip_for(self, view: SeatT, move: MoveT, verdict: Verdict[MoveT]) -> Tip[MoveT]:
        rivals = [play for play in self.plays(view) if play != move][:RIVALS]
        for rival in rivals if not verdict.is_mistake(move) else ():
            if verdict.is_mistake(rival):
                return self.against(view, move, rival, verdict.loss(rival).size)
        return Tip(
            move, rivals[0], Contrast(Point.EITHER), merits=self._merits(view, move, rivals[0])
        )

    def _merits(self, view: SeatT, move: MoveT, rival: MoveT) -> tuple[Tip[MoveT], ...]:
        both_ways = self.against(view, move, rival, 0), self.against(view, rival, move, 0)
        merits = tuple(tip for tip in both_ways if tip.contrast.point is not Point.ON_AVERAGE)
        if len(merits) == len(both_ways):
            return merits
        leaves = Contrast(Point.LEAVES, self.leaves_open(view, move), self.leaves_open(view, rival))
        return (
            merits
            if merits and leaves.mine == leaves.theirs
            else (*merits, Tip(move, rival, leaves))
        )

    def _at_stake(self, view: SeatT, verdict: Verdict[MoveT]) -> float:
        """Return how much worse than the best the other plays are, on average.

        If there are many, only an evenly spaced sample is played out, to save time.
        """
        others = [play for play in self.plays(view) if play != verdict.best]
        some = others[:: 1 + len(others) // RIVALS]
        return fmean(verdict.at_a_glance(verdict.best, play) for play in some)

    def _slip(self, choice: Choice[SeatT, MoveT], verdict: Verdict[MoveT]) -> Slip[SeatT, MoveT]:
        view = choice.view
        tip = self.against(view, verdict.best, choice.played, verdict.loss(choice.played).size)
        hands_done, moves_before = choice.moment
        is_puzzle = self._makes_a_puzzle(view, tip, verdict)
        return Slip(choice.event, hands_done + 1, moves_before, view, tip, is_puzzle)

    def _makes_a_puzzle(self, view: SeatT, tip: Tip[MoveT], verdict: Verdict[MoveT]) -> bool:
        """Say whether the tip gains much, has a plain reason, and clearly beats every play."""
        if tip.gain < PUZZLE_COST or tip.contrast.point is Point.ON_AVERAGE:
            return False
        others = [play for play in self.plays(view) if play != tip.move]
        return len(others) <= RIVALS and all(map(verdict.is_mistake, others))


def _accuracy(losses: Sequence[float], stakes: Sequence[float]) -> float | None:
    """The noise in single choices goes both ways, so they are added up before any is cut off."""
    real_choices = [stake for stake in stakes if stake >= TRIFLE]
    if len(real_choices) < FEWEST_REAL_CHOICES or sum(stakes) <= 0:
        return None
    return min(max(1 - sum(losses) / sum(stakes), 0), 1)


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
