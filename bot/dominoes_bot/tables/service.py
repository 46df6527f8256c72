"""The life of this process's tables.

A table opens, and changes one step at a time. While it is idle it sleeps, which is to leave
memory until it is touched or due. Once it is over and its watchers have shown that, it is put away.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from dominoes_bot.model.seat import Ending
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Pause, Stage, Table
from dominoes_bot.model.venue import ONLINE_CLUB
from dominoes_bot.store import if_possible
from dominoes_bot.tables import clocks, play, queue, rights, seating
from dominoes_bot.tables.live import RETRY, Live, Shared
from dominoes_bot.tables.refusals import Refused, game_over, no_record
from dominoes_bot.tables.rights import Caller
from dominoes_bot.tables.sleep import Sleeper, Waker
from dominoes_engine.shuffle import Shuffle

P = ParamSpec("P")
Step = Callable[Concatenate[Table, float, P], Table]  # takes a table and the time now


def new_secret() -> str:
    return token_hex(16)


class Tables:
    def __init__(self, shared: Shared, shards: Shards) -> None:
        self._shared = shared
        self._store = shared.store
        self._shards = shards
        self._live: dict[int, Live] = {}
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self.sleeper = Sleeper(shared, self._let_sleep)
        self.waker = Waker(shared, shards, self._live.get, partial(self.find, wake_if_over=True))

    def __iter__(self) -> Iterator[Table]:
        return iter([live.table for live in self._live.values()])

    def __len__(self) -> int:
        return len(self._live)

    def in_memory(self, table_id: int) -> Table | None:
        live = self._live.get(table_id)
        return live.table if live else None

    def live_for(self, table_id: int) -> Live | None:
        """Give what holds the table's lock, clocks and watchers, if the table is in memory."""
        return self._live.get(table_id)

    def live_with(self, user_id: int) -> list[Live]:
        return [live for live in self._live.values() if live.table.includes(user_id)]

    def one_at_a_time(self, *request: Hashable) -> asyncio.Lock:
        """Give a lock to hold from looking to acting, so that a double tap acts only once."""
        return self._locks.setdefault(request, asyncio.Lock())

    async def find(self, table_id: int, wake_if_over: bool = False) -> Table | None:
        """Give any table, and wake it if it is open and belongs to this process's shards."""
        async with self.one_at_a_time("find", table_id):
            if live := self._live.get(table_id):
                return live.table
            table = await self._store.tables.load(table_id)
            if table is None:
                return None
            table = await self._with_series(table)
            if table.over:
                table = await self._shared.with_afterword(table)
            if self._shards.serves(table.venue.club_id) and (wake_if_over or not table.over):
                table = clocks.woken(table, self._shared.now(), self._shared.lost())
                live = await self._keep_watched(table)
                self._shared.tasks.spawn(live.carry_on())
            return table

    async def wake(self, table_id: int) -> Live | None:
        """Bring an open table into memory, if it is not there."""
        if table_id not in self._live:
            await self.find(table_id)
        return self._live.get(table_id)

    async def find_for(self, caller: Caller, table_id: int) -> Table:
        """Give a table, and refuse to know of one that is not the caller's to see."""
        table = await self.find(table_id)
        if table is None or not rights.may_see(caller, table):
            raise no_record()
        return table

    async def peek(self, ids: Iterable[int]) -> list[Table]:
        """Give whichever of these tables are open, without waking any."""
        found = [self.in_memory(each) or await self._store.tables.load(each) for each in ids]
        return [table for table in found if table and not table.over]

    async def open_for(self, caller: Caller, only_here: bool = False) -> list[Table]:
        """List the caller's open tables, most recently active first."""
        ids = []
        for club_id in caller.venue.clubs_seen:
            channel_id = caller.venue.channel_id if only_here and club_id != ONLINE_CLUB else None
            ids += await self._store.open_tables.of(club_id, caller.user_id, channel_id)
        return await self.peek(ids)

    async def open_to(self, caller: Caller) -> list[Table]:
        """List the tables that have a free seat for the caller, in channels that they can see."""
        if caller.barred or not caller.in_server:
            return []
        tables = await self.peek(await self._store.open_tables.with_a_free_seat(caller.club_id))
        return [
            table
            for table in tables
            if caller.can_see(table.venue.channel_id) and not table.includes(caller.user_id)
        ]

    async def public_in(self, channel_id: int) -> list[Table]:
        """List the open tables that a channel can see, most recently active first."""
        tables = await self.peek(await self._store.open_tables.latest_in(channel_id))
        return [table for table in tables if table.stage is not Stage.DRAFT and not table.solitaire]

    async def add(self, table: Table) -> Table:
        """Store a table that someone has asked for. The handler then adds the watcher."""
        live = self._keep(await self._insert(table))
        await live.carry_on()
        return live.table

    async def open_unasked(self, table: Table) -> Table:
        """Open and show a table without a click, such as the one for whoever had next."""
        live = await self._keep_watched(await self._insert(table))
        await live.carry_on()
        return live.table

    async def assign_shuffle(self, table: Table) -> Table:
        """Give a table the secret that its deals follow from. A draft waits until it is announced.

        A feature may refuse the table, or bring its own shuffle. Otherwise this uses up any secret
        whose seal the host has been shown in advance.
        """
        table = table.with_times(lost=self._shared.lost())
        if table.stage is Stage.DRAFT:
            return table
        for listener in self._shared.listeners:
            table = await listener.opening(table)
        can_be_checked = table.kind.archive is not None  # against the match's record
        if table.shuffle or self._shared.dealer or not can_be_checked:
            return table
        host_id = None if table.called else table.seats[table.host].user_id
        pledged = await self._store.players.redeem_pledge(host_id) if host_id else None
        return replace(table, shuffle=Shuffle(pledged or new_secret()))

    async def change(self, table_id: int, step: Step[P], *a: P.args, **k: P.kwargs) -> Table:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        live = await self.wake(table_id)
        if live is None:
            raise game_over()
        await live.change(lambda table, now: step(table, now, *a, **k))
        return live.table

    async def change_for(
        self, caller: Caller, table_id: int, step: Step[P], *a: P.args, **k: P.kwargs
    ) -> Table:
        """Take a step for a click, and keep the click's id to mix into the next shuffle."""

        def clicked(table: Table, now: float) -> Table:
            after = step(table, now, *a, **k)
            return after if after is table else replace(after, click=caller.click_id)

        return await self.change(table_id, clicked)

    async def close_if_open(self, table_id: int, ending: Ending) -> None:
        with suppress(Refused):
            await self.change(table_id, lambda table, now: table.closed(ending))

    async def channel_gone(self, table_id: int) -> None:
        await self.close_if_open(table_id, Ending.CHANNEL_GONE)

    async def sum_up_series_again(self, club_id: int) -> None:
        """Bring the tallies and runs of a club's tables up to date with a void."""
        for live in list(self._live.values()):
            if live.table.venue.club_id == club_id and live.table.rematch_of:
                async with live.lock:
                    series = await self._store.history.series_before(live.table)
                    if series != live.table.series:
                        live.adjust(replace(live.table, series=series), visible=True)

    async def _with_series(self, table: Table) -> Table:
        return replace(table, series=await self._store.history.series_before(table))

    async def _insert(self, table: Table) -> Table:
        table = await self.assign_shuffle(table)
        table = play.deal_if_due(table, self._shared.now(), self._shared.dealer)
        table = await self._shared.with_holidays(table)
        table = await self._store.tables.insert(await self._with_series(table))
        if self._shared.tasks.timed:
            return table
        return clocks.pause(table, self._shared.now(), Pause.NO_TIMERS)

    def _keep(self, table: Table) -> Live:
        live = Live(self._shared, table, self._on_quiet)
        self._live[table.id] = live
        return live

    async def _keep_watched(self, table: Table) -> Live:
        watchers = [] if table.stage is Stage.DRAFT else await self._shared.watchers_for(table)
        live = self._keep(table)
        live.watchers = watchers
        return live

    def _on_quiet(self, live: Live) -> None:
        """A watcher has caught up, so the table may now sleep or be put away."""
        table = live.table
        if self._live.get(table.id) is not live:
            return
        if not table.over:
            self.sleeper.consider(live)
        elif all(watcher.has_shown_end() for watcher in live.watchers):
            self._release(live)
            self._shared.tasks.spawn(self._put_away(table))

    def _let_sleep(self, live: Live, due: float) -> None:
        self._release(live)
        self.waker.expect(due)

    def _release(self, live: Live) -> None:
        for watcher in live.watchers:
            watcher.close()
        live.watchers = []
        del self._live[live.table.id]
        self._shared.tasks.cancel(live)
        self.sleeper.forget(live)

    async def _put_away(self, table: Table) -> None:
        """Tell the features that a table has ended, and open the one that follows it.

        The store is told last, so that whatever a crash cuts short is done at the next start.
        """
        with if_possible():
            for listener in self._shared.listeners:
                await listener.table_ended(table)
            await self._call_next(table)
            await self._store.tables.put_away(table.id)
            return
        self._shared.tasks.later(("put away", table.id), RETRY, partial(self._put_away, table))

    async def _call_next(self, table: Table) -> None:
        """Open the table at which the winners stay on against the queue."""
        now = self._shared.now()
        club_id = table.venue.club_id
        following = queue.following(table, now)
        if following is None:
            return
        async with self.one_at_a_time("rematch", table.id):
            if await self._store.history.has_rematch(table.id):
                return
            for user_id in await self._store.sanctions.barred_among(club_id, following.user_ids):
                if not following.over:
                    following = seating.walk_away(following, now, user_id)
            if not following.over:
                await self.open_unasked(following)
