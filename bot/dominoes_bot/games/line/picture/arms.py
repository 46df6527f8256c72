"""Finds room on the felt for the arms of a line, which start from a tile at the origin.

An arm is the run of tiles to one open end, and is given as a tuple that is True for each double.
Lengths and points are as in `snake`.
To check quickly for overlaps, an area is an int with a bit for each quarter of a tile's half.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from dominoes_bot.games.line.picture.snake import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Leg,
    Route,
    Spot,
    along,
    crosswise,
    snake,
)
from dominoes_engine.line import End

Doubles = Mapping[End, tuple[bool, ...]]
Spots = dict[End, list[Spot]]  # for each arm's tiles, and then for the number at its end

HEADINGS = {End.LEFT: WEST, End.RIGHT: EAST, End.TOP: NORTH, End.BOTTOM: SOUTH}
CENTRAL_DOUBLE = crosswise(0, EAST)

_FIRST_TURNS = {End.LEFT: NORTH, End.RIGHT: SOUTH, End.TOP: EAST, End.BOTTOM: WEST}
_PITCH = 2  # between rows, which leaves a gap unless two doubles meet
_MOST_ROWS = 6  # of one arm


class Room(NamedTuple):
    """The felt, by how far it reaches from its middle."""

    across: float
    down: float
    origin: complex = 0  # where the first tile lies, from the middle
    pitch: int = _PITCH

    def reach(self, heading: complex) -> float:
        """Return the distance from the origin to the edge in that direction."""
        from_the_middle = self.across if heading.real else self.down
        return from_the_middle - along(self.origin, heading)

    def cover(self, spot: Spot) -> tuple[int, int]:
        """Return a spot's area, without and with a margin. Both are 0 if it leaves the felt."""
        # These lengths are all doubled, which makes them whole numbers of bits.
        middle = spot.inner + spot.outer + 2 * self.origin
        span = spot.inner - spot.outer
        half_width = 1 + abs(span.real)
        half_height = 1 + abs(span.imag)
        across = 2 * self.across
        down = 2 * self.down
        if abs(middle.real) + half_width > across or abs(middle.imag) + half_height > down:
            return 0, 0
        stride = 2 * across + 2  # the bits in a row, with one each side for the margin
        left = middle.real - half_width + across
        top = middle.imag - half_height + down
        shift = int(top * stride + left)
        area, halo = _rectangle(int(2 * half_width), int(2 * half_height), int(stride))
        return area << shift, halo << shift


class _Arm(NamedTuple):
    spots: list[Spot]
    area: int
    halo: int  # the area with a margin, which other arms keep out of
    bend: complex  # its first turn: 1j to the right, -1j to the left, or 0 for none


def fit_two_arms(lead: Spot, arms: Doubles, room: Room) -> Spots | None:
    """Wind the arms away from each other in rows, like an S. Return None if they do not fit."""
    tall_room = room._replace(down=2 * room.down)  # since the rows are centred afterwards
    traced = {}
    for end in (End.LEFT, End.RIGHT):
        route = _rows(HEADINGS[end], _FIRST_TURNS[end], tall_room)
        arm = _trace(lead, arms[end], route, tall_room)
        if not arm:
            return None
        traced[end] = arm
    left, right = traced.values()
    heights = [half.imag for spot in (lead, *left.spots, *right.spots) for half in spot]
    is_too_tall = max(heights) - min(heights) + 1 > 2 * room.down
    if is_too_tall or left.area & right.halo:
        return None
    return {end: arm.spots for end, arm in traced.items()}


def fit_four_arms(arms: Doubles, room: Room) -> Spots | None:
    """Find routes from a spinner that keep clear of each other. Return None if there are none.

    Routes are tried in a fixed order, so an arm keeps its route until that runs out of room.
    """
    traced: dict[tuple[End, int], _Arm | None] = {}

    def options(end: End) -> Iterator[_Arm]:
        for place, route in enumerate(_routes(end, room)):
            if (end, place) not in traced:
                traced[end, place] = _trace(CENTRAL_DOUBLE, arms[end], route, room)
            if arm := traced[end, place]:
                yield arm

    # Most searches that fail do so for one long arm, which is quicker to find out alone.
    longest = max(arms, key=lambda end: len(arms[end]))
    if not any(options(longest)):
        return None
    found = _search(list(arms), options, placed=(), taken=0)
    return {end: arm.spots for end, arm in zip(arms, found, strict=True)} if found else None


def _search(
    ends: list[End], options: Callable[[End], Iterator[_Arm]], placed: tuple[_Arm, ...], taken: int
) -> tuple[_Arm, ...] | None:
    """Add an arm for each of these ends to those placed, keeping out of the area taken."""
    if not ends:
        return None if _is_pinwheel(placed) else placed
    tried = set()
    for arm in options(ends[0]):
        if arm.area & taken or arm.area in tried:
            continue
        tried.add(arm.area)
        if found := _search(ends[1:], options, (*placed, arm), taken | arm.halo):
            return found
        if not arm.bend:
            break  # it is so short that it is in nobody's way, and another route cannot help
    return None


