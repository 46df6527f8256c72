"""Rules of thumb that choose every move in an imagined deal."""

from collections.abc import Callable

from dominoes_engine.computer.board import ANY_TILE, Board

# From a hand, the board, the numbers that the next seat and the partner lack and the tiles off
# the table, to the tile played and the board it makes.
Style = Callable[[int, Board, int, int, int], tuple[int, Board]]


def style(
    double: int = 0, answer: int = 0, starve: int = 0, reply: int = 0, point: int = 0
) -> Style:
    """Play the best of: pips, plus so much for a double, each own tile that fits afterwards, each
    end the next seat lacks and each point scored, less so much for each tile it could reply with.
    """
    shed = {bit: tile.pips + double * tile.is_double for bit, tile in ANY_TILE.items()}

    def pick(hand: int, board: Board, lacks: int, spare: int, live: int) -> tuple[int, Board]:
        plays, playable = board.plays, hand & board.fits
        replies = live & ~(hand | board.suits[lacks])
        best = -999
        while playable:
            tile = 1 << playable.bit_length() - 1
            playable ^= tile
            for after in plays[tile]:
                score = shed[tile] + answer * ((hand ^ tile) & after.fits).bit_count()
                if reply:
                    score -= reply * (replies & after.fits).bit_count()
                if lacks or spare:
                    score += starve * (after.showing[lacks] - after.showing[spare])
                if after.points:
                    score += point * after.points
                if score > best:
                    best, choice = score, (tile, after)
        return choice

    return pick


HEAVY = style(point=1)
CLUB = style(double=6, answer=3, starve=6, point=1)
# The search's own style. It beats CLUB mostly by counting replies.
COUNTER = style(double=2, answer=2, starve=4, reply=5, point=4)
