"""The tiles on the table: their arms, their open ends and what those count."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dominoes_engine.tiles import DOUBLE_SIX, Tile, TileSet


class End(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"


class Laid(NamedTuple):
    """A tile on an arm, `inner` against its neighbour. The lead has `inner` on the left."""

    inner: int
    outer: int
    end: End | None

    @property
    def tile(self) -> Tile:
        return Tile.of(self.inner, self.outer)


@dataclass(frozen=True, slots=True)
class Line:
    """Left and right arms grow from the lead; top and bottom arms from the spinner."""

    has_spinner: bool = False
    laid: tuple[Laid, ...] = ()  # in the order played
    tile_set: TileSet = DOUBLE_SIX
    ends: dict[End, int] = field(init=False, compare=False, repr=False)  # the number each shows

    def __post_init__(self) -> None:
        object.__setattr__(self, "ends", self._open_ends())

    def _open_ends(self) -> dict[End, int]:
        if not self.laid:
            return {}
        ends = {End.LEFT: self.laid[0].inner, End.RIGHT: self.laid[0].outer}
        spinner = self.spinner
        if spinner and spinner not in (self.tip(End.LEFT), self.tip(End.RIGHT)):
            ends[End.TOP] = ends[End.BOTTOM] = spinner.outer
        return ends | {laid.end: laid.outer for laid in self.laid if laid.end}

    @property
    def spinner(self) -> Laid | None:
        doubles = (laid for laid in self.laid if laid.inner == laid.outer)
        return next(doubles, None) if self.has_spinner else None

    @property
    def numbers(self) -> frozenset[int]:
        """The numbers that can be matched."""
        return frozenset(self.ends.values())

    @property
    def locked(self) -> bool:
        """Whether every tile that would fit is already on the table."""
        laid = [each.tile for each in self.laid]
        return bool(laid) and all(self.tile_set.used_up(number, laid) for number in self.numbers)

    @property
    def count(self) -> int:
        """The total of the ends, as All Fives counts it."""
        if len(self.laid) == 1:
            return self.laid[0].tile.pips
        return sum(self.worth(end) for end in self.ends)

    def arm(self, end: End) -> tuple[Laid, ...]:
        return tuple(laid for laid in self.laid if laid.end is end)

    def tip(self, end: End) -> Laid | None:
        """The outermost tile at an end; None on a bare side of the spinner."""
        for laid in reversed(self.laid):
            if laid.end is end:
                return laid
        return self.laid[0] if end in (End.LEFT, End.RIGHT) else None

    def worth(self, end: End) -> int:
        """What an open end adds to the count."""
        tip = self.tip(end)
        if tip is None:
            return 0
        return tip.tile.pips if tip.tile.is_double else self.ends[end]

    def fits(self, tile: Tile) -> bool:
        return not self.laid or any(number in tile for number in self.ends.values())

    def place(self, tile: Tile, end: End | None, turned: bool = False) -> "Line":
        """The line with one more tile. The lead has no end, and may be `turned` low half left."""
        inner = self.ends[end] if end else tile.low if turned else tile.high
        laid = Laid(inner, tile.other(inner), end)
        return Line(self.has_spinner, (*self.laid, laid), self.tile_set)