def _is_pinwheel(arms: tuple[_Arm, ...]) -> bool:
    """Say whether three or four arms bend, all the same way, which would look like a swastika."""
    bends = [arm.bend for arm in arms if arm.bend]
    return len(bends) > 2 and len(set(bends)) == 1


@lru_cache(maxsize=1024)  # a move changes only one arm
def _trace(root: Spot, doubles: tuple[bool, ...], route: Route, room: Room) -> _Arm | None:
    """Lay an arm along a route. Return None if it leaves the felt or runs into itself."""
    heading = route[0].heading
    start = max(root, key=lambda half: along(half, heading))
    from_the_long_side = along(start, heading) == 0  # of a double
    if from_the_long_side:
        start = 0
    root_area, _root_halo = room.cover(root)
    spots: list[Spot] = []
    areas = [0, 0, root_area]  # all that is covered after each tile; the zeros spare a check below
    halo = 0
    # One tile too many is laid, and the number at the arm's end takes its first half.
    for spot in snake(start, from_the_long_side, (*doubles, False), route):
        if len(spots) == len(doubles):
            spot = Spot(spot.inner, spot.inner)
        elif spots and doubles[len(spots) - 1]:
            before, double = [root, *spots][-2:]
            if _are_parallel(before, double, spot):
                return None  # even at a corner, a double lies across one of its neighbours
        area, spot_halo = room.cover(spot)
        # Round a corner a tile comes close to the last two, but it must keep clear of the rest.
        if not area or area & areas[-1] or spot_halo & areas[-3]:
            return None
        spots.append(spot)
        areas.append(areas[-1] | area)
        halo |= spot_halo
    sideways = heading * 1j
    is_bent = any(along(spot.inner + spot.outer, sideways) for spot in spots)
    bend = route[1].heading / heading if is_bent else 0
    return _Arm(spots, areas[-1] ^ root_area, halo, bend)


def _are_parallel(*spots: Spot) -> bool:
    upright = {spot.inner.real == spot.outer.real for spot in spots}
    return len(upright) == 1


def _as_far_as(heading: complex, distance: float) -> Leg:
    return Leg(heading, distance, distance + 0.5)


def _to_the_edge(heading: complex, room: Room) -> Leg:
    reach = room.reach(heading)
    return Leg(heading, reach - 1.4, reach - 0.5, spare=1)


@lru_cache(maxsize=512)
def _rows(heading: complex, side: complex, room: Room) -> Route:
    """Return a route back and forth across the whole felt, with each row further to one side."""
    next_row = Leg(side, room.pitch, room.pitch + 0.5, relative=True)
    legs: list[Leg] = []
    for _row in range(_MOST_ROWS):
        legs += [_to_the_edge(heading, room), next_row]
        heading = -heading
    return tuple(legs)


@lru_cache(maxsize=256)
def _routes(end: End, room: Room) -> tuple[Route, ...]:
    """Return the routes for one of a spinner's arms, with the best first."""
    out = HEADINGS[end]
    back = Leg(-out, -4, -2)  # towards the spinner, but short of the arms to either side

    def edge(heading: complex) -> Leg:
        return _to_the_edge(heading, room)

    def turning(side: complex) -> Iterator[Route]:
        # It goes round the edge of the felt.
        yield edge(out), edge(side), edge(-out), edge(-side), edge(out), edge(side)
        # It winds within one corner.
        one_row, two_rows = _as_far_as(side, _PITCH), _as_far_as(side, 2 * _PITCH)
        yield edge(out), one_row, back, two_rows, edge(out), edge(side)
        yield edge(out), edge(side), back, _as_far_as(-side, -2.5), edge(out)
        # It turns soon, and winds across the whole felt.
        is_vertical = out in (NORTH, SOUTH)
        for distance in (2.5, 1.5) if is_vertical else (3,):
            yield _as_far_as(out, distance), *_rows(side, out, room)
        if not is_vertical:
            yield _rows(out, side, room)

    return (*turning(_FIRST_TURNS[end]), *turning(-_FIRST_TURNS[end]))


@lru_cache(maxsize=64)
def _rectangle(width: int, height: int, stride: int) -> tuple[int, int]:
    """Return a rectangle of bits, and the same one bit larger all round."""

    def bits(width: int, height: int) -> int:
        row = (1 << width) - 1
        return sum(row << (number * stride) for number in range(height))

    return bits(width, height) << (stride + 1), bits(width + 2, height + 2)
