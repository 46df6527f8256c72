"""Hints during a hub match and the review after it. Each reason is a fact that the seat can see."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from dominoes_engine.computer.board import ANY_BIT, mask
from dominoes_engine.computer.hub.chains import best_chain
from dominoes_engine.computer.hub.habits import planner
from dominoes_engine.computer.hub.players import choose
from dominoes_engine.computer.hub.search import Search, lead
from dominoes_engine.computer.players import FEWEST_DEALS
from dominoes_engine.game import Event
from dominoes_engine.hub import Match, Move, Play, SeatView, Trains, train_of
from dominoes_engine.hub.events import Played

GLANCES = 1500  # deals for a first look at all the decisions
SUSPECTS = 8  # decisions that get a second look
VERDICT = 300  # deals for that


class Why(Enum):
    """Each comes with a count."""

    ONLY_MOVE = auto()
    GOES_OUT = auto()
    UNMARKS = auto()
    LAYS_CHAIN = auto()  # the tiles that can follow it on its own train
    SAVES_CHAIN = auto()  # the tiles of the chain that it leaves whole
    FOLLOWS_DOUBLE = auto()  # the own tiles that fit the double
    SHEDS = auto()  # its cost, which is the most that can be shed
    LEAVES_ANSWERS = auto()  # the own tiles that fit afterwards


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reasons: tuple[tuple[Why, int], ...]  # the most telling first


@dataclass(frozen=True, slots=True)
class Mistake:
    view: SeatView
    played: Move
    better: Advice
    cost: float  # in points, on average over the deals the seat could have been facing


def hint(view: SeatView, rng: Random, level: str = "expert", effort: float = 1.0) -> Advice:
    return advise(view, choose(view, level, rng, effort))


def advise(view: SeatView, move: Move) -> Advice:
    if len(view.moves) < 2 or not isinstance(move, Play):
        return Advice(move, ((Why.ONLY_MOVE, 1),))
    return Advice(move, tuple(_facts(view, move)))


def _facts(view: SeatView, play: Play) -> Iterator[tuple[Why, int]]:
    seat, layout, cost = view.seat, view.public.layout, view.public.rules.cost
    after, kept = layout.place(seat, play.tile, play.end), set(view.hand) - {play.tile}
    if not kept:
        yield Why.GOES_OUT, 1
        return
    if isinstance(layout, Trains) and isinstance(after, Trains):
        own, chain = play.end == train_of(seat), best_chain(mask(kept), after.tip(seat)).tiles
        if own and seat in layout.marked:
            yield Why.UNMARKS, 1
        spare = not best_chain(mask(view.hand), layout.tip(seat)).tiles & ANY_BIT[play.tile]
        if chain and (own or spare):
            yield Why.LAYS_CHAIN if own else Why.SAVES_CHAIN, chain.bit_count()
    if play.tile.is_double and (follow := sum(play.tile.high in tile for tile in kept)):
        yield Why.FOLLOWS_DOUBLE, follow
    costs = [cost(each.tile) for each in view.plays]
    if cost(play.tile) == max(costs) > min(costs):
        yield Why.SHEDS, cost(play.tile)
    ends = set(after.ends(seat).values())
    yield Why.LEAVES_ANSWERS, sum(not ends.isdisjoint(tile) for tile in kept)


def review(
    start: Match,
    log: Sequence[Event],
    seat: int,
    rng: Random,
    effort: float = 1.0,
    skip: Container[int] = (),
) -> tuple[Mistake, ...]:
    """The seat's three costliest departures from the plan that a search bears out."""
    decisions = list(_departures(start, log, seat, skip, rng))
    glance = max(round(effort * GLANCES / max(len(decisions), SUSPECTS * 4)), FEWEST_DEALS)

    def judged(view: SeatView, played: Play, better: Play, *, deals: int) -> tuple[float, float]:
        search = Search(view, rng, lead)
        search.try_out([played, better], deals)
        return search.gap(better, played)

    decisions.sort(key=lambda decision: judged(*decision, deals=glance), reverse=True)
    mistakes = []
    for view, played, better in decisions[:SUSPECTS]:
        cost, error = judged(view, played, better, deals=max(round(effort * VERDICT), glance))
        if cost >= max(1, 3 * error):
            mistakes.append(Mistake(view, played, advise(view, better), cost))
    return tuple(sorted(mistakes, key=lambda mistake: mistake.cost, reverse=True)[:3])


def _departures(
    match: Match, log: Sequence[Event], seat: int, skip: Container[int], rng: Random
) -> Iterator[tuple[SeatView, Play, Play]]:
    for number, event in enumerate(log):
        if number not in skip and isinstance(event, Played) and event.seat == seat:
            view, played = match.view(seat), Play(event.tile, event.end)
            if isinstance(better := planner(view, rng), Play) and better != played:
                yield view, played, better
        match = match.apply(event)
