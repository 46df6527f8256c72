"""The line of tiles on the table: its arms, its open ends and what those count."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dominoes_engine.tiles import Tile, TileSet


class End(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"


class Laid(NamedTuple):
    """A tile on an arm, with `inner` against its neighbour. The lead has `inner` on the left."""

    inner: int
    outer: int
    end: End | None  # the arm that it is on, or None for the lead

    @property
    def tile(self) -> Tile:
        return Tile.of(self.inner, self.outer)


@dataclass(frozen=True, slots=True)
class Line:
    """Left and right arms grow from the lead, and top and bottom arms from the spinner."""

    has_spinner: bool  # whether the rules make the first double a spinner
    laid: tuple[Laid, ...]  # in the order played
    tile_set: TileSet
    ends: dict[End, int] = field(init=False, compare=False, repr=False)  # the number each shows

    def __post_init__(self) -> None:
        object.__setattr__(self, "ends", self._open_ends())

    def _open_ends(self) -> dict[End, int]:
        if not self.laid:
            return {}
        lead = self.laid[0]
        ends = {End.LEFT: lead.inner, End.RIGHT: lead.outer}
        spinner = self.spinner
        # A spinner opens its top and bottom once both of its long sides are covered.
        if spinner and spinner not in (self.tip(End.LEFT), self.tip(End.RIGHT)):
            ends[End.TOP] = spinner.outer
            ends[End.BOTTOM] = spinner.outer
        for laid in self.laid:
            if laid.end:
                ends[laid.end] = laid.outer
        return ends

    @property
    def spinner(self) -> Laid | None:
        if not self.has_spinner:
            return None
        return next((laid for laid in self.laid if laid.inner == laid.outer), None)

    @property
    def numbers(self) -> frozenset[int]:
        """The numbers that can be matched."""
        return frozenset(self.ends.values())

    @property
    def locked(self) -> bool:
        """Whether every tile that would fit is already on the table."""
        tiles = [laid.tile for laid in self.laid]
        return bool(tiles) and all(self.tile_set.used_up(number, tiles) for number in self.numbers)

    @property
    def count(self) -> int:
        """The total of the ends, as All Fives counts it."""
        if len(self.laid) == 1:
            return self.laid[0].tile.pips
        return sum(self.worth(end) for end in self.ends)

    def arm(self, end: End) -> tuple[Laid, ...]:
        """Return the tiles that were played on an end, from the inside out."""
        return tuple(laid for laid in self.laid if laid.end is end)

    def tip(self, end: End) -> Laid | None:
        """Return the outermost tile at an end, or None on the bare top or bottom of the spinner."""
        for laid in reversed(self.laid):
            if laid.end is end:
                return laid
        return self.laid[0] if end in (End.LEFT, End.RIGHT) else None

    def worth(self, end: End) -> int:
        """Return what an open end adds to the count."""
        tip = self.tip(end)
        if tip is None:
            return 0
        return tip.tile.pips if tip.tile.is_double else self.ends[end]

    def fits(self, tile: Tile) -> bool:
        return not self.laid or any(number in tile for number in self.ends.values())

    def place(self, tile: Tile, end: End | None, turned: bool = False) -> "Line":
        """Return the line with one more tile. A lead has no end, and may be `turned` low first."""
        if end:
            inner = self.ends[end]
        elif turned:
            inner = tile.low
        else:
            inner = tile.high
        laid = Laid(inner, tile.other(inner), end)
        return Line(self.has_spinner, (*self.laid, laid), self.tile_set)

    def outline(self, fives: bool) -> tuple["OpenEnd", ...]:
        """Return all that the rest of the hand depends on, whichever way round the ends lie."""
        spinner = self.spinner
        ends = (
            OpenEnd(
                number,
                worth=self.worth(end) if fives else 0,
                on_spinner=spinner is not None and self.tip(end) == spinner,
            )
            for end, number in self.ends.items()
        )
        return tuple(sorted(ends))


class OpenEnd(NamedTuple):
    number: int
    worth: int  # towards the count, in a game that scores it
    on_spinner: bool  # it is a long side of the spinner
