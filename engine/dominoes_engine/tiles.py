"""Tiles, and the sets that they come in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import Malformed

_WRITTEN = re.compile(r"\[?\s*(1?[0-9])\s*[-–|:/]\s*(1?[0-9])\s*\]?")


@dataclass(frozen=True)
class TileSet:
    """One of every tile up to the double of `top`."""

    top: int
    double_blank: bool = True

    @cached_property
    def tiles(self) -> "Tiles":
        every = tuple(Tile(high, low) for high in self.numbers for low in range(high + 1))
        return every if self.double_blank else every[1:]

    @property
    def numbers(self) -> range:
        return range(self.top + 1)

    def used_up(self, number: int, laid: "Iterable[Tile]") -> bool:
        """Whether every tile that shows a number is among these."""
        in_the_set = self.top + (number > 0 or self.double_blank)
        return sum(number in tile for tile in laid) == in_the_set


DOUBLE_SIX, DOUBLE_NINE, DOUBLE_TWELVE = TileSet(6), TileSet(9), TileSet(12)


class Tile(NamedTuple):
    """A domino, higher half first. `3 in tile` asks whether it shows a three."""

    high: int
    low: int

    @classmethod
    def of(cls, one: int, other: int) -> "Tile":
        return cls(one, other) if one > other else cls(other, one)

    @classmethod
    def parse(cls, text: str, tile_set: TileSet = DOUBLE_SIX) -> "Tile":
        return cls.of(*halves(text, tile_set))

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other(self, number: int) -> int:
        """The half left showing when `number` is matched."""
        return self.pips - number

    def __str__(self) -> str:
        return f"{self.high}|{self.low}"


Tiles = tuple[Tile, ...]

SET = DOUBLE_SIX.tiles
DOUBLE_BLANK = Tile(0, 0)


def halves(text: str, tile_set: TileSet = DOUBLE_SIX) -> tuple[int, int]:
    """A tile's two numbers in the order written: `6|5`, or `6-5` as people type it."""
    written, top = _WRITTEN.fullmatch(text.strip()), tile_set.top
    if not written or max(map(int, written.groups())) > top:
        raise Malformed(f"{text[:40]!r} is not a tile: write two numbers from 0 to {top}, like 6|5")
    return int(written[1]), int(written[2])


def pips(tiles: Iterable[Tile]) -> int:
    return sum(tile.pips for tile in tiles)


def shuffled(rng: Random, tiles: Tiles = SET) -> Tiles:
    return tuple(rng.sample(tiles, len(tiles)))
