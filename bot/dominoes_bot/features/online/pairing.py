"""Who plays whom. Those who have waited longest are served first, from the nearest ratings."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from math import inf
from typing import NamedTuple

from dominoes_bot.features.online.model import Computers, Search, mark_of

FIRST_GAP = 100  # in rating
WIDENS_EVERY = 10  # seconds, by doubling
ANYONE_AFTER = 30  # seconds; with few players, meeting anyone beats meeting an equal


class Group(NamedTuple):
    game: str
    searches: list[Search]  # fewer than the game's seats if computers take the rest


def reach(waited: float) -> float:
    """Give the widest gap in rating that someone who has waited so long will take."""
    return inf if waited >= ANYONE_AFTER else FIRST_GAP * 2.0 ** (waited // WIDENS_EVERY)


def groups(searches: Sequence[Search], seats: Mapping[str, int], now: float) -> list[Group]:
    """Make as many tables as can be. `seats` gives the size of each game's table."""
    pools = _Pools(searches)
    longest_first = sorted(searches, key=lambda search: search.since)
    found = []
    for search in longest_first:
        for game in search.games:
            party = pools.around(search, game, seats[game], reach(now - search.since))
            if len(party) == seats[game]:
                found.append(pools.take(Group(game, party)))
    for search in longest_first:
        if search.computers is Computers.WANTED and not pools.has_gone(search):
            parties = (
                Group(game, pools.around(search, game, seats[game], inf, with_computers=True))
                for game in search.games
            )
            found.append(pools.take(max(parties, key=lambda party: len(party.searches))))
    return found


class _Pools:
    """Those who are waiting for each game at each pace, in order of rating."""

    def __init__(self, searches: Sequence[Search]) -> None:
        self._pools: dict[tuple[str, bool], list[Search]] = defaultdict(list)
        self._gone: set[int] = set()
        for search in sorted(searches, key=_order):
            for game in search.games:
                self._pools[game, search.is_live].append(search)

    def has_gone(self, search: Search) -> bool:
        return search.user_id in self._gone

    def around(
        self, first: Search, game: str, size: int, gap: float, with_computers: bool = False
    ) -> list[Search]:
        """Gather up to `size` people, who can all play each other, around the first."""
        if self.has_gone(first):
            return []
        party = [first]
        for other in _nearest_first(self._pools[game, first.is_live], first):
            if len(party) == size or abs(other.rating - first.rating) > gap:
                break
            is_willing = not (with_computers and other.computers is Computers.REFUSED)
            if is_willing and all(_may_meet(other, member) for member in party):
                party.append(other)
        return party

    def take(self, group: Group) -> Group:
        for search in group.searches:
            self._gone.add(search.user_id)
            for game in search.games:
                pool = self._pools[game, search.is_live]
                del pool[bisect_left(pool, _order(search), key=_order)]
        return group


def _order(search: Search) -> tuple[float, float, int]:
    return search.rating, search.since, search.user_id


def _nearest_first(pool: Sequence[Search], first: Search) -> Iterator[Search]:
    place = bisect_left(pool, _order(first), key=_order)
    below = (pool[index] for index in reversed(range(place)))
    above = (pool[index] for index in range(place + 1, len(pool)))
    return iter(merge(below, above, key=lambda other: abs(other.rating - first.rating)))


def _may_meet(one: Search, other: Search) -> bool:
    if not (one.avoids or other.avoids):
        return True
    return mark_of(other.user_id) not in one.avoids and mark_of(one.user_id) not in other.avoids
