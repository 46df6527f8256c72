"""Tiles, and the sets that they come in."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import QUOTED, Malformed

# Two numbers with one of several marks between them, and perhaps in brackets: 6|5 or [6-5].
_WRITTEN = re.compile(r"\[?\s*(1?[0-9])\s*[-–|:/]\s*(1?[0-9])\s*\]?")


@dataclass(frozen=True)
class TileSet:
    """One of every tile up to the double of `top`."""

    top: int
    double_blank: bool = True

    @cached_property
    def tiles(self) -> "Tiles":
        """Its tiles in order: 0|0, 1|0, 1|1, 2|0 and so on."""
        every = tuple(Tile(high, low) for high in self.numbers for low in range(high + 1))
        return every if self.double_blank else every[1:]

    @property
    def numbers(self) -> range:
        return range(self.top + 1)

    def count_left(self, number: int, laid: "Iterable[Tile]") -> int:
        """Count the tiles that show a number and are not among those laid."""
        in_the_set = len(self.numbers)
        if number == 0 and not self.double_blank:
            in_the_set -= 1
        return in_the_set - sum(1 for tile in laid if number in tile)

    def used_up(self, number: int, laid: "Iterable[Tile]") -> bool:
        """Say whether every tile that shows a number has been laid."""
        return self.count_left(number, laid) == 0


DOUBLE_SIX = TileSet(6)
DOUBLE_NINE = TileSet(9)
DOUBLE_TWELVE = TileSet(12)


class Tile(NamedTuple):
    """A domino, with its higher half first. `3 in tile` asks whether it shows a three."""

    high: int
    low: int

    @classmethod
    def of(cls, one: int, other: int) -> "Tile":
        """Return the tile that has these halves, in either order."""
        return cls(one, other) if one > other else cls(other, one)

    @classmethod
    def parse(cls, text: str, tile_set: TileSet = DOUBLE_SIX) -> "Tile":
        """Read a tile such as `6|5` or `5-6`, or raise `Malformed`."""
        return cls.of(*halves(text, tile_set))

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other(self, number: int) -> int:
        """Return the half that is left showing when `number` is matched."""
        return self.pips - number

    def __str__(self) -> str:
        return f"{self.high}|{self.low}"


Tiles = tuple[Tile, ...]

SET = DOUBLE_SIX.tiles
DOUBLE_BLANK = Tile(0, 0)


def halves(text: str, tile_set: TileSet) -> tuple[int, int]:
    """Read a tile's two numbers in the order in which they are written, or raise `Malformed`."""
    written = _WRITTEN.fullmatch(text.strip())
    if not written or max(map(int, written.groups())) > tile_set.top:
        raise Malformed(
            f"{text[:QUOTED]!r} is not a tile: write two numbers from 0 to {tile_set.top}, like 6|5"
        )
    return int(written[1]), int(written[2])


def pips(tiles: Iterable[Tile]) -> int:
    return sum(tile.pips for tile in tiles)


def count_fitting(tiles: Iterable[Tile], numbers: Container[int]) -> int:
    """Count the tiles that show any of these numbers."""
    return sum(1 for tile in tiles if tile.high in numbers or tile.low in numbers)


def highest_first(tiles: Iterable[Tile]) -> Tiles:
    return tuple(sorted(tiles, reverse=True))


def shuffled(rng: Random, tiles: Tiles) -> Tiles:
    return tuple(rng.sample(tiles, len(tiles)))
