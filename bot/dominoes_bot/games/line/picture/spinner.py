"""Finds room for the four arms of a spinner, which stands upright at the origin."""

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

HEADINGS = {End.LEFT: WEST, End.RIGHT: EAST, End.TOP: NORTH, End.BOTTOM: SOUTH}
SPINNER = crosswise(0, EAST)

_PITCH = 3  # between rows: a double on each, and a gap


class Room(NamedTuple):
    """How far the felt reaches from the spinner. Areas on it are bit masks, eight bits a tile."""

    across: float
    down: float

    def reach(self, heading: complex) -> float:
        return self.across if heading.real else self.down

    def cover(self, spot: Spot) -> tuple[int, int]:
        """The area of a spot, without and with a margin; nothing if it leaves the felt."""
        middle, span = spot.inner + spot.outer, spot.inner - spot.outer  # doubled, as the bits are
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


def fit_arms(arms: Mapping[End, tuple[bool, ...]], room: Room) -> dict[End, list[Spot]] | None:
    """Spots for each arm's tiles (True for a double) and then its badge; None if they don't fit.

    Routes are tried in a fixed order, so an arm keeps its route until that runs out of room.
    """
    traced: dict[tuple[End, int], _Arm | None] = {}

    def options(end: End) -> Iterator[_Arm]:
        for choice, route in enumerate(_routes(end, room)):
            if (end, choice) not in traced:
                traced[end, choice] = _trace(arms[end], route, room)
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


def _trace(doubles: tuple[bool, ...], route: Route, room: Room) -> _Arm | None:
    heading = route[0].heading
    start = 0 if heading.real else heading / 2
    spots: list[Spot] = []
    areas = [0, 0, room.cover(SPINNER)[0]]  # of all the tiles so far, after each one
    halo = 0
    for spot in snake(start, False, (*doubles, False), route):
        if len(spots) == len(doubles):
            spot = Spot(spot.inner, spot.inner)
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


@lru_cache(maxsize=64)
def _routes(end: End, room: Room) -> tuple[Route, ...]:
    out = HEADINGS[end]

    def to(heading: complex, line: float) -> Leg:
        return Leg(heading, line, line + 0.5)

    def edge(heading: complex, inset: float = 0) -> Leg:
        reach = room.reach(heading) - inset
        return Leg(heading, reach - 3, reach - 0.5)

    def ways(side: complex) -> tuple[Route, ...]:
        home = Leg(-out, -5, -2.5)  # short of the arms to either side
        # Round the table; curled up in one corner; back and forth in that corner; back and forth
        # across the whole table; and round the table after an early turn.
        rim = edge(out), edge(side), edge(-out), edge(-side), edge(out), edge(side)
        coil = edge(out), edge(side), home, to(-side, -2.5), edge(out)
        rows = edge(out), to(side, _PITCH), home, to(side, 2 * _PITCH), edge(out), edge(side)
        sweep = (
            *(to(out, 2.5), edge(side), to(out, 2 + _PITCH), edge(-side)),
            *(to(out, 2 + 2 * _PITCH), edge(side), edge(out)),
        )
        early = to(out, 4), edge(side), edge(out), edge(-side), edge(-out), edge(side)
        return rim, coil, rows, sweep, early

    first = {End.LEFT: NORTH, End.RIGHT: SOUTH, End.TOP: EAST, End.BOTTOM: WEST}[end]
    return (*ways(first), *ways(-first))


@lru_cache(maxsize=64)
def _blocks(width: int, height: int, stride: int) -> tuple[int, int]:
    """A rectangle of bits, and the same one bit larger all round."""

    def block(width: int, height: int) -> int:
        return sum(((1 << width) - 1) << (row * stride) for row in range(height))

    return block(width, height) << (stride + 1), block(width + 2, height + 2)
