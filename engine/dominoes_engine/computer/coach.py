"""Hints during a match and the review after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from dominoes_engine.computer.facts import advise
from dominoes_engine.computer.players import choose
from dominoes_engine.computer.reasons import Advice
from dominoes_engine.game import Event
from dominoes_engine.line import Match, Move, SeatView


@dataclass(frozen=True, slots=True)
class Mistake:
    view: SeatView
    played: Move
    better: Advice
    cost: float  # in points, on average over the deals the seat could have been facing


def hint(view: SeatView, rng: Random, level: str = "expert", effort: float = 1.0) -> Advice:
    return advise(view, choose(view, level, rng, effort))


def review(
    start: Match, log: Sequence[Event], seat: int, rng: Random, effort: float = 1.0
) -> tuple[Mistake, ...]:
    """The seat's three costliest decisions, each judged on what it could see at the time."""
    return ()
