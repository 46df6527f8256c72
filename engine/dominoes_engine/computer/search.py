"""Tries the plays of a line game on the same imagined deals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import mul
from random import Random

from dominoes_engine.computer.board import BIT, Board, bits
from dominoes_engine.computer.deals import Dealer
from dominoes_engine.computer.playout import Playout, Position
from dominoes_engine.computer.stakes import Stakes
from dominoes_engine.computer.styles import Ratings
from dominoes_engine.line import Play, SeatView

FEWEST_ALIKE = 8  # with fewer deals that look alike, their best next play would be mere luck


class Search:
    def __init__(self, view: SeatView, stakes: Stakes) -> None:
        self.view = view
        self.dealer = Dealer(view)
        self.playout = Playout(view, stakes, self.dealer.shown)

    def by_rule_of_thumb(self, plays: Sequence[Play]) -> Play:
        """Return the one of those plays that the search's own style rates highest."""
        (any_deal,) = self.dealer.deals(1, Random(0))
        ratings: Ratings = {}
        self.playout.in_style(self.playout.start(any_deal), ratings)
        return max(plays, key=lambda play: ratings[BIT[play.tile], self._board_after(play)])

    def trial(self, count: int, rng: Random) -> Callable[[Play], list[float]]:
        """Imagine that many deals, and return what gives any play's worth in each of them."""
        deals = self.dealer.deals(count, rng)
        positions = [self.playout.start(deal) for deal in deals]
        weights = list(deals.values())  # how often each deal came up

        def worths_of(play: Play) -> list[float]:
            worths = self._worths(positions, weights, BIT[play.tile], self._board_after(play))
            return [
                worth for worth, times in zip(worths, weights, strict=True) for _ in range(times)
            ]

        return worths_of

    def _board_after(self, play: Play) -> Board:
        return Board.of(self.view.public.rules, self.view.line_after(play))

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
