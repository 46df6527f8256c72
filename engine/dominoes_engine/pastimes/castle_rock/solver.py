"""Whether a run of tiles can be cleared, and how.

Adding a tile never spoils a removal, so the row and the stock are solved as one run. Say that one
tile *meets* a later one if everything between them can go while they both stay. Either they are
neighbours already, or the last removal between them takes one tile that meets both, or three that
meet in a chain. The run is cleared when a blank before it meets a blank after it.
"""

from collections.abc import Iterator

from dominoes_engine.pastimes.castle_rock.moves import Remove
from dominoes_engine.tiles import Tiles

Run = list[frozenset[int]]  # the numbers at each place


def solve(tiles: Tiles) -> tuple[Remove, ...] | None:
    """The removals that clear these tiles, in order, or None if none do."""
    run: Run = [frozenset(), *map(frozenset, tiles), frozenset()]
    meets, end = _meetings(run), len(run) - 1
    if not meets[0] >> end:
        return None
    standing, line = list(range(1, end)), []
    for places in _clear(run, meets, 0, end):
        line.append(Remove(standing.index(places[len(places) // 2]), len(places)))
        standing = [place for place in standing if place not in places]
    return tuple(line)


def _meetings(run: Run) -> list[int]:
    """For each place, the later places that it meets, as bits."""
    size = len(run)
    meets = [0] * size
    # What is met beyond a chain of two or three that starts at a place and shares a number.
    past_two = [[0] * 7 for _ in run]
    past_three = [0] * size
    for left in reversed(range(size - 1)):
        sharing = sum(1 << place for place in range(left, size) if run[left] & run[place])
        met = 1 << left + 1
        for place in range(left + 1, size):
            if met >> place & 1:
                met |= meets[place] & sharing | past_three[place]
                for number in run[left] & run[place]:
                    past_two[left][number] |= meets[place]
                    past_three[left] |= past_two[place][number]
        meets[left] = met
    return meets


def _clear(run: Run, meets: list[int], left: int, right: int) -> Iterator[tuple[int, ...]]:
    """The places to remove, a removal at a time, between two places that meet."""
    if right > left + 1:
        last = next(_last_removals(run, meets, left, right))
        for one, other in zip((left, *last), (*last, right), strict=True):
            yield from _clear(run, meets, one, other)
        yield last


def _last_removals(run: Run, meets: list[int], left: int, right: int) -> Iterator[tuple[int, ...]]:
    def met_by(place: int) -> Iterator[int]:
        # Furthest first: it leaves the most to do on the left, where the player can already see.
        return (later for later in range(right - 1, place, -1) if meets[place] >> later & 1)

    for first in met_by(left):
        if run[left] & run[right] and meets[first] >> right & 1:
            yield (first,)
        for second in met_by(first):
            if shared := run[first] & run[second]:
                for third in met_by(second):
                    if shared & run[third] and meets[third] >> right & 1:
                        yield first, second, third
