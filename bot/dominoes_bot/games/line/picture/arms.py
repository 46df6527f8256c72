"""Finds room for the arms of a line, which start from a tile at the origin."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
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

HEADINGS = {End.LEFT: WEST, End.RIGHT: EAST, End.TOP: NORTH, End.BOTTOM: SOUTH}
SPINNER = crosswise(0, EAST)

_PITCH = 2  # between rows, which leaves a gap unless two doubles meet


class Room(NamedTuple):
    """How far the felt reaches from its middle. Areas on it are bit masks, eight bits a tile."""

    across: float
    down: float
    origin: complex = 0
    pitch: int = _PITCH

    def reach(self, heading: complex) -> float:
        return (self.across if heading.real else self.down) - along(self.origin, heading)

    def cover(self, spot: Spot) -> tuple[int, int]:
        """The area of a spot, without and with a margin; nothing if it leaves the felt."""
        middle, span = spot.inner + spot.outer + 2 * self.origin, spot.inner - spot.outer  # doubled
        wide, tall = 1 + abs(span.real), 1 + abs(span.imag)
        across, down = 2 * self.across, 2 * self.down
        if abs(middle.real) + wide > across or abs(middle.imag) + tall > down:
            return 0, 0
        stride = 2 * across + 2
        shift = int((middle.imag - tall + down) * stride + middle.real - wide + across)
        area, halo = _blocks(int(2 * wide), int(2 * tall), int(stride))
        return area << shift, halo << shift


class _Arm(NamedTuple):
    spots: list[Spot]
    area: int
    halo: int  # the area with a margin, which other arms keep out of
    bend: complex  # its first turn: 1j to the right, -1j to the left, 0 for none


def wind(
    lead: Spot, arms: Mapping[End, tuple[bool, ...]], room: Room
) -> dict[End, list[Spot]] | None:
    """As `fit_arms`, for two arms that wind away from each other in rows, like an S."""
    tall = room._replace(down=2 * room.down)  # the rows are centred afterwards
    traced = {}
    for end, side in ((End.LEFT, NORTH), (End.RIGHT, SOUTH)):
        route = _rows(HEADINGS[end], side, tall)
        if not (arm := _trace(lead, arms[end], route, tall)):
            return None
        traced[end] = arm
    left, right = traced.values()
    heights = [half.imag for spot in (lead, *left.spots, *right.spots) for half in spot]
    if left.area & right.halo or max(heights) - min(heights) + 1 > 2 * room.down:
        return None
    return {end: arm.spots for end, arm in traced.items()}


def fit_arms(arms: Mapping[End, tuple[bool, ...]], room: Room) -> dict[End, list[Spot]] | None:
    """Spots for each arm's tiles (True for a double) and then its badge; None if they don't fit.

    Routes are tried in a fixed order, so an arm keeps its route until that runs out of room.
    """
    traced: dict[tuple[End, int], _Arm | None] = {}

    def options(end: End) -> Iterator[_Arm]:
        for choice, route in enumerate(_routes(end, room)):
            if (end, choice) not in traced:
                traced[end, choice] = _trace(SPINNER, arms[end], route, room)
            if arm := traced[end, choice]:
                yield arm

    # Most searches that fail do so for one long arm, which is quicker to find out alone.
    if not any(options(max(arms, key=lambda end: len(arms[end])))):
        return None
    found = _search(list(arms), options, (), 0)
    return {end: arm.spots for end, arm in zip(arms, found, strict=True)} if found else None


def _search(
    ends: list[End], options: Callable[[End], Iterator[_Arm]], placed: tuple[_Arm, ...], taken: int
) -> tuple[_Arm, ...] | None:
    if not ends:
        return None if _pinwheel(placed) else placed
    tried = set()
    for arm in options(ends[0]):
        if arm.area & taken or arm.area in tried:
            continue
        tried.add(arm.area)
        if found := _search(ends[1:], options, (*placed, arm), taken | arm.halo):
            return found
        if not arm.bend:
            break  # so short that it is in nobody's way
    return None


def _pinwheel(arms: tuple[_Arm, ...]) -> bool:
    """Arms that all bend the same way would look like a swastika."""
    bends = [arm.bend for arm in arms if arm.bend]
    return len(bends) > 2 and len(set(bends)) == 1


@lru_cache(maxsize=1024)  # a move changes only one arm
def _trace(root: Spot, doubles: tuple[bool, ...], route: Route, room: Room) -> _Arm | None:
    heading = route[0].heading
    start = max(root, key=lambda half: along(half, heading))
    on_double = along(start, heading) == 0
    spots: list[Spot] = []
    areas = [0, 0, room.cover(root)[0]]  # of all the tiles so far, after each one
    halo = 0
    for spot in snake(0 if on_double else start, on_double, (*doubles, False), route):
        if len(spots) == len(doubles):
            spot = Spot(spot.inner, spot.inner)
        elif spots and doubles[len(spots) - 1] and _parallel(*[root, *spots][-2:], spot):
            return None  # at a corner a double is square to only one neighbour, but never to none
        area, around = room.cover(spot)
        # Round a corner a tile comes close to the last two; it must keep clear of the rest.
        if not area or area & areas[-1] or around & areas[-3]:
            return None
        spots.append(spot)
        areas.append(areas[-1] | area)
        halo |= around
    straight = not any(along(spot.inner + spot.outer, heading * 1j) for spot in spots)
    bend = 0 if straight else route[1].heading / heading
    return _Arm(spots, areas[-1] ^ areas[2], halo, bend)


def _parallel(*spots: Spot) -> bool:
    return len({spot.inner.real == spot.outer.real for spot in spots}) == 1


def _to(heading: complex, line: float) -> Leg:
    return Leg(heading, line, line + 0.5)


def _edge(heading: complex, room: Room) -> Leg:
    reach = room.reach(heading)
    return Leg(heading, reach - 1.4, reach - 0.5, spare=1)


@lru_cache(maxsize=512)
def _rows(heading: complex, side: complex, room: Room) -> Route:
    """Back and forth across the whole table, each row further to one side."""
    legs: list[Leg] = []
    for row in range(6):
        legs += (
            _edge(heading * (-1) ** row, room),
            Leg(side, room.pitch, room.pitch + 0.5, relative=True),
        )
    return tuple(legs)


@lru_cache(maxsize=256)
def _routes(end: End, room: Room) -> tuple[Route, ...]:
    out = HEADINGS[end]
    edge, home = partial(_edge, room=room), Leg(-out, -4, -2)  # short of the arms to either side

    def ways(side: complex) -> Iterator[Route]:
        # Round the table; then back and forth in one corner; then across the whole of it.
        yield edge(out), edge(side), edge(-out), edge(-side), edge(out), edge(side)
        yield edge(out), _to(side, _PITCH), home, _to(side, 2 * _PITCH), edge(out), edge(side)
        yield edge(out), edge(side), home, _to(-side, -2.5), edge(out)
        for first in (2.5, 1.5) if out.imag else (3,):
            yield _to(out, first), *_rows(side, out, room)
        if out.real:
            yield _rows(out, side, room)

    side = {End.LEFT: NORTH, End.RIGHT: SOUTH, End.TOP: EAST, End.BOTTOM: WEST}[end]
    return (*ways(side), *ways(-side))


@lru_cache(maxsize=64)
def _blocks(width: int, height: int, stride: int) -> tuple[int, int]:
    """A rectangle of bits, and the same one bit larger all round."""

    def block(width: int, height: int) -> int:
        return sum(((1 << width) - 1) << (row * stride) for row in range(height))

    return block(width, height) << (stride + 1), block(width + 2, height + 2)
