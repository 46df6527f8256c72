"""Hints and reviews of line games, with reasons for one move. `line_tutor` compares two."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from random import Random

from dominoes_engine.computer import tutor
from dominoes_engine.computer.facts import advise
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.computer.players import choose
from dominoes_engine.computer.reasons import Advice
from dominoes_engine.game import Event
from dominoes_engine.line import Match, Move, SeatView

GLANCE, SUSPECTS = tutor.GLANCE, tutor.SUSPECTS
GLANCES, VERDICT = LineTutor.glances, LineTutor.verdict


@dataclass(frozen=True, slots=True)
class Mistake:
    view: SeatView
    played: Move
    better: Advice
    cost: float  # in points, on average over the deals the seat could have been facing


def hint(view: SeatView, rng: Random, level: str = "expert", effort: float = 1.0) -> Advice:
    return advise(view, choose(view, level, rng, effort))


def review(
    start: Match,
    log: Sequence[Event],
    seat: int,
    rng: Random,
    effort: float = 1.0,
    skip: Container[int] = (),
) -> tuple[Mistake, ...]:
    """The seat's three costliest decisions, each judged on what it could see at the time.

    `skip` numbers the events of any moves that were made for it.
    """
    mistakes = []
    for slip in LineTutor().report(start, log, seat, rng, effort, skip).slips:
        made, tip = start.recorded(log[slip.event]), slip.tip
        assert made
        better = advise(slip.view, tip.move, instead_of=tip.rival)
        mistakes.append(Mistake(slip.view, made[1], better, tip.gain))
    return tuple(mistakes)
