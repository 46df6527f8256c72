"""Where each tile of a line lies on the felt, in pixels."""

from collections.abc import Mapping
from typing import NamedTuple

from dominoes_bot.games.line.picture.snake import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Leg,
    Spot,
    crosswise,
    snake,
)
from dominoes_bot.games.line.picture.spinner import SPINNER, Room, fit_arms
from dominoes_bot.pictures.canvas import WIDTH
from dominoes_engine.line import End, Laid, Line

HALF = 42  # the side of half a tile, unless a spinner's arms need it smaller
RAIL = 6  # on either side of the felt
FELT_HEIGHT = 12 * HALF + 16
_SHORT_FELT = 9 * HALF + 16  # three rows, with the lead in the middle, are enough for most lines

# Without a spinner both arms follow one loop, in opposite directions. It is longer than the whole
# set, so they never meet however the tiles fall. Its rows are at -4.5, -1.5, 1.5 and 4.5:
#
#     ┌─────────────┐
#     └─── lead ──┐ │
#     ┌───────────┘ │
#     └─────────────┘
_LEAD = -1.5j
_LOOP = {
    End.LEFT: (
        *(Leg(WEST, 5.5, 8), Leg(NORTH, 4.5, 5), Leg(EAST, 7.5, 8), Leg(SOUTH, 4.5, 5)),
        *(Leg(WEST, 5.5, 8), Leg(NORTH, -1.5, -1), Leg(EAST, 3, 5.5)),
    ),
    End.RIGHT: (
        *(Leg(EAST, 3, 5.5), Leg(SOUTH, 1.5, 2), Leg(WEST, 5.5, 8), Leg(SOUTH, 4.5, 5)),
        *(Leg(EAST, 7.5, 8), Leg(NORTH, 4.5, 5), Leg(WEST, 5.5, 8)),
    ),
}


class Placed(NamedTuple):
    """A tile by its top left corner, with `first` on the left or on top."""

    first: int
    second: int
    x: int
    y: int
    upright: bool


class Layout(NamedTuple):
    half: int
    height: int  # of the felt
    tiles: tuple[Placed, ...]  # in the order played
    badges: dict[End, tuple[int, int]]  # the middle of the place where each end's next tile goes


def lay_out(line: Line) -> Layout:
    if not line.laid:
        return Layout(HALF, FELT_HEIGHT if line.has_spinner else _SHORT_FELT, (), {})
    spinner = line.spinner
    # A spinner played later stays in the line until it needs the room for two more arms.
    if spinner and (spinner == line.laid[0] or End.TOP in line.ends):
        return _around_spinner(line, spinner)
    return _along_loop(line)


def _along_loop(line: Line) -> Layout:
    lead = line.laid[0]
    double = lead.inner == lead.outer
    spot = crosswise(_LEAD, EAST) if double else Spot(_LEAD - 0.5, _LEAD + 0.5)
    starts = (_LEAD, _LEAD) if double else spot
    arms = {end: line.arm(end) for end in _LOOP}
    spots = {
        end: list(snake(start, double, (*_doubles(arm), False), _LOOP[end]))
        for (end, arm), start in zip(arms.items(), starts, strict=True)
    }
    return _in_pixels(line, HALF, _place(lead, spot, HALF), arms, spots)


def _around_spinner(line: Line, spinner: Laid) -> Layout:
    lead = line.laid[0]
    across = (*_backward(line.arm(End.LEFT)), lead, *line.arm(End.RIGHT))
    middle = across.index(spinner)
    arms = {End.LEFT: _backward(across[:middle]), End.RIGHT: across[middle + 1 :]}
    arms |= {end: line.arm(end) for end in (End.TOP, End.BOTTOM) if end in line.ends}
    doubles = {end: _doubles(arm) for end, arm in arms.items()}
    # This always ends: at the smallest size, any arm fits without a bend.
    half = HALF
    while not (spots := fit_arms(doubles, _room(half))):
        half -= 4
    return _in_pixels(line, half, _place(spinner, SPINNER, half), arms, spots)


def _room(half: int) -> Room:
    return Room((WIDTH - 2 * RAIL) // half / 2, (FELT_HEIGHT - 2 * RAIL) // half / 2)


def _backward(tiles: tuple[Laid, ...]) -> tuple[Laid, ...]:
    return tuple(Laid(laid.outer, laid.inner, laid.end) for laid in reversed(tiles))


def _doubles(arm: tuple[Laid, ...]) -> tuple[bool, ...]:
    return tuple(laid.inner == laid.outer for laid in arm)


def _in_pixels(
    line: Line,
    half: int,
    root: Placed,
    arms: Mapping[End, tuple[Laid, ...]],
    spots: Mapping[End, list[Spot]],
) -> Layout:
    """Each arm has a spot for each of its tiles, and one more for its badge."""
    placed = {
        laid.tile: _place(laid, spot, half)
        for end, arm in arms.items()
        for laid, spot in zip(arm, spots[end], strict=False)
    }
    tiles = tuple(placed.get(laid.tile, root) for laid in line.laid)
    badges = {end: _pixel(spots[end][-1].inner, half) for end in arms}
    # The felt grows at the foot, which moves no tile.
    lowest = max(tile.y + half * (1 + tile.upright) for tile in tiles)
    short = max(lowest, *(y + half // 2 for _, y in badges.values())) < _SHORT_FELT
    height = _SHORT_FELT if short and not line.has_spinner else FELT_HEIGHT
    return Layout(half, height, tiles, badges)


def _place(laid: Laid, spot: Spot, half: int) -> Placed:
    inner, outer = _pixel(spot.inner, half), _pixel(spot.outer, half)
    first, second = (laid.inner, laid.outer) if inner < outer else (laid.outer, laid.inner)
    x, y = min(inner, outer)
    return Placed(first, second, x - half // 2, y - half // 2, upright=inner[0] == outer[0])


def _pixel(point: complex, half: int) -> tuple[int, int]:
    return WIDTH // 2 + int(point.real * half), FELT_HEIGHT // 2 + int(point.imag * half)
