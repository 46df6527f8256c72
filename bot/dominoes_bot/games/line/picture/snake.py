"""Lays an arm, the run of tiles that leads to one open end, along a route, corner by corner.

Lengths are in halves of a tile, so a tile is 2 by 1. As in a picture, y grows downward.
A point or a heading is a complex number, x + yj, so multiplying by 1j is a quarter turn.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

EAST = 1 + 0j
SOUTH = 1j
WEST = -1 + 0j
NORTH = -1j


class Leg(NamedTuple):
    """A straight stretch of a route. Its distances are along its heading, from the origin."""

    heading: complex
    near: float  # the arm turns at the first tile that starts at least this far along
    far: float  # and no tile's middle goes beyond this
    spare: float = 0  # room that a plain tile leaves, so that a double never has to turn a corner
    relative: bool = False  # the distances are from wherever the leg begins

    def starting_at(self, point: complex) -> "Leg":
        """Return the leg with its distances from the origin, if it begins at that point."""
        if not self.relative:
            return self
        start = along(point, self.heading)
        return Leg(self.heading, start + self.near, start + self.far)


Route = tuple[Leg, ...]


class Spot(NamedTuple):
    """Where a tile lies: the middles of its halves. `inner` is the one against the tile before."""

    inner: complex
    outer: complex


def along(point: complex, heading: complex) -> float:
    """Return how far a point lies from the origin in that direction."""
    return (point / heading).real


def crosswise(middle: complex, heading: complex) -> Spot:
    """Return the spot of a double, which lies across the way that its arm is heading."""
    return Spot(middle - heading * 0.5j, middle + heading * 0.5j)


def snake(start: complex, on_double: bool, doubles: Iterable[bool], route: Route) -> Iterator[Spot]:
    """Yield a spot for each tile of an arm, given which of its tiles are doubles.

    The arm goes on from the half at `start`, or with `on_double` from the middle of a double.
    A spot depends only on the tiles before it, so a growing arm never moves.
    """
    tip = start
    leg, *later_legs = route
    for is_double in doubles:
        distance = along(tip, leg.heading)
        is_short_of_turn = distance < leg.near
        room = leg.far - distance
        fits = room >= 1 if is_double else is_short_of_turn and room >= 2 + leg.spare
        if fits or not later_legs:
            inner = tip + leg.heading
        else:
            straight_on = tip + leg.heading
            leg = later_legs.pop(0).starting_at(tip)
            if is_short_of_turn and not is_double:
                inner = straight_on  # the tile itself makes the corner
            else:
                inner = tip + leg.heading * (1.5 if on_double else 1)
        if is_double:
            tip = inner
            yield crosswise(tip, leg.heading)
        else:
            tip = inner + leg.heading
            yield Spot(inner, tip)
        on_double = is_double
