"""Hints during a match and the review after it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from dominoes_engine.computer.board import Board
from dominoes_engine.computer.facts import advise
from dominoes_engine.computer.players import FEWEST_DEALS, choose
from dominoes_engine.computer.reasons import Advice
from dominoes_engine.computer.search import Search
from dominoes_engine.computer.stakes import lead
from dominoes_engine.game import Event
from dominoes_engine.line import Match, Move, Play, SeatView
from dominoes_engine.line.events import Played
from dominoes_engine.line.rules import Award

GLANCE = 80  # deals for a first look at one decision
GLANCES = 5000  # and at all of them, however long the match
SUSPECTS = 8  # decisions that get a second look
VERDICT = 800  # deals for that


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
    decisions = list(_decisions(start, log, seat, skip))
    glance = max(round(effort * min(GLANCE, GLANCES / max(len(decisions), 1))), FEWEST_DEALS)

    def seeming_cost(decision: tuple[SeatView, Play]) -> float:
        view, played = decision
        gaps = Search(view, rng, lead).compare(_plays(view), glance)
        return gaps[_as_offered(view, played)].size

    suspects = sorted(decisions, key=seeming_cost, reverse=True)[:SUSPECTS]
    mistakes = filter(None, (_judge(view, played, rng, effort) for view, played in suspects))
    return tuple(sorted(mistakes, key=lambda mistake: mistake.cost, reverse=True)[:3])


def _judge(view: SeatView, played: Play, rng: Random, effort: float) -> Mistake | None:
    better, offered = choose(view, "expert", rng, effort), _as_offered(view, played)
    if better == offered or not isinstance(better, Play):
        return None
    # On fresh deals, because those that picked the better play would flatter it.
    deals = max(round(effort * VERDICT), GLANCE)
    gap = Search(view, rng, lead).compare([offered, better], deals)[offered]
    trifle = 0.1 if view.public.rules.award is Award.SIX_LOVE else 1
    if gap.size < max(trifle, 3 * gap.error):
        return None
    return Mistake(view, played, advise(view, better, instead_of=offered), gap.size)


def _decisions(
    match: Match, log: Sequence[Event], seat: int, skip: Container[int]
) -> Iterator[tuple[SeatView, Play]]:
    for number, event in enumerate(log):
        own = number not in skip and len(match.moves(seat)) > 1
        if own and isinstance(event, Played) and event.seat == seat:
            yield match.view(seat), Play(event.tile, event.end, event.turned)
        match = match.apply(event)


def _plays(view: SeatView) -> list[Play]:
    return [move for move in view.moves if isinstance(move, Play)]


def _as_offered(view: SeatView, played: Play) -> Play:
    """Of several ways to the same position, `view.moves` lists only one."""
    rules, line = view.public.rules, view.public.line
    made = Board.of(rules, line.place(played.tile, played.end))
    ways = view.choices(played.tile)
    return next(way for way in ways if Board.of(rules, line.place(way.tile, way.end)) is made)
