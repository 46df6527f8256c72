"""Tries the likeliest plays of a hub game on the same imagined deals."""

from collections.abc import Callable, Sequence
from math import prod, sqrt
from random import Random
from statistics import fmean

from dominoes_engine.computer.board import BIT, TILE, bits
from dominoes_engine.computer.hub.deals import Dealer
from dominoes_engine.computer.hub.feet import FootPlayout
from dominoes_engine.computer.hub.habits import plan_score
from dominoes_engine.computer.hub.trains import TrainPlayout
from dominoes_engine.computer.search import Gap
from dominoes_engine.computer.stakes import chance_from
from dominoes_engine.hub import Move, Play, SeatView, Trains

# What it is worth to the searching seat if each seat scores those points in this hand.
Stakes = Callable[[SeatView, list[int]], float]

CANDIDATES = 6  # the plays that are tried
ROUND = 30  # deals between two looks at how the plays stand
ERRORS_TO_DROP = 2.0  # a play this many standard errors behind the best is dropped
ERRORS_TO_SWITCH = 0.7  # the best must be this many ahead of the planned play to replace it
LUCK_OF_A_HAND = 40  # about how many points one hand puts between two seats


def best_move(view: SeatView, rng: Random, deals: int) -> Move:
    """Race the plays on up to that many deals. The plan is left only for a clearly better play."""
    plays = sorted(view.plays, key=lambda play: plan_score(view, play), reverse=True)[:CANDIDATES]
    if len(plays) < 2:
        return view.moves[0]
    planned = plays[0]
    search = Search(view, rng, chance)
    while len(plays) > 1 and search.dealt < deals:
        search.try_out(plays, min(ROUND, deals - search.dealt))
        best = max(plays, key=search.mean)
        gaps = {play: search.gap(best, play) for play in plays}
        plays = [play for play in plays if gaps[play].size <= ERRORS_TO_DROP * gaps[play].error]
    if planned in plays and gaps[planned].size <= ERRORS_TO_SWITCH * gaps[planned].error:
        return planned
    return best


class Search:
    def __init__(self, view: SeatView, rng: Random, stakes: Stakes) -> None:
        self.view = view
        self.rng = rng
        self.stakes = stakes
        self.dealer = Dealer(view, rng)
        self.dealt = 0
        self.worths: dict[Play, list[float]] = {play: [] for play in view.plays}  # deal by deal
        self.costs = {bit: view.public.rules.cost(tile) for bit, tile in TILE.items()}

    def try_out(self, plays: Sequence[Play], count: int) -> None:
        """Play each play out on that many more deals, and add what it was worth to `worths`."""
        view = self.view
        cost_of = self.costs.__getitem__
        playouts = {play: _playout_after(view, play) for play in plays}
        for _ in range(count):
            dealt, boneyard = self.dealer.deal()
            # Each other seat is as likely to be careful as to play its heaviest tile.
            careful = [seat == view.seat or self.rng.random() < 0.5 for seat in range(len(dealt))]
            for play, playout in playouts.items():
                hands = dealt.copy()
                hands[view.seat] ^= BIT[play.tile]
                if hands[view.seat]:
                    playout.run(hands, boneyard.copy(), careful)
                points = [sum(map(cost_of, bits(hand))) for hand in hands]
                self.worths[play].append(self.stakes(view, points))
        self.dealt += count

    def mean(self, play: Play) -> float:
        return fmean(self.worths[play])

    def gap(self, better: Play, worse: Play) -> Gap:
        pairs = zip(self.worths[better], self.worths[worse], strict=True)
        gaps = [high - low for high, low in pairs]
        mean = fmean(gaps)
        return Gap(mean, sqrt(sum((gap - mean) ** 2 for gap in gaps)) / len(gaps))


def margin(view: SeatView, points: list[int]) -> float:
    """Return the average of the others' points, less the seat's own."""
    own = points[view.seat]
    return (sum(points) - own) / (len(points) - 1) - own


def chance(view: SeatView, points: list[int]) -> float:
    """Return roughly how likely the seat is to win the match."""
    public = view.public
    totals = [score + more for score, more in zip(public.scores, points, strict=True)]
    own = totals.pop(view.seat)
    hands_to_come = public.rules.rounds - public.hand_number
    luck = LUCK_OF_A_HAND * sqrt(hands_to_come + 0.3)  # never 0, since the playouts are rough
    odds = prod(chance_from(0.8 * (other - own) / luck) for other in totals)
    # The margin keeps a match that is already decided from being played idly.
    return odds + margin(view, points) / 1000


def _playout_after(view: SeatView, play: Play) -> TrainPlayout | FootPlayout:
    layout = view.layout_after(play)
    goes_on = layout.goes_on(view.seat, view.without(play.tile))
    turn = view.seat if goes_on else view.public.seat_after(view.seat)
    return TrainPlayout(layout, turn) if isinstance(layout, Trains) else FootPlayout(layout, turn)
