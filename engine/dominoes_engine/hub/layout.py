"""The tiles on the table, and how they may be added to: as trains, or as feet."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

from dominoes_engine.hub.moves import End, Foul
from dominoes_engine.hub.rules import Rules
from dominoes_engine.tiles import Tile, Tiles


class Laid(NamedTuple):
    inner: int  # the half against its neighbour
    outer: int
    seat: int

    @property
    def tile(self) -> Tile:
        return Tile.of(self.inner, self.outer)


@dataclass(frozen=True)
class Layout(ABC):
    rules: Rules
    tiles: Tiles  # in the order laid, from the hub

    @property
    def hub(self) -> int:
        return self.tiles[0].high

    @property
    @abstractmethod
    def numbers(self) -> frozenset[int]:
        """Those that someone could come to play on, with no other tile laid."""

    @abstractmethod
    def ends(self, seat: int) -> dict[End, int]:
        """Where the seat may play now, and the number at each."""

    @abstractmethod
    def closed(self, seat: int, end: End) -> Foul:
        """Why an end is not one of those."""

    @abstractmethod
    def place(self, seat: int, tile: Tile, end: End) -> Self: ...

    def goes_on(self, seat: int, held: Tiles) -> bool:
        """Whether the seat that has just played, and now holds these, moves again."""
        return False

    def turn_over(self, seat: int, passed: bool) -> Self:
        return self

    def used_up(self, number: int) -> bool:
        return self.rules.tile_set.used_up(number, self.tiles)
