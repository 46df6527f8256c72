"""Finds the best chain of tiles that a hand can lay from a number. Hands and tiles are masks."""

from functools import lru_cache
from typing import NamedTuple

from dominoes_engine.computer.board import BIT, SUIT, TILE, bits, mask
from dominoes_engine.tiles import DOUBLE_TWELVE, Tile, Tiles

DOUBLE = [BIT[Tile(number, number)] for number in DOUBLE_TWELVE.numbers]  # by number
# By tile. A tile that is played on `number` leaves `PIPS[tile] - number` showing.
PIPS = {bit: tile.pips for bit, tile in TILE.items()}

TILE_WORTH = 20  # what it is worth to have one tile fewer, in pips
DISCOUNT = 0.98  # for each step down the chain, since a later tile may never be laid
FULL_REACH = 16  # the most tiles that a chain is ever planned ahead


class Chain(NamedTuple):
    worth: float
    tiles: int
    first: int  # the tile that it starts with


_NO_CHAIN = Chain(worth=0, tiles=0, first=0)


@lru_cache(maxsize=2**14)
def best_chain(hand: int, number: int, reach: int = FULL_REACH) -> Chain:
    """Return the chain that is worth most, of at most `reach` tiles."""
    return _best_from(hand, number, min(reach, _affordable_reach(hand.bit_count())))


def chain_in_order(held: Tiles, number: int) -> Tiles:
    """Return the tiles of the best chain from a number, in the order in which they are laid."""
    hand = mask(held)
    tiles = []
    while first := best_chain(hand, number).first:
        tiles.append(TILE[first])
        hand ^= first
        number = PIPS[first] - number
    return tuple(tiles)


def longest_chain(hand: int, number: int) -> int:
    """Count the most tiles that can be laid in a row. A large hand may be able to lay more.

    The best chain can be shorter, since it would rather shed heavy tiles.
    """

    def longest(hand: int, number: int, reach: int) -> int:
        if not reach:
            return 0
        rests = (
            longest(hand ^ tile, PIPS[tile] - number, reach - 1)
            for tile in _next_tiles(hand, number)
        )
        return max((1 + rest for rest in rests), default=0)

    return longest(hand, number, _affordable_reach(hand.bit_count()))


def _next_tiles(hand: int, number: int) -> list[int]:
    """A double leaves the same number showing, so it can only help to lay that first."""
    return [DOUBLE[number]] if hand & DOUBLE[number] else bits(hand & SUIT[number])


def _affordable_reach(held: int) -> int:
    """A large hand has too many chains to try, so it is planned only a little way."""
    if held <= 16:
        return FULL_REACH
    if held <= 22:
        return 6
    return 4 if held <= 30 else 3


def _best_from(hand: int, number: int, reach: int) -> Chain:
    if not reach or not hand & SUIT[number]:
        return _NO_CHAIN
    best = _NO_CHAIN
    for tile in _next_tiles(hand, number):
        rest = _best_from(hand ^ tile, PIPS[tile] - number, reach - 1)
        worth = TILE_WORTH + PIPS[tile] + DISCOUNT * rest.worth
        if worth > best.worth:
            best = Chain(worth, rest.tiles | tile, tile)
    return best
