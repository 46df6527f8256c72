"""The rules of thumb that choose every move in an imagined deal of a line game."""

from functools import cache
from typing import Protocol

from dominoes_engine.computer.board import SUITS_OF, TILE, Board

Ratings = dict[tuple[int, Board], int]  # of each play: a tile, and the board that it makes
LOWEST = -999  # lower than any rating


class Style(Protocol):
    def __call__(
        self,
        hand: int,
        board: Board,
        next_lacks: int,
        partner_lacks: int,
        ours: int,
        theirs: int,
        unplayed: int,
        ratings: Ratings | None = None,
    ) -> tuple[int, Board]:
        """Return the tile to play and the board that it makes, and fill in any `ratings`.

        The ints are masks. `ours` and `theirs` are the numbers that each side has left open.
        """


@cache
def style(
    double: int = 0, answer: int = 0, starve: int = 0, reply: int = 0, point: int = 0
) -> Style:
    """Return a style that rates a play by its pips, and these weights.

    double: for playing a double
    answer: for each tile kept that fits afterwards
    starve: for each end that the next seat lacks, and against each that the partner lacks
    reply:  against each tile with which the next seat might follow
    point:  for each point scored at once
    """
    shedding = {bit: tile.pips + (double if tile.is_double else 0) for bit, tile in TILE.items()}

    def pick(
        hand: int,
        board: Board,
        next_lacks: int,
        partner_lacks: int,
        ours: int,
        theirs: int,
        unplayed: int,
        ratings: Ratings | None = None,
    ) -> tuple[int, Board]:
        plays = board.plays
        playable = hand & board.fits
        next_may_hold = unplayed & ~(hand | board.suits[next_lacks])
        best = LOWEST
        while playable:
            tile = 1 << (playable.bit_length() - 1)
            playable ^= tile
            for after in plays[tile]:
                rating = shedding[tile] + answer * ((hand ^ tile) & after.fits).bit_count()
                if reply:
                    rating -= reply * (next_may_hold & after.fits).bit_count()
                if next_lacks or partner_lacks:
                    showing = after.ends_showing
                    rating += starve * (showing[next_lacks] - showing[partner_lacks])
                if after.points:
                    rating += point * after.points
                if ratings is not None:
                    ratings[tile, after] = rating
                if rating > best:
                    best = rating
                    choice = (tile, after)
        return choice

    return pick


# The weights of a partner's style, in half pips. They were fitted to the search's own plays, and
# then tuned by playing the style against itself.
PIP = 2
SHOWN = 6  # for each end that its side has shown, and against each that the other side has
KEPT = 3  # for each tile kept, at each end that it fits
LAST_OF_A_NUMBER = 4  # against spending one
FIRM = 7  # for an end that nobody else can play on


def partners_style(reply: int, risk: int) -> Style:
    """Return a style that plays for its side's numbers, and against the other side's.

    reply: against each tile with which the next seat might follow
    risk:  for playing a double, for each hidden tile that could shut it out
    """
    shedding = {bit: PIP * tile.pips for bit, tile in TILE.items()}

    def pick(
        hand: int,
        board: Board,
        next_lacks: int,
        partner_lacks: int,
        ours: int,
        theirs: int,
        unplayed: int,
        ratings: Ratings | None = None,
    ) -> tuple[int, Board]:
        plays = board.plays
        playable = hand & board.fits
        hidden = unplayed ^ hand
        next_may_hold = hidden & ~board.suits[next_lacks]
        best = LOWEST
        while playable:
            tile = 1 << (playable.bit_length() - 1)
            playable ^= tile
            kept = hand ^ tile
            for_the_tile = shedding[tile]
            low, high = SUITS_OF[tile]
            if not kept & low:
                for_the_tile -= LAST_OF_A_NUMBER
            if low == high:
                for_the_tile += risk * (hidden & low).bit_count()
            elif not kept & high:
                for_the_tile -= LAST_OF_A_NUMBER
            for after in plays[tile]:
                showing = after.ends_showing
                rating = for_the_tile + SHOWN * (showing[ours] - showing[theirs])
                rating -= reply * (next_may_hold & after.fits).bit_count()
                for suit in after.end_suits:
                    if held := kept & suit:
                        rating += KEPT * held.bit_count() + (0 if hidden & suit else FIRM)
                if ratings is not None:
                    ratings[tile, after] = rating
                if rating > best:
                    best = rating
                    choice = (tile, after)
        return choice

    return pick


HEAVY = style(point=1)
CLUB = style(double=6, answer=3, starve=6, point=1)  # the habits of a club player
COUNTER = style(double=2, answer=2, starve=4, reply=5, point=4)  # beats CLUB by counting replies
PARTNER = partners_style(reply=5, risk=3)
BIG_SET_PARTNER = partners_style(reply=3, risk=1)  # so many tiles are never dealt
