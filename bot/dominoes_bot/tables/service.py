"""The owner of every live table. Each change goes: lock, decide, commit, unlock, then show."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, Concatenate, ParamSpec
from weakref import WeakValueDictionary

from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import DEFAULT_LEVEL, Ending, Pause, Stage, Table
from dominoes_bot.store import Store, StoreError, players
from dominoes_bot.store import tables as stored
from dominoes_bot.tables import clocks, limits, play, seating
from dominoes_bot.tables.refusals import Refused, Why
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Step = Callable[Concatenate[Table, float, P], Table]

COMPUTER_WAIT = 0.7  # how long a click's answer waits to include the computer's reply
RETRY = 10  # seconds before a commit that nobody is waiting on is tried again


@dataclass(slots=True)
class _Live:
    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    computers: asyncio.Task[object] | None = None


class Tables:
    def __init__(
        self, store: Store, tasks: Tasks, now: Callable[[], float], show: Callable[[Table], None]
    ) -> None:
        self._store = store
        self._tasks = tasks
        self._now = now
        self._show = show
        self._live: dict[int, _Live] = {}
        self.workers = Workers()
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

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

    async def load(self, shards: Shards) -> None:
        """Take up the tables that were in use, with their clocks stopped until `resume`."""
        now = self._now()
        for table in await self._store.read(stored.in_use, shards):
            paused = clocks.pause(clocks.restarted(table, now), now, Pause.OFFLINE)
            self._live[table.id] = _Live(paused)

    def opening(self, key: int) -> asyncio.Lock:
        """To hold from looking for a table to opening one, so that a double tap opens only one."""
        return self._opening.setdefault(key, asyncio.Lock())

    async def hold(self, draft: Table) -> Table:
        """Store a draft, for `announce` to open later."""
        return await self._add(draft)

    async def open(self, draft: Table) -> Table:
        table = seating.announce(draft, self._now())
        await self._store.read(limits.check_opening, table)
        return await self._add(table)

    async def announce(self, draft: Table) -> Table:
        await self._store.read(limits.check_opening, seating.announce(draft, self._now()))
        return await self.change(draft.id, seating.announce)

    async def change(self, table_id: int, step: Step[P], *a: P.args, **k: P.kwargs) -> Table:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        live = self._live.get(table_id)
        if live is None:
            raise Refused(Why.OVER)
        await self._commit(live, lambda table, now: step(table, now, *a, **k))
        self._carry_on(live)
        if live.computers:
            await asyncio.wait([live.computers], timeout=COMPUTER_WAIT)
        return live.table

    async def close(self, table_id: int, ending: Ending) -> Table:
        return await self.change(table_id, lambda table, _: table.closed(ending))

    async def forget(self, user_id: int) -> bool:
        """Take a person from every table and erase them. False if another process seats them."""
        own = [table.id for table in self if table.seat_of(user_id) is not None]
        for table_id in own:
            with suppress(Refused):
                await self.change(table_id, seating.walk_away, user_id)
        # Tables that play on must not write the name back, so they wait until it is gone.
        async with AsyncExitStack() as locks:
            staying = [live for table_id in own if (live := self._live.get(table_id))]
            for live in staying:
                await locks.enter_async_context(live.lock)
            if not await self._store.write(players.erase, user_id, own):
                return False
            for live in staying:
                self._adjust(live, seating.without_name(live.table, user_id))
        return True

    def pause(self, table_id: int, why: Pause) -> None:
        if (live := self._live.get(table_id)) and why not in live.table.pauses:
            self._adjust(live, clocks.pause(live.table, self._now(), why))

    def resume(self, table_id: int, why: Pause) -> None:
        if (live := self._live.get(table_id)) and why in live.table.pauses:
            self._adjust(live, clocks.resume(live.table, self._now(), why))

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
        """Store a new table. The caller shows it, since it knows best where."""
        table = await self._store.write(stored.insert, table)
        if not self._tasks.timed:
            table = clocks.pause(table, self._now(), Pause.NO_TIMERS)
        live = self._live[table.id] = _Live(table)
        self._set_going(live)
        if live.computers:
            await asyncio.wait([live.computers], timeout=COMPUTER_WAIT)
        return live.table

    async def _commit(self, live: _Live, step: Callable[[Table, float], Table]) -> None:
        async with live.lock:
            before = live.table
            if before.over:
                raise Refused(Why.OVER)
            after = step(before, self._now())
            if after is before:
                return
            try:
                after = replace(after, version=before.version + 1)
                after = await self._store.write(stored.update, before, after)
            except StoreError:
                # Nobody could have moved, so nobody's time has run.
                live.table = replace(live.table, turn_started=self._now())
                raise
            if (meanwhile := live.table) is not before:
                after = replace(
                    after,
                    version=meanwhile.version + 1,
                    posts=meanwhile.posts,
                    pauses=meanwhile.pauses,
                    paused_at=meanwhile.paused_at,
                    turn_started=max(after.turn_started, meanwhile.turn_started),
                )
            live.table = after

    def _adjust(self, live: _Live, table: Table) -> None:
        """Make a change that needs no commit, such as to the clocks."""
        # A reconnection is over in a moment, and not worth redrawing every table for.
        blink = table.pauses | live.table.pauses == {Pause.OFFLINE} and (
            self._now() - table.paused_at < RETRY
        )
        live.table = table if blink else replace(table, version=table.version + 1)
        self._carry_on(live)

    def _carry_on(self, live: _Live) -> None:
        self._set_going(live)
        if not live.computers:
            self._show(live.table)

    def _set_going(self, live: _Live) -> None:
        table = live.table
        if table.over:
            self._tasks.cancel(table.id)
            return
        self._set_alarm(live, clocks.next_alarm(table) - self._now())
        if table.computer_to_act is not None and not live.computers:
            live.computers = self._tasks.spawn(self._play_computers(live))

    def _set_alarm(self, live: _Live, delay: float) -> None:
        self._tasks.later(live.table.id, delay, partial(self._ring, live))

    async def _ring(self, live: _Live) -> None:
        # A timer may fire a hair early by the wall clock.
        if await self._unasked(live, lambda table, now: clocks.ring(table, now + 0.01)):
            self._carry_on(live)

    async def _play_computers(self, live: _Live) -> None:
        try:
            while (seat := live.table.computer_to_act) is not None:
                asked = live.table
                chosen = await self._choose(asked, seat)
                if not await self._unasked(live, partial(_computer_move, asked, seat, chosen)):
                    break
            else:
                self._set_going(live)
        finally:
            live.computers = None
            self._show(live.table)

    async def _choose(self, table: Table, seat: int) -> Any:
        kind, view = table.setup.kind, table.game.view(seat)
        level = table.seats[seat].level or DEFAULT_LEVEL
        if level not in kind.searching or len(table.game.moves(seat)) == 1:
            return kind.choose(view, DEFAULT_LEVEL if level in kind.searching else level, play.rng)
        return await self.workers.think(
            partial(kind.choose, view, level, Random()),
            partial(kind.choose, view, DEFAULT_LEVEL, play.rng),
        )

    async def _unasked(self, live: _Live, step: Callable[[Table, float], Table]) -> bool:
        """Commit a step that no person is waiting on; if that fails, try again soon."""
        try:
            await self._commit(live, step)
        except Refused:
            return False
        except StoreError as error:
            logger.warning("%s", error)
            self._set_alarm(live, RETRY)
            return False
        return True


def _computer_move(asked: Table, seat: int, chosen: Any, table: Table, now: float) -> Table:
    """The computer's move, unless the table changed while it thought."""
    same = table.state is asked.state and table.computer_to_act == seat
    return play.move(table, now, seat, chosen) if same else table
