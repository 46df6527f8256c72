"""Tries each play of a line game on the same imagined deals, and keeps the one that does best."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from dominoes_engine.computer.board import BIT, Board, bits
from dominoes_engine.computer.deals import Dealer
from dominoes_engine.computer.playout import Playout, Position
from dominoes_engine.computer.stakes import Stakes, chance
from dominoes_engine.line import Move, Play, SeatView

FEWEST_DEALS = 8  # that a search imagines, however low its effort
FEWEST_ALIKE = 8  # with fewer deals that look alike, their best next play would be mere luck
GROWTH = 4  # each round has this many times the deals of the one before
FIRST_ROUND = 40  # the fewest deals on which a play is dropped
ERRORS_TO_DROP = 2.0  # a play this many standard errors behind the best is dropped
ERRORS_TO_SWITCH = 1.0  # the best must be this many ahead of the usual move to replace it


class Gap(NamedTuple):
    """How far a play falls short of the best of those tried, and the standard error of that."""

    size: float
    error: float


def scaled(deals: float, effort: float) -> int:
    """Return how many of those deals to imagine at that effort."""
    return max(round(deals * effort), FEWEST_DEALS)


def best_move(view: SeatView, rng: Random, deals: int, usual: Move | None = None) -> Move:
    """Race the plays on more and more deals, up to `deals`, and drop those that fall behind.

    The `usual` move is left only for one that is clearly better.
    """
    plays = list(view.plays)
    if len(plays) < 2:
        return view.moves[0]
    search = Search(view, rng, chance)
    rounds = [deals]
    while rounds[0] >= FIRST_ROUND * GROWTH:
        rounds.insert(0, rounds[0] // GROWTH)
    for count in rounds:
        gaps = search.compare(plays, count)
        best, *rest = sorted(plays, key=lambda play: gaps[play])
        close = [play for play in rest if gaps[play].size < ERRORS_TO_DROP * gaps[play].error]
        plays = [best, *close]
        if not close:
            break
    for play in plays:
        if play == usual and gaps[play].size < ERRORS_TO_SWITCH * gaps[play].error:
            return play
    return best


class Search:
    def __init__(self, view: SeatView, rng: Random, stakes: Stakes) -> None:
        self.view = view
        self.dealer = Dealer(view, rng)
        self.playout = Playout(view, stakes)

    def compare(self, plays: Sequence[Play], count: int) -> dict[Play, Gap]:
        """Return each play's gap over that many fresh deals."""
        deals = self.dealer.deals(count)
        positions = [self.playout.start(deal) for deal in deals]
        weights = list(deals.values())  # how often each deal came up
        worths = {}
        for play in plays:
            board = Board.of(self.view.public.rules, self.view.line_after(play))
            worths[play] = self._worths(positions, weights, BIT[play.tile], board)
        best = _best(worths.values(), weights)
        return {play: _gap(best, worth, weights) for play, worth in worths.items()}

    def _worths(
        self, positions: list[Position], weights: list[int], tile: int, board: Board
    ) -> list[float]:
        """Return what a play comes to in each position, if the seat makes its next choice well.

        Positions that will look alike to the seat get one and the same next play, so that it
        never counts on knowing tiles that it will not have seen.
        """
        worths = [0.0] * len(positions)
        by_look: dict[object, dict[int, Position]] = defaultdict(dict)
        for place, position in enumerate(positions):
            outcome = self.playout.play(position, tile, board, pause=True)
            if isinstance(outcome, Position):
                look = (outcome.board, outcome.hands[self.view.seat], *outcome.lacks)
                by_look[look][place] = outcome
            else:
                worths[place] = outcome
        for alike in by_look.values():
            found = self._next_choice(list(alike.values()), [weights[place] for place in alike])
            for place, worth in zip(alike, found, strict=True):
                worths[place] = worth
        return worths

    def _next_choice(self, alike: list[Position], weights: list[int]) -> list[float]:
        """Return the worth of each of these positions, after the play that is best for all."""

        def worths_after(tile: int, board: Board) -> list[float]:
            return [self.playout.play(position, tile, board) for position in alike]

        seen = alike[0]
        if sum(weights) < FEWEST_ALIKE:
            return worths_after(*self.playout.in_style(seen))
        playable = bits(seen.hands[self.view.seat] & seen.board.fits)
        options = (
            worths_after(tile, board) for tile in playable for board in seen.board.plays[tile]
        )
        return _best(options, weights)


def _best(options: Iterable[list[float]], weights: list[int]) -> list[float]:
    """Return the list of worths that has the highest weighted sum."""
    return max(options, key=lambda worths: sum(map(mul, weights, worths)))


def _gap(best: list[float], worths: list[float], weights: list[int]) -> Gap:
    gaps = [top - worth for top, worth in zip(best, worths, strict=True)]
    count = sum(weights)
    mean = sum(map(mul, weights, gaps)) / count
    spread = sum(weight * (gap - mean) ** 2 for weight, gap in zip(weights, gaps, strict=True))
    return Gap(mean, sqrt(spread) / count)
