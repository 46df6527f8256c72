"""Where each tile of a line lies on the felt, as large as will fit.

An arm is the run of tiles from the first one, the root, to an open end. A line has two arms, or
four once a spinner (a double that takes a tile on every side) has opened. A zoom is a tile size.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dominoes_bot.games.line.picture.arms import (
    CENTRAL_DOUBLE,
    Room,
    Spots,
    fit_four_arms,
    fit_two_arms,
)
from dominoes_bot.games.line.picture.snake import EAST, NORTH, SOUTH, WEST, Spot
from dominoes_engine.line import End, Laid, Line

# The sizes of half a tile, in pixels. Only a spinner or a larger set needs one under 46.
ZOOMS = (132, 96, 76, 58, 46, 42, 38, 34, 30, 26, 22, 18)
# These zooms must hold that many tiles on two arms, however they fall.
_PROMISED = {76: 6, 58: 16, 46: 28}
# By the number of arms: a zoom that would cover more of the felt than this is not worth trying.
_DENSEST = {2: 0.48, 4: 0.41}
# Where doubles meet, shorter rows or rows further apart will part them. To keep a promise, each of
# these is tried: by how many halves the felt is narrowed, and the pitch of the rows.
_OTHER_ROWS = ((1, 2), (0, 3), (2, 2), (1, 3), (3, 2), (2, 3))

Arms = Mapping[End, tuple[Laid, ...]]


class Placed(NamedTuple):
    """A tile by its top left corner, with `first` on the left or on top."""

    first: int
    second: int
    x: int
    y: int
    upright: bool


class Layout(NamedTuple):
    """A whole line, in pixels from the middle of the felt."""

    half: int
    tiles: tuple[Placed, ...]  # in the order played
    ends: dict[End, tuple[int, int]]  # the middle of the place where each one's next tile goes


def lay_out(line: Line, width: int, height: int) -> Layout:
    if not line.laid:
        return Layout(ZOOMS[0], (), {})
    root, arms = _root_and_arms(line)
    root_spot = CENTRAL_DOUBLE if root.tile.is_double else Spot(-0.5, 0.5)
    doubles = {end: tuple(laid.tile.is_double for laid in arm) for end, arm in arms.items()}
    squares = 2 * len(line.laid) + len(arms)  # two for each tile, and one for each end's number
    for half in ZOOMS:
        is_too_dense = squares * half**2 > _DENSEST[len(arms)] * width * height
        if is_too_dense:
            continue
        whole_felt = Room(across=width // half / 2, down=height // half / 2)
        if len(arms) == 2:
            is_promised = len(line.laid) <= _PROMISED.get(half, 0)
            rooms = _rooms_for_two(arms, whole_felt, is_promised)
            tries = (fit_two_arms(root_spot, doubles, room) for room in rooms)
        else:
            tries = (fit_four_arms(doubles, room) for room in _rooms_for_four(arms, whole_felt))
        if spots := next(filter(None, tries), None):
            return _in_pixels(line, half, root, root_spot, arms, spots)
    raise AssertionError("at the smallest zoom, any line fits")


def _root_and_arms(line: Line) -> tuple[Laid, Arms]:
    """Return the tile that the arms grow from: the lead, or the spinner once it has four ends."""
    lead = line.laid[0]
    spinner = line.spinner
    if not spinner or End.TOP not in line.ends:
        return lead, {end: line.arm(end) for end in line.ends}
    left_to_right = (*_backward(line.arm(End.LEFT)), lead, *line.arm(End.RIGHT))
    middle = [laid.tile for laid in left_to_right].index(spinner.tile)
    return spinner, {
        End.LEFT: _backward(left_to_right[:middle]),
        End.RIGHT: left_to_right[middle + 1 :],
        End.TOP: line.arm(End.TOP),
        End.BOTTOM: line.arm(End.BOTTOM),
    }


def _backward(tiles: tuple[Laid, ...]) -> tuple[Laid, ...]:
    """Return a run of tiles as if it had been laid from its other end."""
    return tuple(Laid(laid.outer, laid.inner, laid.end) for laid in reversed(tiles))


def _rooms_for_two(arms: Arms, felt: Room, is_promised: bool) -> Iterator[Room]:
    """Yield the felt with the root in its middle, and then further and further to either side."""
    yield felt
    aside = _away_from_longer_side(arms)
    origins = [way * distance for distance in range(1, int(felt.across)) for way in (aside, -aside)]
    for origin in origins:
        yield felt._replace(origin=origin)
    if is_promised:
        for narrower, pitch in _OTHER_ROWS:
            for origin in (0, *origins):
                yield Room(felt.across - narrower / 2, felt.down, origin, pitch)


def _rooms_for_four(arms: Arms, felt: Room) -> Iterator[Room]:
    """Yield the felt with the spinner in its middle, and then making way for the longer arms."""
    yield felt
    up_or_down = SOUTH if len(arms[End.TOP]) > len(arms[End.BOTTOM]) else NORTH
    # The spinner moves a third of the way to each edge, rounded down to keep it on the grid.
    across = int(felt.across / 3)
    down = int(2 * felt.down / 3) / 2
    yield felt._replace(origin=_away_from_longer_side(arms) * across + up_or_down * down)


def _away_from_longer_side(arms: Arms) -> complex:
    return EAST if len(arms[End.LEFT]) > len(arms[End.RIGHT]) else WEST


def _in_pixels(
    line: Line, half: int, root: Laid, root_spot: Spot, arms: Arms, spots: Spots
) -> Layout:
    """Scale the spots to a zoom, and centre them on the felt."""
    tile_spots = {root: root_spot}
    end_points = {}
    for end, arm in arms.items():
        *of_tiles, of_end = spots[end]
        tile_spots.update(zip(arm, of_tiles, strict=True))
        end_points[end] = of_end.inner
    points = [*end_points.values(), *(point for spot in tile_spots.values() for point in spot)]
    xs = [point.real for point in points]
    ys = [point.imag for point in points]
    middle_x = int((min(xs) + max(xs)) / 2 * half)
    middle_y = int((min(ys) + max(ys)) / 2 * half)

    def pixel(point: complex) -> tuple[int, int]:
        return int(point.real * half) - middle_x, int(point.imag * half) - middle_y

    placed = {}
    for laid, spot in tile_spots.items():
        inner, outer = pixel(spot.inner), pixel(spot.outer)
        first, second = (laid.inner, laid.outer) if inner < outer else (laid.outer, laid.inner)
        x, y = min(inner, outer)
        upright = inner[0] == outer[0]
        placed[laid.tile] = Placed(first, second, x - half // 2, y - half // 2, upright)
    tiles = tuple(placed[laid.tile] for laid in line.laid)
    return Layout(half, tiles, {end: pixel(point) for end, point in end_points.items()})
