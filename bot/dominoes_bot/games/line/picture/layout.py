"""Where each tile of a line lies on the felt, as large as will fit."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dominoes_bot.games.line.picture.arms import SPINNER, Room, fit_arms, wind
from dominoes_bot.games.line.picture.snake import Spot
from dominoes_engine.line import End, Laid, Line

ZOOMS = (
    132,
    96,
    76,
    58,
    46,
    42,
    38,
    34,
    30,
    26,
    22,
    18,
)  # half a tile; under 46 only round a spinner
_PROMISED = {76: 6, 58: 16, 46: 28}  # the tiles that a zoom must hold, however they fall
# By the number of arms: the share of the felt covered, past which a zoom is not worth trying.
_DENSEST = {2: 0.48, 4: 0.41}

Arms = Mapping[End, tuple[Laid, ...]]


class Placed(NamedTuple):
    """A tile by its top left corner, with `first` on the left or on top."""

    first: int
    second: int
    x: int
    y: int
    upright: bool


class Layout(NamedTuple):
    """In pixels from the middle of the felt."""

    half: int
    tiles: tuple[Placed, ...]  # in the order played
    ends: dict[End, tuple[int, int]]  # the middle of the place where each one's next tile goes


def lay_out(line: Line, width: int, height: int) -> Layout:
    if not line.laid:
        return Layout(ZOOMS[0], (), {})
    root, arms = _arms(line)
    spot = SPINNER if root.tile.is_double else Spot(-0.5, 0.5)
    doubles = {end: tuple(laid.tile.is_double for laid in arm) for end, arm in arms.items()}
    for half in ZOOMS:
        if (2 * len(line.laid) + len(arms)) * half**2 > _DENSEST[len(arms)] * width * height:
            continue
        insist = len(line.laid) <= _PROMISED.get(half, 0)
        for room in _rooms(arms, width // half / 2, height // half / 2, insist):
            if spots := wind(spot, doubles, room) if len(arms) == 2 else fit_arms(doubles, room):
                return _in_pixels(line, half, {root: spot}, arms, spots)
    raise AssertionError("at the smallest zoom, any line fits")


def _arms(line: Line) -> tuple[Laid, Arms]:
    """From the lead; or from the spinner, once it has four ends."""
    lead, spinner = line.laid[0], line.spinner
    if not spinner or End.TOP not in line.ends:
        return lead, {end: line.arm(end) for end in line.ends}
    across = (*_backward(line.arm(End.LEFT)), lead, *line.arm(End.RIGHT))
    middle = [laid.tile for laid in across].index(spinner.tile)
    arms = {End.LEFT: _backward(across[:middle]), End.RIGHT: across[middle + 1 :]}
    return spinner, arms | {end: line.arm(end) for end in (End.TOP, End.BOTTOM)}


def _backward(tiles: tuple[Laid, ...]) -> tuple[Laid, ...]:
    return tuple(Laid(laid.outer, laid.inner, laid.end) for laid in reversed(tiles))


def _rooms(arms: Arms, across: float, down: float, insist: bool) -> Iterator[Room]:
    """With the first tile in the middle, and then moved aside to make way for the longer arms."""
    yield Room(across, down)
    way = 1 if len(arms[End.LEFT]) > len(arms[End.RIGHT]) else -1
    if len(arms) == 2:
        shifts = [sign * way * n for n in range(1, int(across)) for sign in (1, -1)]
        yield from (Room(across, down, shift) for shift in shifts)
        # Where doubles meet, rows of another length or further apart will part them.
        for narrower, pitch in ((1, 2), (0, 3), (2, 2), (1, 3), (3, 2), (2, 3)) if insist else ():
            yield from (Room(across - narrower / 2, down, each, pitch) for each in (0, *shifts))
    else:
        lower = 1j if len(arms[End.TOP]) > len(arms[End.BOTTOM]) else -1j
        yield Room(across, down, way * int(across / 3) + lower * (int(2 * down / 3) / 2))


def _in_pixels(
    line: Line, half: int, root: dict[Laid, Spot], arms: Arms, spots: Mapping[End, list[Spot]]
) -> Layout:
    """Each arm has a spot for each of its tiles, and one more for its open end."""
    laid = root | {
        each: spot for end in arms for each, spot in zip(arms[end], spots[end], strict=False)
    }
    ends = {end: spots[end][-1].inner for end in arms}
    points = [*ends.values(), *(point for spot in laid.values() for point in spot)]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2

    def pixel(point: complex) -> tuple[int, int]:
        return int(point.real * half) - int(middle.real * half), int(point.imag * half) - int(
            middle.imag * half
        )

    placed = {}
    for each, spot in laid.items():
        inner, outer = pixel(spot.inner), pixel(spot.outer)
        first, second = (each.inner, each.outer) if inner < outer else (each.outer, each.inner)
        x, y = min(inner, outer)
        placed[each.tile] = Placed(
            first, second, x - half // 2, y - half // 2, inner[0] == outer[0]
        )
    tiles = tuple(placed[each.tile] for each in line.laid)
    return Layout(half, tiles, {end: pixel(point) for end, point in ends.items()})
