"""Tiles as bits and the line as its open ends, so that an imagined move is a few operations.

Throughout the search a tile is an int with one bit set, and a hand is the sum of its tiles.
A set of numbers is an int too, with bit `n` set for the number `n`. Both are called masks.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from dominoes_engine.line import Line, Rules
from dominoes_engine.line.layout import OpenEnd
from dominoes_engine.tiles import DOUBLE_TWELVE, Tile, TileSet

# Each set begins with the tiles of the smaller ones, so a tile has the same bit in all of them.
BIT = {tile: 1 << place for place, tile in enumerate(DOUBLE_TWELVE.tiles)}
TILE = {bit: tile for tile, bit in BIT.items()}


def mask(tiles: Iterable[Tile]) -> int:
    return sum(BIT[tile] for tile in tiles)


def number_mask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


# The numbers on each tile, the tiles that show each number, and those of both halves of a tile.
NUMBERS = {bit: number_mask(tile) for bit, tile in TILE.items()}
SUIT = [
    mask(tile for tile in DOUBLE_TWELVE.tiles if number in tile) for number in DOUBLE_TWELVE.numbers
]
SUITS_OF = {bit: (SUIT[tile.low], SUIT[tile.high]) for bit, tile in TILE.items()}


def bits(tiles: int) -> list[int]:
    """Split a mask into its tiles, lowest first."""
    found = []
    while tiles:
        lowest = tiles & -tiles
        found.append(lowest)
        tiles ^= lowest
    return found


@cache
def suits(tile_set: TileSet) -> list[int]:
    """Return a table that gives, for each mask of numbers, the tiles that show any of them."""
    found = [0]
    for number in tile_set.numbers:
        suit = mask(tile for tile in tile_set.tiles if number in tile)
        found += [tiles | suit for tiles in found]
    return found


@cache
def whole_set(tile_set: TileSet) -> int:
    return mask(tile_set.tiles)


def off_table(line: Line) -> int:
    """Return the tiles that have not been played."""
    return whole_set(line.tile_set) ^ mask(laid.tile for laid in line.laid)


class Board:
    """All that the rest of a hand depends on in a line of tiles.

    Get one from `Board.of` or from another's `plays`. Equal boards are then the same object,
    so each works out its plays only once.
    """

    def __init__(
        self,
        ends: tuple[OpenEnd, ...],
        count: int,
        fives: bool,
        spinner_due: bool,
        tile_set: TileSet,
    ) -> None:
        self.ends = ends  # sorted
        self.fives = fives  # the game scores the count
        self.spinner_due = spinner_due  # the next double will be the spinner
        self.tile_set = tile_set
        self.suits = suits(tile_set)
        self.points = count if count % 5 == 0 else 0  # for whoever makes this board
        self.numbers = number_mask(end.number for end in ends)
        self.fits = self.suits[self.numbers] if ends else whole_set(tile_set)
        self.end_suits = tuple(SUIT[end.number] for end in ends)
        self.ends_showing = _ends_showing(tuple(end.number for end in ends), len(self.suits))

    @staticmethod
    def of(rules: Rules, line: Line) -> "Board":
        count = line.count if rules.fives else 0
        spinner_due = rules.spinner and not line.spinner
        return _board(line.outline(rules.fives), count, rules.fives, spinner_due, line.tile_set)

    @cached_property
    def plays(self) -> dict[int, tuple["Board", ...]]:
        """For each tile that fits, the boards that it can make."""
        return {bit: self._after(TILE[bit]) for bit in bits(self.fits)}

    def _after(self, tile: Tile) -> tuple["Board", ...]:
        is_spinner = self.spinner_due and tile.is_double

        def end_showing(number: int) -> OpenEnd:
            worth = tile.pips if tile.is_double else number
            return OpenEnd(number, worth if self.fives else 0, is_spinner)

        def board_with(ends: list[OpenEnd], count: int) -> Board:
            spinner_due = self.spinner_due and not is_spinner
            return _board(tuple(sorted(ends)), count, self.fives, spinner_due, self.tile_set)

        if not self.ends:
            ends = [end_showing(tile.low), end_showing(tile.high)]
            return (board_with(ends, tile.pips if self.fives else 0),)
        boards = []
        for covered in dict.fromkeys(self.ends):
            if covered.number not in tile:
                continue
            ends = [*self.ends, end_showing(tile.other(covered.number))]
            ends.remove(covered)
            if covered.on_spinner and covered not in ends:  # which opens its top and bottom
                ends += [OpenEnd(covered.number, worth=0, on_spinner=False)] * 2
            boards.append(board_with(ends, sum(end.worth for end in ends)))
        return tuple(boards)


_board = lru_cache(maxsize=2**14)(Board)  # that is room for every board of every game


@lru_cache(maxsize=2**8)
def _ends_showing(ends: tuple[int, ...], masks: int) -> bytes:
    """Return a table that gives, for each mask of numbers, how many of these ends show one."""
    return bytes(sum((numbers >> end) & 1 for end in ends) for numbers in range(masks))
