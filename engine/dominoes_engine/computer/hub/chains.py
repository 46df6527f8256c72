"""The best run of tiles that a hand can lay from a number. Hands are bit masks."""

from functools import lru_cache
from typing import NamedTuple

from dominoes_engine.computer.board import ANY_BIT, ANY_TILE, bits, mask
from dominoes_engine.tiles import DOUBLE_TWELVE, Tile

SUIT = [mask(tile for tile in ANY_BIT if number in tile) for number in DOUBLE_TWELVE.numbers]
DOUBLE = [ANY_BIT[Tile(number, number)] for number in DOUBLE_TWELVE.numbers]
PIPS = {bit: tile.pips for bit, tile in ANY_TILE.items()}

TILE_WORTH = 20  # in pips, of having one tile fewer
HASTE = 0.98  # a tile further down the chain may never be laid
FAR = 16
_REACH = {16: FAR, 22: 6, 30: 4, 91: 3}  # the tiles to look ahead, by the most held


class Chain(NamedTuple):
    worth: float = 0
    tiles: int = 0
    first: int = 0


_NONE = Chain()


@lru_cache(maxsize=2**14)
def best_chain(hand: int, number: int, reach: int = FAR) -> Chain:
    held = hand.bit_count()
    return _from(hand, number, min(reach, next(n for most, n in _REACH.items() if held <= most)))


def _from(hand: int, number: int, reach: int) -> Chain:
    fitting = hand & SUIT[number]
    if not (fitting and reach):
        return _NONE
    best = _NONE
    for tile in (DOUBLE[number],) if fitting & DOUBLE[number] else bits(fitting):
        rest = _from(hand ^ tile, PIPS[tile] - number, reach - 1)
        worth = TILE_WORTH + PIPS[tile] + HASTE * rest.worth
        if worth > best.worth:
            best = Chain(worth, rest.tiles | tile, tile)
    return best
