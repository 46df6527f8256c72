"""The nights of this process. Each lives in the database, so any step can be taken again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, Protocol

from dominoes_bot.model.night import Fixture, Night
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Ending, Table
from dominoes_bot.nights import entries, fixtures, rounds
from dominoes_bot.store import Store, if_possible
from dominoes_bot.tables.live import RETRY
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.service import Tables
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import _

IDLE = 30 * 86400

P = ParamSpec("P")


class Hall(Protocol):
    """Where nights are held."""

    async def show(self, night_id: int) -> bool:
        """Whether its messages are now as current as they can be."""

    async def room_for(self, night: Night, fixture: Fixture) -> int:
        """The channel for a match."""

    async def posted(self, table: Table) -> None:
        """Wait for its first board."""


class Nights:
    def __init__(
        self, store: Store, tables: Tables, tasks: Tasks, hall: Hall, now: Callable[[], float]
    ) -> None:
        self._store, self._tables, self._tasks = store, tables, tasks
        self._hall, self._now = hall, now
        self._stirred: dict[int, bool] = {}  # those being run, and whether to look again

    async def change(
        self, night_id: int, step: Callable[Concatenate[Night, P], Night], *a: P.args, **k: P.kwargs
    ) -> Night:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        async with self._tables.one_at_a_time("night", night_id):
            night = await self._store.nights.load(night_id)
            if not night or night.over:
                raise Refused(_("That night is over."))
            after = replace(await asyncio.to_thread(step, night, *a, **k), touched=self._now())
            await self._store.nights.save(night, after)
        self._tasks.spawn(self._hall.show(night_id))  # even while tables are being opened
        self.stir(night_id)
        return after

    def stir(self, night_id: int) -> None:
        """Do whatever the night has to."""
        if night_id not in self._stirred:
            self._tasks.spawn(self._run(night_id))
        self._stirred[night_id] = True

    async def resume(self, shards: Shards) -> None:
        """At the start, and each day."""
        for night_id, club_id, touched in await self._store.nights.in_use():
            if shards.serves(club_id):
                self.stir(night_id)
                if touched < self._now() - IDLE:
                    await self.cancel(night_id)

    async def cancel(self, night_id: int) -> None:
        with suppress(Refused):
            await self.change(night_id, rounds.cancel)

    async def withdraw(self, user_id: int, club_id: int | None = None) -> None:
        """From every night, or those of one club."""
        for night_id in await self._store.nights.entered_by(user_id, club_id):
            with suppress(Refused):
                await self.change(night_id, entries.leave, user_id)

    async def _run(self, night_id: int) -> None:
        retry = "night", night_id
        self._tasks.later(retry, RETRY, partial(self._stir_again, night_id))
        try:
            with if_possible():
                while self._stirred[night_id] and not self._tasks.stopping:
                    self._stirred[night_id] = False
                    if await self._step(night_id):
                        self._stirred[night_id] = True
                self._tasks.cancel(retry)
        finally:
            del self._stirred[night_id]

    async def _stir_again(self, night_id: int) -> None:
        self.stir(night_id)

    async def _step(self, night_id: int) -> bool:
        """True if there may be more to do."""
        async with self._tables.one_at_a_time("night", night_id):
            if not (before := await self._store.nights.load(night_id)):
                return False
            tables = await self._tables_of(before)
            night = await asyncio.to_thread(fixtures.updated, before, tables)
            if night != before:
                await self._store.nights.save(before, replace(night, touched=self._now()))
        for table in tables.values():
            if fixtures.unwanted(night, table):
                await self._tables.close_if_open(table.id, Ending.CALLED_OFF)
        shown = await self._hall.show(night_id)
        # One by one, so that a round goes out no faster than its channel takes it.
        for fixture in fixtures.due(night, tables)[:1]:
            room = await self._hall.room_for(night, fixture)
            table = fixtures.table_for(night, fixture, room, self._now())
            await self._hall.posted(await self._tables.call(table))
            return True
        if night.over and shown:
            await self._store.nights.put_away(night_id)
        return False

    async def _tables_of(self, night: Night) -> dict[int, Table]:
        """By ticket: those that are open, and those whose results have yet to be taken."""
        undecided = [each.ticket for each in night.round if not each.how]
        found = {}
        for outline in await self._store.tables.outlines(
            await self._store.nights.tables(night.id, undecided)
        ):
            assert outline.ticket
            table = await self._store.tables.load(outline.id) if outline.over else None
            found[outline.ticket.number] = table or outline
        return found
