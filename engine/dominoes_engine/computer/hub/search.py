"""Tries the likeliest plays of a hub game on the same imagined deals."""

from collections.abc import Callable
from math import prod, sqrt
from random import Random

from dominoes_engine.computer.board import BIT, TILE, bits
from dominoes_engine.computer.hub.deals import Dealer
from dominoes_engine.computer.hub.feet import FootPlayout
from dominoes_engine.computer.hub.habits import plan_score
from dominoes_engine.computer.hub.trains import TrainPlayout
from dominoes_engine.computer.stakes import chance_from
from dominoes_engine.computer.verdict import Gap
from dominoes_engine.hub import Move, Play, SeatView, Trains
from dominoes_engine.hub.views import PublicView

CANDIDATES = 6  # the plays that are tried
ROUND = 30  # deals between two looks at how the plays stand
ERRORS_TO_DROP = 2.0  # a play this many standard errors behind the best is dropped
ERRORS_TO_SWITCH = 0.7  # the best must be this many ahead of the planned play to replace it
LUCK_OF_A_HAND = 50  # about how many points one hand puts between two seats


def candidates(view: SeatView) -> list[Play]:
    """Return the plays that are worth trying, with the planned one first."""
    return sorted(view.plays, key=lambda play: plan_score(view, play), reverse=True)[:CANDIDATES]


def best_move(view: SeatView, rng: Random, deals: int) -> Move:
    """Race the plays on up to that many deals. The plan is left only for a clearly better play."""
    plays = candidates(view)
    if len(plays) < 2:
        return view.moves[0]
    planned = plays[0]
    search = Search(view, rng)
    worths: dict[Play, list[float]] = {play: [] for play in plays}  # deal by deal
    while len(plays) > 1 and (left := deals - len(worths[plays[0]])):
        trial = search.trial(min(ROUND, left))
        for play in plays:
            worths[play] += trial(play)
        best = max(plays, key=lambda play: sum(worths[play]))
        gaps = {play: Gap.between(worths[best], worths[play]) for play in plays}
        plays = [play for play in plays if gaps[play].size <= ERRORS_TO_DROP * gaps[play].error]
    if planned in plays and gaps[planned].size <= ERRORS_TO_SWITCH * gaps[planned].error:
        return planned
    return best


class Search:
    def __init__(self, view: SeatView, rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.dealer = Dealer(view, rng)
        self.costs = {bit: view.public.rules.cost(tile) for bit, tile in TILE.items()}

    def trial(self, count: int) -> Callable[[Play], list[float]]:
        """Imagine that many deals, and return what gives any play's worth in each of them."""
        view = self.view
        cost_of = self.costs.__getitem__
        deals = [(*self.dealer.deal(), self._who_is_careful()) for _ in range(count)]

        def worths_of(play: Play) -> list[float]:
            playout = _playout_after(view, play)
            worths = []
            for dealt, boneyard, careful in deals:
                hands = dealt.copy()
                hands[view.seat] ^= BIT[play.tile]
                if hands[view.seat]:
                    playout.run(hands, boneyard.copy(), careful)
                worths.append(chance(view, [sum(map(cost_of, bits(hand))) for hand in hands]))
            return worths

        return worths_of

    def _who_is_careful(self) -> list[bool]:
        """Each other seat is as likely to be careful as to play its heaviest tile."""
        seats = range(self.view.public.players)
        return [seat == self.view.seat or self.rng.random() < 0.5 for seat in seats]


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


def chances(public: PublicView) -> tuple[float, ...]:
    """Return how likely each seat is to win, as things stand between two hands."""
    luck = LUCK_OF_A_HAND * sqrt(public.rules.rounds - len(public.results))
    odds = [
        prod(chance_from(0.8 * (other - own) / luck) for other in public.scores)
        for own in public.scores
    ]
    return tuple(each / sum(odds) for each in odds)
