"""Tries the likeliest plays on the same imagined deals."""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod, sqrt, tanh
from random import Random
from statistics import fmean

from dominoes_engine.computer.board import ANY_BIT, ANY_TILE, bits
from dominoes_engine.computer.hub.deals import Dealer
from dominoes_engine.computer.hub.feet import FootPlayout
from dominoes_engine.computer.hub.habits import plan_score
from dominoes_engine.computer.hub.trains import TrainPlayout
from dominoes_engine.computer.search import Gap
from dominoes_engine.hub import Move, Play, SeatView, Trains

Stakes = Callable[[SeatView, list[int]], float]  # the worth of each seat's points in this hand

CANDIDATES = 6
ROUND = 30  # deals between two looks at how the plays stand
DOUBT = 2.0  # standard errors behind the leader at which a play is dropped
TRUST = 0.7  # and those by which it must beat the planned play
SPREAD = 40  # in points, of one hand's luck between two seats


def best_move(view: SeatView, rng: Random, deals: int) -> Move:
    plays = sorted(view.plays, key=partial(plan_score, view), reverse=True)[:CANDIDATES]
    if len(plays) < 2:
        return view.moves[0]
    search, planned = Search(view, rng, chance), plays[0]
    while len(plays) > 1 and search.dealt < deals:
        search.try_out(plays, min(ROUND, deals - search.dealt))
        leader = max(plays, key=search.mean)
        gaps = {play: search.gap(leader, play) for play in plays}
        plays = [play for play in plays if gaps[play].size <= DOUBT * gaps[play].error]
    close = planned in plays and gaps[planned].size <= TRUST * gaps[planned].error
    return planned if close else leader


class Search:
    def __init__(self, view: SeatView, rng: Random, stakes: Stakes) -> None:
        self.view, self.rng, self.stakes = view, rng, stakes
        self.dealer, self.dealt = Dealer(view, rng), 0
        self.worths: dict[Play, list[float]] = {play: [] for play in view.plays}
        self.costs = {bit: view.public.rules.cost(tile) for bit, tile in ANY_TILE.items()}

    def try_out(self, plays: Sequence[Play], count: int) -> None:
        view, cost = self.view, self.costs.__getitem__
        playouts = {play: _playout(view, play) for play in plays}
        for _ in range(count):
            hands, boneyard = self.dealer.deal()
            careful = [seat == view.seat or self.rng.random() < 0.5 for seat in range(len(hands))]
            for play, playout in playouts.items():
                left = hands.copy()
                left[view.seat] ^= ANY_BIT[play.tile]
                if left[view.seat]:
                    playout.run(left, boneyard.copy(), careful)
                points = [sum(map(cost, bits(hand))) for hand in left]
                self.worths[play].append(self.stakes(view, points))
        self.dealt += count

    def mean(self, play: Play) -> float:
        return fmean(self.worths[play])

    def gap(self, better: Play, worse: Play) -> Gap:
        gaps = [a - b for a, b in zip(self.worths[better], self.worths[worse], strict=True)]
        mean = fmean(gaps)
        return Gap(mean, sqrt(sum((gap - mean) ** 2 for gap in gaps)) / len(gaps))


def lead(view: SeatView, points: list[int]) -> float:
    """The others' points on average, less its own."""
    own = points[view.seat]
    return (sum(points) - own) / (len(points) - 1) - own


def chance(view: SeatView, points: list[int]) -> float:
    """Roughly how likely it is to win. The lead keeps a decided match from being played idly."""
    table = view.public
    totals = [score + more for score, more in zip(table.scores, points, strict=True)]
    own, spread = totals.pop(view.seat), SPREAD * sqrt(table.rules.rounds - table.hand_number + 0.3)
    odds = prod(0.5 + tanh(0.8 * (other - own) / spread) / 2 for other in totals)
    return odds + lead(view, points) / 1000


def _playout(view: SeatView, play: Play) -> TrainPlayout | FootPlayout:
    seat, players = view.seat, len(view.public.tile_counts)
    layout = view.public.layout.place(seat, play.tile, play.end)
    again = layout.goes_on(seat, tuple(tile for tile in view.hand if tile != play.tile))
    turn = seat if again else (seat + 1) % players
    return TrainPlayout(layout, turn) if isinstance(layout, Trains) else FootPlayout(layout, turn)
