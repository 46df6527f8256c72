"""The one judgement of a position, which hints, reviews and puzzles all give.

It has one objective, the chance of winning the match. Its deals follow from what the seat can
see, so the same position always gets the same verdict.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import sqrt
from operator import sub
from random import Random
from typing import Generic, NamedTuple

from dominoes_engine.game import MoveT
from dominoes_engine.views import SeatView

Trial = Callable[[MoveT], list[float]]  # gives a play's worth in each of some imagined deals

FEWEST_DEALS = 8  # that a search imagines, however low its effort
TRIFLE = 0.005  # a loss of less chance than this is not worth mentioning
ERRORS_TO_DROP = 2  # a play this many standard errors behind is not tried further for best
ERRORS_TO_BLAME = 3  # a play must be this many behind the best to be a mistake


class Gap(NamedTuple):
    """How far a play falls short of the best of those tried, and the standard error of that."""

    size: float
    error: float

    @classmethod
    def between(cls, better: Sequence[float], worse: Sequence[float]) -> "Gap":
        """Compare what two plays were worth in the same deals."""
        gaps = list(map(sub, better, worse))
        mean = sum(gaps) / len(gaps)
        return cls(mean, sqrt(sum((gap - mean) ** 2 for gap in gaps)) / len(gaps))


def scaled(deals: float, effort: float) -> int:
    """Return how many of those deals to imagine at that effort."""
    return max(round(deals * effort), FEWEST_DEALS)


def seed_of(view: SeatView) -> str:
    public = view.public
    moves = [f"{turn.seat} {turn.move}" for turn in public.turns]
    return f"{view.seat} {sorted(map(str, view.hand))} {public.scores} {public.hand_number} {moves}"


class Verdict(Generic[MoveT]):
    """It works a play out only when asked, and the order of asking changes nothing."""

    def __init__(
        self,
        seed: str,
        imagine: Callable[[int, Random], Trial[MoveT]],
        rounds: Sequence[int],
        candidates: Sequence[MoveT],
        favoured: Sequence[MoveT],
        errors_to_switch: float = 1,
    ) -> None:
        """`rounds` are numbers of deals.

        A `favoured` play is the best, unless another is ahead by a trifle and `errors_to_switch`.
        """
        self._seed = seed
        self._imagine = imagine
        self._rounds = rounds
        self.candidates = candidates
        self._favoured = favoured
        self._errors_to_switch = errors_to_switch
        self._trials: dict[int, Trial[MoveT]] = {}
        self._known: dict[tuple[MoveT, int], list[float]] = {}

    @cached_property
    def best(self) -> MoveT:
        plays = list(self.candidates)
        for last in range(len(self._rounds)):
            if len(plays) == 1:
                return plays[0]
            plays.sort(key=lambda play: -sum(self._worths(play, last)))
            gaps = {play: self._gap(plays[0], play, last) for play in plays}
            close = (play for play in plays[1:] if self._is_close(play, gaps[play]))
            plays = [plays[0], *close]
        for play in plays:
            margin = max(TRIFLE, self._errors_to_switch * gaps[play].error)
            if play in self._favoured and gaps[play].size < margin:
                return play
        return plays[0]

    def loss(self, play: MoveT) -> Gap:
        """Return what a play gives up against the best. It stops as soon as that is clear."""
        gap = Gap(0, 0)
        for last in range(len(self._rounds)) if play != self.best else ():
            gap = self._gap(self.best, play, last)
            if _is_clear(gap):
                break
        return gap

    def is_mistake(self, play: MoveT) -> bool:
        return _is_clear(self.loss(play))

    def at_a_glance(self, better: MoveT, worse: MoveT) -> float:
        """Return roughly how far one play is ahead of another."""
        return self._gap(better, worse, last=0).size if better != worse else 0

    def _is_close(self, play: MoveT, gap: Gap) -> bool:
        if play in self._favoured:
            return not _is_clear(gap)
        return gap.size < ERRORS_TO_DROP * gap.error

    def _gap(self, better: MoveT, worse: MoveT, last: int) -> Gap:
        return Gap.between(self._worths(better, last), self._worths(worse, last))

    def _worths(self, play: MoveT, last: int) -> list[float]:
        """Return a play's worth in each deal of the rounds up to that one."""
        return [worth for number in range(last + 1) for worth in self._in_round(play, number)]

    def _in_round(self, play: MoveT, number: int) -> list[float]:
        if number not in self._trials:
            rng = Random(f"{self._seed} {number}")
            self._trials[number] = self._imagine(self._rounds[number], rng)
        if (play, number) not in self._known:
            self._known[play, number] = self._trials[number](play)
        return self._known[play, number]


def _is_clear(gap: Gap) -> bool:
    return gap.size >= max(TRIFLE, ERRORS_TO_BLAME * gap.error)
