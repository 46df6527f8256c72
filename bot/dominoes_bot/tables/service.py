"""Every live table of this process: opening, finding, changing and letting go of them."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Ending, Pause, Stage, Table
from dominoes_bot.store import StoreError, players
from dominoes_bot.store import tables as stored
from dominoes_bot.tables import clocks, limits, seating
from dominoes_bot.tables.live import House, Live
from dominoes_bot.tables.refusals import Refused, Why

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Step = Callable[Concatenate[Table, float, P], Table]


class Tables:
    def __init__(self, house: House, shards: Shards) -> None:
        self._house = house
        self._store = house.store
        self._shards = shards
        self._live: dict[int, Live] = {}
        self._once: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __iter__(self) -> Iterator[Table]:
        return iter([live.table for live in self._live.values()])

    def __len__(self) -> int:
        return len(self._live)

    def live(self, table_id: int) -> Table | None:
        live = self._live.get(table_id)
        return live.table if live else None

    async def find(self, table_id: int) -> Table | None:
        return self.live(table_id) or await self._store.read(stored.load, table_id)

    def in_channel(self, channel_id: int, user_id: int | None = None) -> list[Table]:
        """The channel's open tables, or one person's, most recently active first."""
        found = [
            table
            for table in self
            if table.place.channel_id == channel_id
            and table.stage is not Stage.DRAFT
            and not table.over
            and (user_id is None or table.seats_still(user_id))
        ]
        return sorted(found, key=lambda table: (table.touched, table.id), reverse=True)

    async def load(self) -> None:
        """Take up the tables that were in use, with their clocks stopped until `resume`."""
        now = self._house.now()
        for table in await self._store.read(stored.in_use, self._shards):
            paused = clocks.pause(clocks.restarted(table, now), now, Pause.OFFLINE)
            self._live[table.id] = Live(self._house, paused)

    def one_at_a_time(self, *request: Hashable) -> asyncio.Lock:
        """To hold from looking to acting, so that a double tap acts only once."""
        return self._once.setdefault(request, asyncio.Lock())

    async def hold(self, draft: Table) -> Table:
        """Store a draft for `announce` to open later, in place of any that its host had."""
        host_id = draft.seats[draft.host].user_id
        for table in self:
            if table.stage is Stage.DRAFT and table.seats[table.host].user_id == host_id:
                await self.close_if_open(table.id, Ending.WITHDRAWN)
        return await self._add(draft)

    async def open(self, draft: Table) -> Table:
        table = seating.announce(draft, self._house.now())
        await self._store.read(limits.check_opening, table)
        return await self._add(table)

    async def announce(self, draft: Table) -> Table:
        await self._store.read(limits.check_opening, seating.announce(draft, self._house.now()))
        return await self.change(draft.id, seating.announce)

    async def change(self, table_id: int, step: Step[P], *a: P.args, **k: P.kwargs) -> Table:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        live = self._live.get(table_id)
        if live is None:
            raise Refused(Why.OVER)
        await live.change(lambda table, now: step(table, now, *a, **k))
        return live.table

    async def close_if_open(self, table_id: int, ending: Ending) -> None:
        with suppress(Refused):
            await self.change(table_id, lambda table, _: table.closed(ending))

    async def forget(self, user_id: int) -> bool:
        """Take a person from every table and erase them. False if another process seats them."""
        if not all(map(self._shards.serves, await self._store.read(players.playing_in, user_id))):
            return False
        own = [live for live in self._live.values() if live.table.seat_of(user_id) is not None]
        for live in own:
            with suppress(Refused):
                await live.change(lambda table, now: seating.walk_away(table, now, user_id))
        # Tables that play on must not write the name back, so they wait until it is gone.
        async with AsyncExitStack() as locks:
            for live in own:
                await locks.enter_async_context(live.lock)
            await self._store.write(players.erase, user_id)
            for live in own:
                live.adjust(seating.without_name(live.table, user_id), visible=True)
        return True

    def pause(self, table_id: int, why: Pause, since: float | None = None) -> None:
        if live := self._live.get(table_id):
            live.pause(why, since or self._house.now())

    def resume(self, table_id: int, why: Pause) -> None:
        if live := self._live.get(table_id):
            live.resume(why)

    async def note_posts(self, table_id: int, **posted: int | None) -> None:
        """Remember which messages a table has up. Losing that to a full disk loses no move."""
        if live := self._live.get(table_id):
            live.table = replace(live.table, posts=replace(live.table.posts, **posted))
            await self._write_if_possible(stored.save_posts, table_id, live.table.posts)

    async def put_away(self, table_id: int) -> None:
        """Let go of a table that is over, once that has been shown."""
        if self._live.pop(table_id, None):
            await self._write_if_possible(stored.put_away, table_id)

    async def _write_if_possible(self, query: Callable[..., None], *args: object) -> None:
        try:
            await self._store.write(query, *args)
        except StoreError as error:
            logger.warning("%s", error)

    async def _add(self, table: Table) -> Table:
        table = await self._store.write(stored.insert, table)
        if not self._house.tasks.timed:
            table = clocks.pause(table, self._house.now(), Pause.NO_TIMERS)
        live = self._live[table.id] = Live(self._house, table)
        await live.carry_on()
        return live.table
