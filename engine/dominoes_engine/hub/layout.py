"""The tiles on the table of a hub game, and how they may be added to: as trains, or as feet."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

from dominoes_engine.hub.moves import End, Foul
from dominoes_engine.hub.rules import Rules
from dominoes_engine.tiles import Tile, Tiles


class Laid(NamedTuple):
    inner: int  # the half against its neighbour
    outer: int
    seat: int  # that played it

    @property
    def tile(self) -> Tile:
        return Tile.of(self.inner, self.outer)


@dataclass(frozen=True)
class Layout(ABC):
    rules: Rules
    tiles: Tiles  # in the order laid, beginning with the hub

    @property
    def hub(self) -> int:
        """The number of the double in the middle."""
        return self.tiles[0].high

    @property
    @abstractmethod
    def numbers(self) -> frozenset[int]:
        """The numbers that some seat could come to play on before another tile is laid."""

    @abstractmethod
    def ends(self, seat: int) -> dict[End, int]:
        """Return the ends that the seat may play on now, with the number at each."""

    @abstractmethod
    def why_closed(self, seat: int, end: End) -> Foul:
        """Return the reason why an end is not one of the seat's `ends`."""

    @abstractmethod
    def place(self, seat: int, tile: Tile, end: End) -> Self:
        """Return the layout with one more tile, unchecked."""

    def goes_on(self, seat: int, held: Tiles) -> bool:
        """Say whether the seat that has just played, and now holds these tiles, moves again."""
        return False

    def end_turn(self, seat: int, passed: bool) -> Self:
        """Return the layout as it is once the seat's turn is over."""
        return self
