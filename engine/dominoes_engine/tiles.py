"""The double-six set."""

import re
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import Malformed

_WRITTEN = re.compile(r"\[?\s*([0-6])\s*[-–|:/]\s*([0-6])\s*\]?")


class Tile(NamedTuple):
    """A domino, higher half first. `3 in tile` asks whether it shows a three."""

    high: int
    low: int

    @classmethod
    def of(cls, one: int, other: int) -> "Tile":
        return cls(max(one, other), min(one, other))

    @classmethod
    def parse(cls, text: str) -> "Tile":
        return cls.of(*halves(text))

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

SET: Tiles = tuple(Tile(high, low) for high in range(7) for low in range(high + 1))


def halves(text: str) -> tuple[int, int]:
    """A tile's two numbers in the order written: `6|5`, or `6-5` as people type it."""
    written = _WRITTEN.fullmatch(text.strip())
    if not written:
        raise Malformed(f"{text[:40]!r} is not a tile: write two numbers from 0 to 6, like 6|5")
    return int(written[1]), int(written[2])


def pips(tiles: Iterable[Tile]) -> int:
    return sum(tile.pips for tile in tiles)


def shuffled(rng: Random, tiles: Tiles = SET) -> Tiles:
    return tuple(rng.sample(tiles, len(tiles)))
