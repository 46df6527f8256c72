"""Turning searches into tables. Only the process with shard 0 does, since every DM arrives there.

It keeps nothing in memory. Each look reads all the searches, so after a kill it just looks again.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from random import SystemRandom

from dominoes_bot.chat.feature import Parts
from dominoes_bot.features.online import pairing
from dominoes_bot.features.online.cards import Cards
from dominoes_bot.features.online.model import LIVE_CLOCK, SLOW_CLOCK, Computers, End, Search
from dominoes_bot.features.online.store import Searches
from dominoes_bot.games import RANKED
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.seat import Seat
from dominoes_bot.model.table import Setup, Stage, Table, Times
from dominoes_bot.model.venue import ONLINE, ONLINE_CLUB
from dominoes_bot.store import if_possible
from dominoes_bot.tables import seating
from dominoes_bot.tables.live import EARLY, RETRY
from dominoes_bot.tables.refusals import Refused

POLL = 1  # seconds between looks, where other processes may write searches
SEATS = {key: kind.players[0] for key, kind in RANKED.items()}


class Matchmaker:
    def __init__(self, parts: Parts, searches: Searches, cards: Cards) -> None:
        self._parts = parts
        self._searches = searches
        self._cards = cards
        self._is_looking = False
        self._look_again = False

    def look_soon(self, delay: float = 0) -> None:
        tasks = self._parts.tasks
        if not self._parts.shards.is_first:
            return
        if delay:
            tasks.later((self, "soon"), delay, self._look_until_done)
        else:
            tasks.spawn(self._look_until_done())

    async def _look_until_done(self) -> None:
        self._look_again = True
        if self._is_looking:
            return
        self._is_looking = True
        try:
            while self._look_again and not self._parts.tasks.stopping:
                self._look_again = False
                next_look = self._parts.now() + RETRY
                with if_possible():
                    next_look = await self._look()
                self._set_alarm(next_look)
        finally:
            self._is_looking = False

    def _set_alarm(self, next_look: float) -> None:
        shards = self._parts.shards
        wait = next_look - self._parts.now()
        if len(shards.ids) < shards.count:
            wait = min(wait, POLL)
        if wait == inf:
            self._parts.tasks.cancel(self)
        else:
            self._parts.tasks.later(self, wait, self._look_until_done)

    async def _look(self) -> float:
        """Do all that is due, and say when more will be."""
        now = self._parts.now() + EARLY
        searches = await self._searches.all()
        await self._tidy([each for each in searches if each.ending])
        free = await self._less_those_who_must_stop(
            [each for each in searches if each.is_free], now
        )
        if not free:
            return inf
        groups = await asyncio.to_thread(pairing.groups, free, SEATS, now)
        for group in groups:
            await self._parts.wait_for_room()
            if self._parts.tasks.stopping:
                return inf
            try:
                await self._parts.tables.open_unasked(_table_for(group, self._parts.now()))
            except Refused:  # one of them has just stopped or changed their search
                self.look_soon(POLL)
        seated = {search.user_id for group in groups for search in group.searches}
        left = [each for each in free if each.user_id not in seated]
        await self._offer_computers(left, now)
        return min((due for each in left for due in _moments(each) if due > now), default=inf)

    async def _tidy(self, ended: Sequence[Search]) -> None:
        if ended:
            await self._searches.drop_ended([each.user_id for each in ended])
        for search in ended:
            self._parts.tasks.spawn(self._cards.close(search))

    async def _less_those_who_must_stop(self, free: list[Search], now: float) -> list[Search]:
        if not free:
            return []
        barred = set(await self._parts.store.sanctions.barred(ONLINE_CLUB))
        stopping = {
            End.SHUT_OUT: {each.user_id for each in free} & barred,
            End.NOBODY_CAME: {each.user_id for each in free if each.lapses_at <= now},
        }
        for ending, user_ids in stopping.items():
            if user_ids:
                await self._searches.change(user_ids, ending=ending)
                self._look_again = True  # to close their cards
                free = [each for each in free if each.user_id not in user_ids]
        return free

    async def _offer_computers(self, waiting: Sequence[Search], now: float) -> None:
        due = [each for each in waiting if not each.computers and each.computers_offered_at <= now]
        if due:
            await self._searches.change([each.user_id for each in due], computers=Computers.OFFERED)
        for search in due:
            offered = replace(search, computers=Computers.OFFERED)
            self._parts.tasks.spawn(self._cards.update(offered))


def _moments(search: Search) -> Iterator[float]:
    """List the times at which something changes for a search."""
    for waited in range(0, pairing.ANYONE_AFTER + 1, pairing.WIDENS_EVERY):
        yield search.since + waited
    yield search.computers_offered_at
    yield search.lapses_at


def _table_for(group: pairing.Group, now: float) -> Table:
    """Seats are drawn, so that friends who search together cannot count on being partners."""
    kind = RANKED[group.game]
    first = group.searches[0]
    is_full = len(group.searches) == SEATS[group.game]
    seats = []
    for search in group.searches:
        has_agreed = is_full or search.computers is Computers.WANTED
        must_be_here = first.is_live and len(group.searches) > 1
        seats.append(Seat(search.person, ready=has_agreed and not must_be_here))
    seats += [Seat(level=DEFAULT_LEVEL)] * (SEATS[group.game] - len(seats))
    SystemRandom().shuffle(seats)
    setup = Setup(kind, kind.standard, LIVE_CLOCK if first.is_live else SLOW_CLOCK)
    host = next(number for number, seat in enumerate(seats) if seat.person)
    draft = Table(ONLINE, setup, tuple(seats), Stage.DRAFT, Times.beginning(now), host=host)
    return seating.announce(draft, now)
