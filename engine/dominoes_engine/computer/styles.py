"""The rules of thumb that choose every move in an imagined deal of a line game."""

from collections.abc import Callable
from functools import cache, partial

from dominoes_engine.computer.board import TILE, Board

# A style is called as `style(hand, board, next_lacks, partner_lacks, unplayed)`, all masks but
# the board. It returns the tile to play and the board that this makes.
Style = Callable[[int, Board, int, int, int], tuple[int, Board]]


RESPECT = 14  # for leaving the partner's lead open


@cache
def style(
    double: int = 0, answer: int = 0, starve: int = 0, reply: int = 0, point: int = 0, led: int = 0
) -> Style:
    """Return a style that makes the play with the best score: its pips, and these weights.

    double: for playing a double
    answer: for each tile kept that fits afterwards
    starve: for each end that the next seat lacks, and against each that the partner lacks
    reply:  against each tile with which the next seat might follow
    point:  for each point scored at once

    `led` is a mask of the number that the partner led, which is worth leaving open.
    """
    shedding = {bit: tile.pips + (double if tile.is_double else 0) for bit, tile in TILE.items()}

    def pick(
        hand: int, board: Board, next_lacks: int, partner_lacks: int, unplayed: int
    ) -> tuple[int, Board]:
        plays = board.plays
        playable = hand & board.fits
        next_may_hold = unplayed & ~(hand | board.suits[next_lacks])
        best = -999  # lower than any score
        while playable:
            tile = 1 << (playable.bit_length() - 1)
            playable ^= tile
            for after in plays[tile]:
                score = shedding[tile] + answer * ((hand ^ tile) & after.fits).bit_count()
                if reply:
                    score -= reply * (next_may_hold & after.fits).bit_count()
                if next_lacks or partner_lacks:
                    showing = after.ends_showing
                    score += starve * (showing[next_lacks] - showing[partner_lacks])
                if led & after.numbers & ~partner_lacks:
                    score += RESPECT
                if after.points:
                    score += point * after.points
                if score > best:
                    best = score
                    choice = (tile, after)
        return choice

    return pick


# Each of these gives a style, given any `led`.
HEAVY = partial(style, point=1)
CLUB = partial(style, double=6, answer=3, starve=6, point=1)  # the habits of a club player
# This is the search's own style. It beats CLUB mostly by counting replies.
COUNTER = partial(style, double=2, answer=2, starve=4, reply=5, point=4)
