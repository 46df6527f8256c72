"""Tiles as bits and the line as its open ends, so that an imagined move is a few operations."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from dominoes_engine.line import Line, Rules
from dominoes_engine.tiles import SET, Tile

BIT = {tile: 1 << place for place, tile in enumerate(SET)}
TILE = {bit: tile for tile, bit in BIT.items()}
EVERY_TILE = sum(TILE)


def mask(tiles: Iterable[Tile]) -> int:
    return sum(BIT[tile] for tile in tiles)


def off_table(line: Line) -> int:
    return EVERY_TILE ^ mask(laid.tile for laid in line.laid)


def bits(tiles: int) -> list[int]:
    return [bit for bit in TILE if bit & tiles]


def number_mask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


# For each mask of numbers, the tiles that show any of them.
SUITS = [mask(tile for tile in SET if number_mask(tile) & numbers) for numbers in range(128)]


class Tip(NamedTuple):
    number: int
    worth: int  # towards the count; nothing unless fives score
    spinner: bool = False  # a long side of the spinner


class Board:
    """All that the rest of a hand depends on in a line. Equal boards are one object."""

    def __init__(self, tips: tuple[Tip, ...], count: int, fives: bool, spinner_due: bool) -> None:
        self.tips, self.fives, self.spinner_due = tips, fives, spinner_due
        self.points = 0 if count % 5 else count
        self.numbers = number_mask(tip.number for tip in tips)
        self.fits = SUITS[self.numbers] if tips else EVERY_TILE
        self.showing = _showing(tuple(tip.number for tip in tips))

    @staticmethod
    def of(rules: Rules, line: Line) -> "Board":
        spinner = line.spinner
        tips = (
            Tip(number, line.worth(end) * rules.fives, bool(spinner) and line.tip(end) == spinner)
            for end, number in line.ends.items()
        )
        due = rules.spinner and not spinner
        return _board(tuple(sorted(tips)), line.count * rules.fives, rules.fives, due)

    @cached_property
    def plays(self) -> dict[int, tuple["Board", ...]]:
        """The boards that each tile that fits can make."""
        return {bit: self._after(TILE[bit]) for bit in bits(self.fits)}

    def _after(self, tile: Tile) -> tuple["Board", ...]:
        spins = self.spinner_due and tile.is_double
        due = self.spinner_due and not spins

        def tip(number: int) -> Tip:
            return Tip(number, (tile.pips if tile.is_double else number) * self.fives, spins)

        if not self.tips:
            lead = (tip(tile.low), tip(tile.high))
            return (_board(lead, tile.pips * self.fives, self.fives, due),)
        boards = []
        for covered in dict.fromkeys(self.tips):
            if covered.number not in tile:
                continue
            tips = [*self.tips, tip(tile.other(covered.number))]
            tips.remove(covered)
            if covered.spinner and covered not in tips:
                tips += [Tip(covered.number, 0)] * 2
            boards.append(_board(tuple(sorted(tips)), sum(t.worth for t in tips), self.fives, due))
        return tuple(boards)


_board = lru_cache(maxsize=2**14)(Board)  # room for every board of every game


@lru_cache(maxsize=2**8)
def _showing(ends: tuple[int, ...]) -> bytes:
    """For each mask of numbers, how many of these ends show one."""
    return bytes(sum(numbers >> end & 1 for end in ends) for numbers in range(128))
