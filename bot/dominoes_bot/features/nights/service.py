"""The nights of this process. Each lives in the database, so any step can be taken again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import Concatenate, NamedTuple, ParamSpec

from dominoes_bot.chat.feature import Parts
from dominoes_bot.features.nights import entries, fixtures, rounds, views
from dominoes_bot.features.nights.board import NightBoards
from dominoes_bot.features.nights.model import Format, Night
from dominoes_bot.features.nights.store import NightStore
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Remark, Setup, Table
from dominoes_bot.store import if_possible
from dominoes_bot.tables import play, rights
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.live import RETRY
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _

IDLE = 30 * 86400  # seconds after which a night that nobody touches is called off
FORGOTTEN = 86400  # seconds after which a night that nobody has entered gives way to another

P = ParamSpec("P")


class Announced(NamedTuple):
    night: Night
    is_new: bool  # or else the channel had it already


class Nights(Listener):
    def __init__(self, parts: Parts) -> None:
        self._store = NightStore(parts.store.database, KINDS)
        self._stored_tables = parts.store.tables
        self._sanctions = parts.store.sanctions
        self._tables = parts.tables
        self._displays = parts.displays
        self._tasks = parts.tasks
        self._shards = parts.shards
        self._now = parts.now
        self._advancing: set[int] = set()
        self._to_look_at: set[int] = set()  # those that may have changed since they last advanced
        self.boards = NightBoards(self._store, parts)

    async def announce(self, caller: Caller, setup: Setup, format_: Format) -> Announced:
        """Open a night for entries in the caller's channel, unless it has one."""
        venue = caller.venue
        rights.require_server(caller)
        if venue.tokens_only:
            raise Refused(
                _("A night needs me in the server, to call each round. A moderator can add me.")
            )
        async with self._tables.one_at_a_time("night in", venue.channel_id):
            for night_id in await self._store.in_channel(venue.channel_id):
                running = await self.find(caller, night_id)
                if running.entries or running.touched >= self._now() - FORGOTTEN:
                    return Announced(running, is_new=False)
                await self.cancel(night_id)
            night = Night(venue, setup, caller.person, format_, self._now())
            return Announced(await self._store.insert(night), is_new=True)

    async def find(self, caller: Caller, night_id: int) -> Night:
        night = await self._store.load(night_id)
        if night is None or night.venue.club_id != caller.club_id:
            raise Refused(_("I have no record of that night any more."))
        return night

    async def start(self, night: Night) -> None:
        await self.change(night.id, rounds.start, await self._store.ratings(night), SystemRandom())

    async def change(
        self, night_id: int, step: Callable[Concatenate[Night, P], Night], *a: P.args, **k: P.kwargs
    ) -> Night:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        async with self._tables.one_at_a_time("night", night_id):
            night = await self._store.load(night_id)
            if night is None or night.over:
                raise Refused(_("That night is over."))
            after = await asyncio.to_thread(step, night, *a, **k)  # pairing a round can be slow
            after = replace(after, touched=self._now())
            await self._store.save(night, after)
        self._tasks.spawn(self.boards.show(night_id))  # even while tables are being opened
        self._schedule_advance(night_id)
        return after

    async def cancel(self, night_id: int) -> None:
        with suppress(Refused):
            await self.change(night_id, rounds.cancel)

    async def table_ended(self, table: Table) -> None:
        if table.ticket:
            self._schedule_advance(table.ticket.tournament)

    async def barred(self, club_id: int, user_id: int) -> None:
        for night_id in await self._store.in_club(club_id):
            self._schedule_advance(night_id)

    async def voided(self, table: Table) -> None:
        if table.ticket:
            self._schedule_advance(table.ticket.tournament)

    async def clubs_holding(self, user_id: int) -> list[int]:
        return [entered.club_id for entered in await self._store.entered_by(user_id)]

    async def forgetting(self, user_id: int) -> None:
        for entered in await self._store.entered_by(user_id):
            with suppress(Refused):
                await self.change(entered.night_id, entries.leave, user_id)
        for organised in await self._store.organised_by(user_id):
            if self._shards.serves(organised.club_id):  # another process sees that the id is gone
                with suppress(Refused):
                    await self.change(organised.night_id, entries.orphan)

    async def honours(self, club_id: int, user_id: int) -> list[Remark]:
        titles = await self._store.count_titles(club_id, user_id)
        return [partial(views.nights_won, titles)] if titles else []

    async def server_left(self, club_id: int) -> None:
        for night_id in await self._store.in_club(club_id):
            await self.cancel(night_id)

    async def channel_deleted(self, channel_id: int) -> None:
        for night_id in await self._store.in_channel(channel_id):
            await self.cancel(night_id)

    async def each_day(self) -> None:
        for night_id, club_id, touched in await self._store.in_use():
            if self._shards.serves(club_id):
                self._schedule_advance(night_id)
                if touched < self._now() - IDLE:
                    await self.cancel(night_id)

    def _schedule_advance(self, night_id: int) -> None:
        """Have the night do whatever it now has to, in a task of its own."""
        self._to_look_at.add(night_id)
        if night_id not in self._advancing:
            self._advancing.add(night_id)
            self._tasks.spawn(self._advance(night_id))

    async def _advance(self, night_id: int) -> None:
        retry = self, night_id  # a timer, which is cancelled if all goes well
        self._tasks.later(retry, RETRY, partial(self._try_again, night_id))
        try:
            with if_possible():
                while night_id in self._to_look_at and not self._tasks.stopping:
                    self._to_look_at.remove(night_id)
                    await self._step(night_id)
                self._tasks.cancel(retry)
        finally:
            self._advancing.remove(night_id)

    async def _try_again(self, night_id: int) -> None:
        self._schedule_advance(night_id)

    async def _step(self, night_id: int) -> None:
        """Take the night's results and any bars, show it, and open the next table that is due."""
        async with self._tables.one_at_a_time("night", night_id):
            before = await self._store.load(night_id)
            if before is None:
                return
            tables = await self._tables_of(before)
            barred = set(await self._sanctions.barred(before.venue.club_id))
            night = await asyncio.to_thread(fixtures.updated, before, tables, barred)
            if night != before:
                await self._store.save(before, replace(night, touched=self._now()))
        for table in tables.values():
            if fixtures.unwanted(night, table):
                await self._tables.close_if_open(table.id, Ending.CALLED_OFF)
            for user_id in fixtures.must_resign(night, table, barred):
                with suppress(Refused):
                    await self._tables.change(table.id, play.take_out, user_id)
        is_shown = await self.boards.show(night_id)
        if due := fixtures.due(night, tables):
            # One at a time, so that a round goes out no faster than its channel takes it.
            channel_id = await self.boards.channel_for(night, due[0])
            table = await self._tables.open_unasked(
                fixtures.table_for(night, due[0], channel_id, self._now())
            )
            await (await self._displays.of(table)).board.sent()
            self._to_look_at.add(night_id)
        elif night.over and is_shown:
            await self._store.put_away(night_id)

    async def _tables_of(self, night: Night) -> dict[int, Table]:
        """Give, by ticket, the tables that are open and those whose results are still to take."""
        undecided = [each.ticket for each in night.round if not each.how]
        table_ids = await self._store.tables(night.id, undecided)
        found = {}
        for outline in await self._stored_tables.outlines(table_ids):
            assert outline.ticket
            with_its_game = await self._stored_tables.load(outline.id) if outline.over else None
            found[outline.ticket.number] = with_its_game or outline
        return found
