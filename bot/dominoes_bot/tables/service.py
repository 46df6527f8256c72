"""Every live table of this process: opening, finding, changing and letting go of them."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import AsyncExitStack, suppress
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Ending, Pause, Person, Stage, Table
from dominoes_bot.store import if_possible
from dominoes_bot.tables import clocks, limits, play, seating
from dominoes_bot.tables.live import Live, Shared
from dominoes_bot.tables.refusals import Refused, game_over

SCRUB_AGAIN = 60

P = ParamSpec("P")
Step = Callable[Concatenate[Table, float, P], Table]


class Tables:
    def __init__(self, shared: Shared, shards: Shards) -> None:
        self._shared = shared
        self._store = shared.store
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
        return self.live(table_id) or await self._store.tables.load(table_id)

    def in_channel(self, channel_id: int, user_id: int | None = None) -> list[Table]:
        """The channel's open tables, or one person's, most recently active first."""
        found = [
            table
            for table in self
            if table.venue.channel_id == channel_id
            and table.stage is not Stage.DRAFT
            and not table.over
            and (user_id is None or table.seats_still(user_id))
        ]
        return sorted(found, key=lambda table: (table.touched, table.id), reverse=True)

    def of(self, club_id: int, user_id: int) -> list[Table]:
        """The person's open tables in a club: those that wait for them first, then the newest."""

        def urgency(table: Table) -> tuple[bool, float]:
            return table.seat_of(
                user_id
            ) in table.waiting_for or user_id in table.guests, table.touched

        own = (t for t in self if t.venue.club_id == club_id and t.seats_still(user_id))
        return sorted((t for t in own if not t.over and t.stage is not Stage.DRAFT), key=urgency)[
            ::-1
        ]

    async def load(self) -> None:
        """Take up the tables that were in use, with their clocks stopped until `resume`."""
        now = self._shared.now()
        for table in await self._store.tables.in_use(self._shards):
            paused = clocks.pause(clocks.restarted(table, now), now, Pause.OFFLINE)
            self._live[table.id] = Live(self._shared, paused)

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
        table = seating.announce(draft, self._shared.now())
        await limits.check_opening(self._store.players, table)
        return await self._add(table)

    async def announce(self, draft: Table) -> Table:
        await limits.check_opening(self._store.players, seating.announce(draft, self._shared.now()))
        return await self.change(draft.id, seating.announce)

    async def change(self, table_id: int, step: Step[P], *a: P.args, **k: P.kwargs) -> Table:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        live = self._live.get(table_id)
        if live is None:
            raise game_over()
        await live.change(lambda table, now: step(table, now, *a, **k))
        return live.table

    async def close_if_open(self, table_id: int, ending: Ending) -> None:
        with suppress(Refused):
            await self.change(table_id, lambda table, now: table.closed(ending))

    async def forget(self, user_id: int) -> bool:
        """Take a person from every table and erase them. False if another process seats them."""
        if not all(map(self._shards.serves, await self._store.players.playing_in(user_id))):
            return False
        own = [live for live in self._live.values() if live.table.seat_of(user_id) is not None]
        for live in own:
            with suppress(Refused):
                await live.change(lambda table, now: seating.walk_away(table, now, user_id))
        # Tables that play on must not write the name back, so they wait until it is gone.
        async with AsyncExitStack() as locks:
            for live in own:
                await locks.enter_async_context(live.lock)
            await self._store.players.erase(user_id)
            for live in own:
                live.adjust(seating.renamed(live.table, user_id, Person(None, None)), visible=True)
        await self.scrub()
        return True

    async def scrub(self) -> None:
        """Clear what was erased from the database's log, as soon as no reader holds that."""
        self._shared.tasks.later(self, SCRUB_AGAIN, self.scrub)
        with if_possible():
            if await self._store.database.empty_log():
                self._shared.tasks.cancel(self)

    async def rename(self, club_id: int, user_id: int, person: Person) -> None:
        await self._store.players.rename(club_id, person)
        for live in list(self._live.values()):
            if live.table.venue.club_id == club_id and live.table.seat_of(user_id) is not None:
                async with live.lock:
                    live.adjust(seating.renamed(live.table, user_id, person), visible=True)

    def pause(self, table_id: int, why: Pause, since: float | None = None) -> None:
        if live := self._live.get(table_id):
            live.pause(why, since or self._shared.now())

    def resume(self, table_id: int, why: Pause) -> None:
        if live := self._live.get(table_id):
            live.resume(why)

    async def put_away(self, table_id: int) -> None:
        """Let go of a table that is over, once that has been shown."""
        if self._live.pop(table_id, None):
            with if_possible():
                await self._store.tables.put_away(table_id)

    async def _add(self, table: Table) -> Table:
        table = play.deal_if_due(table, self._shared.now(), self._shared.dealer)
        table = await self._store.tables.insert(table)
        if not self._shared.tasks.timed:
            table = clocks.pause(table, self._shared.now(), Pause.NO_TIMERS)
        live = self._live[table.id] = Live(self._shared, table)
        await live.carry_on()
        return live.table
