"""Lays an arm of tiles along a route, corner by corner.

Lengths are in halves of a tile, so a tile is 2 by 1. As in a picture, y grows downward.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

# A point or a direction is a complex number, x + yj: multiplying by 1j is a quarter turn.
EAST, SOUTH, WEST, NORTH = 1 + 0j, 1j, -1 + 0j, -1j


class Leg(NamedTuple):
    """A straight stretch. It turns once it has come `near` along its heading, and by `far`."""

    heading: complex
    near: float
    far: float
    spare: float = 0  # kept free, so that a double never has to turn the corner
    relative: bool = False  # measured from where the leg begins


Route = tuple[Leg, ...]


class Spot(NamedTuple):
    """The middles of a tile's halves; `inner` is the one against the tile before."""

    inner: complex
    outer: complex


def along(point: complex, heading: complex) -> float:
    return (point / heading).real


def crosswise(middle: complex, heading: complex) -> Spot:
    return Spot(middle - heading * 0.5j, middle + heading * 0.5j)


def snake(start: complex, on_double: bool, doubles: Iterable[bool], route: Route) -> Iterator[Spot]:
    """A spot for each tile, going on from the half (or the middle of the double) at `start`.

    A spot depends only on the tiles before it, so a growing arm never moves.
    """
    tip, legs = start, list(route)
    for double in doubles:
        heading, near, far, spare, _ = legs[0]
        come = along(tip, heading)
        room = far - come
        if len(legs) == 1 or (room >= 1 if double else come < near and room >= 2 + spare):
            inner = tip + heading
        else:
            del legs[0]
            if legs[0].relative:
                begin = along(tip, legs[0].heading)
                legs[0] = Leg(legs[0].heading, begin + legs[0].near, begin + legs[0].far)
            if not double and come < near:
                inner = tip + heading  # the tile itself makes the corner
            else:
                inner = tip + legs[0].heading * (1.5 if on_double else 1)
            heading = legs[0].heading
        tip, on_double = (inner if double else inner + heading), double
        yield crosswise(tip, heading) if double else Spot(inner, tip)
