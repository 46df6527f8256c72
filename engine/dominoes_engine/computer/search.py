"""Tries each play on the same imagined deals, and keeps the one that turns out best."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from dominoes_engine.computer.board import ANY_BIT, Board, bits
from dominoes_engine.computer.deals import Dealer
from dominoes_engine.computer.playout import Playout, Position
from dominoes_engine.computer.stakes import Stakes, chance
from dominoes_engine.line import Move, Play, SeatView

CROWD = 8  # with fewer deals than this alike, the best next play for them would be mere luck
GROWTH = 4  # each round has this many times the deals of the one before
FIRST_ROUND = 40  # the fewest deals that a play is dropped on
DOUBT = 2.0  # standard errors behind the leader at which a play is dropped
TRUST = 1.0  # and those by which the leader must beat the usual move


class Gap(NamedTuple):
    """How far a play falls short of the best of those tried."""

    size: float
    error: float


def best_move(view: SeatView, rng: Random, deals: int, usual: Move | None = None) -> Move:
    """Race the plays on more and more deals, up to `deals`, dropping those that fall behind.

    The `usual` move is left only for one that is clearly better.
    """
    moves = view.moves
    plays = [move for move in moves if isinstance(move, Play)]
    if len(plays) < 2:
        return moves[0]
    search = Search(view, rng, chance)
    rounds = [deals]
    while rounds[0] >= FIRST_ROUND * GROWTH:
        rounds.insert(0, rounds[0] // GROWTH)
    for count in rounds:
        gaps = search.compare(plays, count)
        plays.sort(key=gaps.__getitem__)
        plays[1:] = [play for play in plays[1:] if gaps[play].size < DOUBT * gaps[play].error]
        if len(plays) == 1:
            break
    close = (play for play in plays if play == usual and gaps[play].size < TRUST * gaps[play].error)
    return next(close, plays[0])


class Search:
    def __init__(self, view: SeatView, rng: Random, stakes: Stakes) -> None:
        self.view = view
        self.dealer = Dealer(view, rng)
        self.playout = Playout(view, stakes)

    def compare(self, plays: Sequence[Play], count: int) -> dict[Play, Gap]:
        """Each play's gap over `count` fresh deals."""
        table, deals = self.view.public, self.dealer.deals(count)
        positions, weights = list(map(self.playout.start, deals)), list(deals.values())
        worths = {}
        for play in plays:
            board = Board.of(table.rules, table.line.place(play.tile, play.end))
            worths[play] = self._worths(positions, weights, ANY_BIT[play.tile], board)
        best = _best(worths.values(), weights)
        return {play: _gap(best, worth, weights) for play, worth in worths.items()}

    def _worths(
        self, positions: list[Position], weights: list[int], tile: int, board: Board
    ) -> list[float]:
        """What a play comes to in each position, if the seat makes its next choice well.

        Positions that will look alike to the seat get one and the same play, so that it never
        counts on knowing tiles that it will not have seen.
        """
        worths = [0.0] * len(positions)
        alike: dict[object, dict[int, Position]] = defaultdict(dict)
        for n, position in enumerate(positions):
            outcome = self.playout.play(position, tile, board, pause=True)
            if isinstance(outcome, tuple):
                alike[outcome.board, outcome.hands[self.view.seat], *outcome.lacks][n] = outcome
            else:
                worths[n] = outcome
        for group in alike.values():
            found = self._next_choice(list(group.values()), [weights[n] for n in group])
            for n, worth in zip(group, found, strict=True):
                worths[n] = worth
        return worths

    def _next_choice(self, alike: list[Position], weights: list[int]) -> list[float]:
        play = self.playout.play
        if sum(weights) < CROWD:
            tile, board = self.playout.in_style(alike[0])
            return [play(position, tile, board) for position in alike]
        facing, hands = alike[0].board, alike[0].hands
        return _best(
            (
                [play(position, tile, board) for position in alike]
                for tile in bits(hands[self.view.seat] & facing.fits)
                for board in facing.plays[tile]
            ),
            weights,
        )


def _best(worths: Iterable[list[float]], weights: list[int]) -> list[float]:
    return max(worths, key=lambda worth: sum(map(mul, weights, worth)))


def _gap(best: list[float], worths: list[float], weights: list[int]) -> Gap:
    gaps = [top - worth for top, worth in zip(best, worths, strict=True)]
    count = sum(weights)
    mean = sum(map(mul, weights, gaps)) / count
    spread = sum(weight * (gap - mean) ** 2 for weight, gap in zip(weights, gaps, strict=True))
    return Gap(mean, sqrt(spread) / count)
