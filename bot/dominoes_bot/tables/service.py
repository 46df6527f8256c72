"""The tables of this process: opening, finding, changing and letting go of them."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from dominoes_bot.model.posts import Rest
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Ending, Pause, Person, Table
from dominoes_bot.store import if_possible
from dominoes_bot.tables import clocks, limits, play, queue, seating
from dominoes_bot.tables.live import Live, Shared
from dominoes_bot.tables.refusals import Refused, game_over
from dominoes_bot.tables.shuffles import shuffle_for
from dominoes_bot.tables.waker import Waker

SCRUB_AGAIN = 60

P = ParamSpec("P")
Step = Callable[Concatenate[Table, float, P], Table]


class Tables:
    def __init__(self, shared: Shared, shards: Shards) -> None:
        self._shared = shared
        self._store = shared.store
        self._shards = shards
        self._live: dict[int, Live] = {}
        self.waker = Waker(shared, shards, self._live, partial(self.find, even_if_over=True))
        self._once: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __iter__(self) -> Iterator[Table]:
        return iter([live.table for live in self._live.values()])

    def __len__(self) -> int:
        return len(self._live)

    def live(self, table_id: int) -> Table | None:
        """If it is in memory."""
        live = self._live.get(table_id)
        return live.table if live else None

    def owner(self, table_id: int) -> Live | None:
        return self._live.get(table_id)

    async def find(self, table_id: int, even_if_over: bool = False) -> Table | None:
        """One that is in use comes into memory."""
        async with self.one_at_a_time("find", table_id):
            if live := self._live.get(table_id):
                return live.table
            table, shared = await self._store.tables.load(table_id), self._shared
            ours = table and self._shards.serves(table.venue.club_id)
            if table and ours and (even_if_over or not table.over):
                table = clocks.woken(table, shared.now(), shared.lost())
                await shared.woke(table)
                live = self._live[table_id] = Live(shared, table)
                shared.tasks.spawn(live.carry_on())
            return table

    async def look_at(self, ids: Iterable[int]) -> list[Table]:
        """Those that are open, without waking any."""
        found = [self.live(each) or await self._store.tables.load(each) for each in ids]
        return [table for table in found if table and not table.over]

    async def of(self, club_id: int, user_id: int, channel_id: int | None = None) -> list[Table]:
        """The person's open tables, most recently active first."""
        return await self.look_at(await self._store.open_tables.of(club_id, user_id, channel_id))

    def let_go(self, rest: Rest) -> None:
        """Leave a table to the database, now that its rest is stored."""
        self._shared.tasks.cancel(self._live.pop(rest.table.id))
        self.waker.expect(rest.due)

    def one_at_a_time(self, *request: Hashable) -> asyncio.Lock:
        """To hold from looking to acting, so that a double tap acts only once."""
        return self._once.setdefault(request, asyncio.Lock())

    async def hold(self, draft: Table) -> Table:
        """Store a draft for `announce` to open later, in place of any that its host had."""
        host_id = draft.seats[draft.host].user_id
        assert host_id
        for older in await self._store.open_tables.drafts_of(host_id):
            await self.close_if_open(older, Ending.WITHDRAWN)
        return await self._add(draft)

    async def open(self, draft: Table) -> Table:
        table = seating.announce(draft, self._shared.now())
        await limits.check_opening(self._store, table)
        return await self._add(table)

    async def announce(self, draft: Table, click: int) -> Table:
        announced = seating.announce(draft, self._shared.now())
        await limits.check_opening(self._store, announced)
        ready = partial(replace, click=click, shuffle=await shuffle_for(self._shared, announced))
        return await self.change(draft.id, lambda table, now: seating.announce(ready(table), now))

    async def change(self, table_id: int, step: Step[P], *a: P.args, **k: P.kwargs) -> Table:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        if (live := self._live.get(table_id) or await self._wake(table_id)) is None:
            raise game_over()
        await live.change(lambda table, now: step(table, now, *a, **k))
        return live.table

    async def close_if_open(self, table_id: int, ending: Ending) -> None:
        with suppress(Refused):
            await self.change(table_id, lambda table, now: table.closed(ending))

    async def forget(self, user_id: int, first: Callable[[int], Awaitable[None]]) -> bool:
        """Take a person from every table and erase them. False if another process seats them."""
        if not all(map(self._shards.serves, await self._store.players.playing_in(user_id))):
            return False
        await first(user_id)
        for table_id in await self._store.open_tables.seating(user_id):
            with suppress(Refused):
                await self.change(table_id, seating.walk_away, user_id)
        own = [live for live in self._live.values() if live.table.includes(user_id)]
        # Tables that play on must not write the name back, so they wait until it is gone.
        async with AsyncExitStack() as locks:
            for live in own:
                await locks.enter_async_context(live.lock)
            await self._store.players.erase(user_id)
            for live in own:
                live.adjust(seating.renamed(live.table, user_id, Person(None, None)), visible=True)
        await self._empty_log()
        self._shared.tasks.spawn(self.scrub())
        return True

    async def scrub(self) -> None:
        """Finish erasing, and clear it from the database's log as soon as no reader holds that."""
        async with self.one_at_a_time("scrub"):
            with if_possible():
                await self._store.servers.erase_condemned()
            await self._empty_log()

    async def _empty_log(self) -> None:
        self._shared.tasks.later(self, SCRUB_AGAIN, self.scrub)
        with if_possible():
            if await self._store.database.empty_log():
                self._shared.tasks.cancel(self)

    async def rename(self, club_id: int, user_id: int, person: Person) -> None:
        await self._store.players.rename(club_id, person)
        for live in list(self._live.values()):
            if live.table.venue.club_id == club_id and live.table.includes(user_id):
                async with live.lock:
                    live.adjust(seating.renamed(live.table, user_id, person), visible=True)

    def pause(self, table_id: int, why: Pause, ago: float = 0) -> None:
        if live := self._live.get(table_id):
            live.pause(why, ago)

    def resume(self, table_id: int, why: Pause) -> None:
        if live := self._live.get(table_id):
            live.resume(why)

    async def put_away(self, table_id: int) -> None:
        """Let go of a table that is over, once that has been shown."""
        if live := self._live.pop(table_id, None):
            # First, so that whatever a kill cuts short is done again at the next start.
            with if_possible():
                await self._follow(live.table)
                await self._store.tables.put_away(table_id)

    async def call(self, table: Table) -> Table:
        """Open a table that nobody asked for, and put its board up."""
        table = await self._store.tables.insert(await self._prepared(table))
        await self._shared.woke(table)
        return await self._set_going(table)

    async def _follow(self, table: Table) -> None:
        if table.ticket:
            self._shared.fixture_over(table.ticket.night)
        elif after := queue.following(table, self._shared.now()):
            async with self.one_at_a_time("rematch", table.id):
                if await self._store.history.has_rematch(table.id):
                    return
                for user_id in await self._store.moderation.barred(table.venue.club_id):
                    if after.includes(user_id) and not after.over:
                        after = seating.walk_away(after, after.opened, user_id)
                if not after.over:
                    await self.call(after)

    async def _wake(self, table_id: int) -> Live | None:
        await self.find(table_id)
        return self._live.get(table_id)

    async def _prepared(self, table: Table) -> Table:
        async with self.one_at_a_time("deal", table.kind.key, table.day or object()):
            shuffle = await shuffle_for(self._shared, table)
        return replace(table, shuffle=shuffle, lost=self._shared.lost())

    async def _add(self, table: Table) -> Table:
        table = await self._prepared(table)
        table = play.deal_if_due(table, self._shared.now(), self._shared.dealer)
        return await self._set_going(await self._store.tables.insert(table))

    async def _set_going(self, table: Table) -> Table:
        if not self._shared.tasks.timed:
            table = clocks.pause(table, self._shared.now(), Pause.NO_TIMERS)
        live = self._live[table.id] = Live(self._shared, table)
        await live.carry_on()
        return live.table
