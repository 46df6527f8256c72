"""Finds whether a run of tiles can be cleared, and how.

Adding a tile never spoils a removal, so the row and the stock are solved as one run. Say that one
tile *meets* a later one if everything between them can go while they both stay. Either they are
neighbours already, or the last removal between them takes one tile that meets both, or three that
meet in a chain. The run is cleared when an empty place before it meets one after it.
"""

from collections.abc import Iterator
from itertools import pairwise

from dominoes_engine.pastimes.castle_rock.moves import Remove
from dominoes_engine.tiles import DOUBLE_SIX, Tiles

Run = list[frozenset[int]]  # the numbers of the tile at each place
Places = int  # a set of places, with bit `n` set for place `n`


def solve(tiles: Tiles) -> tuple[Remove, ...] | None:
    """Return the removals that clear these tiles, in order, or None if none do."""
    run: Run = [frozenset(), *map(frozenset, tiles), frozenset()]
    meets = _meetings(run)
    end = len(run) - 1
    if not _has(meets[0], end):
        return None
    # The solution names places in the whole run. A move names one in the row as it then stands.
    standing = list(range(1, end))
    removals = []
    for places in _clear(run, meets, 0, end):
        middle = places[len(places) // 2]
        removals.append(Remove(standing.index(middle), count=len(places)))
        standing = [place for place in standing if place not in places]
    return tuple(removals)


def _has(places: Places, place: int) -> bool:
    return places & (1 << place) != 0


def _meetings(run: Run) -> list[Places]:
    """Return, for each place, the later places that it meets. It works from right to left."""
    size = len(run)
    meets = [0] * size
    # A chain is tiles that share a number, of which each meets the next. For the chains that start
    # at each place, these hold what the last tile meets: for two tiles by number, and for three.
    past_two = [[0 for _number in DOUBLE_SIX.numbers] for _place in run]
    past_three = [0] * size
    for left in reversed(range(size - 1)):
        sharing_a_number = sum(1 << place for place in range(left, size) if run[left] & run[place])
        met = 1 << (left + 1)  # its neighbour
        for place in range(left + 1, size):
            if not _has(met, place):
                continue
            met |= meets[place] & sharing_a_number  # by removing that one tile
            met |= past_three[place]  # by removing three that start with it
            for number in run[left] & run[place]:
                past_two[left][number] |= meets[place]
                past_three[left] |= past_two[place][number]
        meets[left] = met
    return meets


def _clear(run: Run, meets: list[Places], left: int, right: int) -> Iterator[tuple[int, ...]]:
    """Yield the places of each removal, in order, that clear the way between two that meet."""
    if right == left + 1:
        return
    last = next(_last_removals(run, meets, left, right))
    for one, other in pairwise((left, *last, right)):
        yield from _clear(run, meets, one, other)
    yield last


def _last_removals(
    run: Run, meets: list[Places], left: int, right: int
) -> Iterator[tuple[int, ...]]:
    """Yield the places of each removal that could be the last one between two that meet."""

    def met_by(place: int) -> Iterator[int]:
        # The furthest comes first. It leaves most to do on the left, which the player can see.
        return (later for later in range(right - 1, place, -1) if _has(meets[place], later))

    for first in met_by(left):
        if run[left] & run[right] and _has(meets[first], right):
            yield (first,)
        for second in met_by(first):
            if shared := run[first] & run[second]:
                for third in met_by(second):
                    if shared & run[third] and _has(meets[third], right):
                        yield first, second, third
