"""Tiles as bits and the line as its open ends, so that an imagined move is a few operations."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from dominoes_engine.line import Line, Rules
from dominoes_engine.tiles import DOUBLE_SIX, SET, Tile, TileSet

# Each set begins with the tiles of the smaller ones, so a tile has one bit in all of them.
ANY_BIT = {tile: 1 << place for place, tile in enumerate(TileSet(12).tiles)}
ANY_TILE = {bit: tile for tile, bit in ANY_BIT.items()}


def mask(tiles: Iterable[Tile]) -> int:
    return sum(ANY_BIT[tile] for tile in tiles)


def off_table(line: Line) -> int:
    return suits(line.tile_set)[-1] ^ mask(laid.tile for laid in line.laid)


def bits(tiles: int) -> list[int]:
    found = []
    while tiles:
        found.append(lowest := tiles & -tiles)
        tiles ^= lowest
    return found


def number_mask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


@cache
def suits(tile_set: TileSet) -> list[int]:
    """For each mask of numbers, the tiles that show any of them. The last is the whole set."""
    found = [0]
    for number in tile_set.numbers:
        suit = mask(tile for tile in tile_set.tiles if number in tile)
        found += [tiles | suit for tiles in found]
    return found


# The same for the double-six set alone, for programs that use them.
BIT = {tile: ANY_BIT[tile] for tile in SET}
TILE = {bit: tile for tile, bit in BIT.items()}
SUITS = suits(DOUBLE_SIX)
EVERY_TILE = SUITS[-1]


class Tip(NamedTuple):
    number: int
    worth: int  # towards the count; nothing unless fives score
    spinner: bool = False  # a long side of the spinner


class Board:
    """All that the rest of a hand depends on in a line. Equal boards are one object."""

    def __init__(
        self,
        tips: tuple[Tip, ...],
        count: int,
        fives: bool,
        spinner_due: bool,
        tile_set: TileSet = DOUBLE_SIX,
    ) -> None:
        self.tips, self.fives, self.spinner_due = tips, fives, spinner_due
        self.tile_set, self.suits = tile_set, suits(tile_set)
        self.points = 0 if count % 5 else count
        self.numbers = number_mask(tip.number for tip in tips)
        self.fits = self.suits[self.numbers if tips else -1]
        self.showing = _showing(tuple(tip.number for tip in tips), len(self.suits))

    @staticmethod
    def of(rules: Rules, line: Line) -> "Board":
        spinner = line.spinner
        tips = (
            Tip(number, line.worth(end) * rules.fives, bool(spinner) and line.tip(end) == spinner)
            for end, number in line.ends.items()
        )
        due = rules.spinner and not spinner
        count = line.count * rules.fives
        return _board(tuple(sorted(tips)), count, rules.fives, due, line.tile_set)

    @cached_property
    def plays(self) -> dict[int, tuple["Board", ...]]:
        """The boards that each tile that fits can make."""
        return {bit: self._after(ANY_TILE[bit]) for bit in bits(self.fits)}

    def _after(self, tile: Tile) -> tuple["Board", ...]:
        spins = self.spinner_due and tile.is_double
        due = self.spinner_due and not spins

        def tip(number: int) -> Tip:
            return Tip(number, (tile.pips if tile.is_double else number) * self.fives, spins)

        if not self.tips:
            lead = (tip(tile.low), tip(tile.high))
            return (_board(lead, tile.pips * self.fives, self.fives, due, self.tile_set),)
        boards = []
        for covered in dict.fromkeys(self.tips):
            if covered.number not in tile:
                continue
            tips = [*self.tips, tip(tile.other(covered.number))]
            tips.remove(covered)
            if covered.spinner and covered not in tips:
                tips += [Tip(covered.number, 0)] * 2
            count = sum(each.worth for each in tips)
            boards.append(_board(tuple(sorted(tips)), count, self.fives, due, self.tile_set))
        return tuple(boards)


_board = lru_cache(maxsize=2**14)(Board)  # room for every board of every game


@lru_cache(maxsize=2**8)
def _showing(ends: tuple[int, ...], masks: int) -> bytes:
    """For each mask of numbers, how many of these ends show one."""
    return bytes(sum(numbers >> end & 1 for end in ends) for numbers in range(masks))
