"""The nights of this process. Each lives in the database, so any step can be taken again."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import Concatenate, NamedTuple, ParamSpec

from dominoes_bot.chat.feature import Parts
from dominoes_bot.features.nights import (
    entries,
    fixtures,
    names,
    planning,
    play_by,
    rounds,
    titles,
    views,
)
from dominoes_bot.features.nights.board import NightBoards
from dominoes_bot.features.nights.model import Night, Phase, Schedule
from dominoes_bot.features.nights.store import NightStore
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Remark, Table, Ticket
from dominoes_bot.store import if_possible
from dominoes_bot.tables import play, rights
from dominoes_bot.tables.listener import Contest, Listener
from dominoes_bot.tables.live import RETRY
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _

IDLE = 30 * 86400  # seconds after which a night that nobody touches is called off
FORGOTTEN = 86400  # seconds after which a night that nobody has entered gives way to another

MOST_OPEN = 20  # in one server
MOST_ORGANISED = 3  # of those, by anyone but a moderator
P = ParamSpec("P")


class Announced(NamedTuple):
    night: Night
    is_new: bool  # or else the channel had it already
    others: Sequence[Night] = ()  # that are on in the channel


class Nights(Listener):
    def __init__(self, parts: Parts) -> None:
        self._store = NightStore(parts.store.database, KINDS)
        self._stored_tables = parts.store.tables
        self._holidays = parts.store.holidays
        self._sanctions = parts.store.sanctions
        self._tables = parts.tables
        self._displays = parts.displays
        self._tasks = parts.tasks
        self._shards = parts.shards
        self._now = parts.now
        self._advancing: dict[int, asyncio.Task[object]] = {}
        self._to_look_at: set[int] = set()  # those that may have changed since they last advanced
        self.boards = NightBoards(self._store, parts)

    async def announce(self, caller: Caller, asked: Night, is_bare: bool) -> Announced:
        """Open a night in the caller's channel, unless it has one that they must mean.

        A command that is bare, with no options, means any that is on there.
        """
        rights.require_server(caller)
        if asked.venue.tokens_only:
            raise Refused(
                _("A night needs me in the server, to call each round. A moderator can add me.")
            )
        async with self._tables.one_at_a_time("night in", asked.venue.channel_id):
            here = []
            for night in await self._load(await self._store.in_channel(asked.venue.channel_id)):
                is_forgotten = _last_heard_of(night) < self._now() - FORGOTTEN
                if is_forgotten and not night.entries:
                    await self.cancel(night.id)
                else:
                    here.append(night)
            here.sort(key=lambda night: (not night.is_tonight, not night.rounds, night.start or 0))
            if here and (is_bare or (asked.is_tonight and here[0].is_tonight)):
                return Announced(here[0], is_new=False, others=here[1:])
            await self._require_room(caller)
            return Announced(await self._store.insert(asked), is_new=True)

    async def find(self, caller: Caller, night_id: int) -> Night:
        night = await self._store.load(night_id)
        if night is None or night.venue.club_id != caller.club_id:
            raise Refused(_("I have no record of that night any more."))
        return night

    async def start(self, night: Night) -> None:
        ratings = await self._store.ratings(night)
        await self.change(night.id, rounds.start, ratings, SystemRandom(), self._now())

    async def set_date(self, caller: Caller, night: Night, schedule: Schedule) -> Night:
        """A draft's message is not shown yet, since it is posted as the answer to this."""
        zone = caller.settings.zone or "UTC"
        step = partial(planning.rescheduled, schedule=schedule, zone=zone, now=self._now())
        if night.phase is not Phase.DRAFT:
            return await self.change(night.id, step)
        await self._require_room(caller)
        return await self._change(night.id, step)

    async def offer(
        self, night_id: int, ticket: int, user_id: int, how: play_by.How
    ) -> tuple[Night, Table | None]:
        """Offer to play a league match. If that begins it, this gives its table too."""
        night = await self.change(night_id, play_by.offer, ticket, user_id, how, self._now())
        if advancing := self._advancing.get(night_id):
            await asyncio.wait([advancing])
        return night, (await self.tables_of(night)).get(ticket)

    async def change(
        self, night_id: int, step: Callable[Concatenate[Night, P], Night], *a: P.args, **k: P.kwargs
    ) -> Night:
        """Take one step, or raise `Refused` or `StoreError` with nothing changed."""
        after = await self._change(night_id, step, *a, **k)
        self._tasks.spawn(self.boards.show(night_id))  # even while tables are being opened
        self.schedule_advance(night_id)
        return after

    async def _change(
        self, night_id: int, step: Callable[Concatenate[Night, P], Night], *a: P.args, **k: P.kwargs
    ) -> Night:
        async with self._tables.one_at_a_time("night", night_id):
            night = await self._store.load(night_id)
            if night is None or night.over:
                raise Refused(_("That night is over."))
            after = await asyncio.to_thread(step, night, *a, **k)  # pairing a round can be slow
            after = replace(after, touched=self._now())
            await self._store.save(night, after)
        return after

    async def cancel(self, night_id: int) -> None:
        with suppress(Refused):
            await self.change(night_id, planning.call_off)

    async def table_ended(self, table: Table) -> None:
        if table.ticket:
            self.schedule_advance(table.ticket.tournament)

    async def barred(self, club_id: int, user_id: int) -> None:
        for night_id in await self._store.in_club(club_id):
            self.schedule_advance(night_id)

    async def voided(self, table: Table) -> None:
        if table.ticket:
            self.schedule_advance(table.ticket.tournament)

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

    async def contests(self, club_id: int, began: float, ended: float) -> list[Contest]:
        nights = await self._load(await self._store.finished_between(club_id, began, ended))
        return [
            Contest(partial(names.own, night), titles.places(night))
            for night in nights
            if titles.had_a_rival(night)
        ]

    async def matches_due(self, club_id: int, user_id: int) -> list[Table]:
        entered = await self._store.entered_by(user_id)
        nights = await self._load([each.night_id for each in entered if each.club_id == club_id])
        return [
            fixtures.table_for(night, fixture, night.venue.channel_id, self._now())
            for night in nights
            for fixture in play_by.not_begun(night)
            if night.seed_of(user_id) in fixture.seeds and all(night.seated(fixture))
        ]

    async def played_elsewhere(self, ticket: Ticket) -> None:
        await self.change(ticket.tournament, play_by.at_a_real_table, ticket.number)

    async def server_left(self, club_id: int) -> None:
        for night_id in await self._store.in_club(club_id):
            await self.cancel(night_id)

    async def channel_deleted(self, channel_id: int) -> None:
        for night_id in await self._store.in_channel(channel_id):
            await self.cancel(night_id)

    async def each_day(self) -> None:
        await self._store.drop_drafts(before=self._now() - FORGOTTEN)
        in_use = await self._store.in_use()
        own = [each.night_id for each in in_use if self._shards.serves(each.club_id)]
        for night in await self._load(own):
            self.schedule_advance(night.id)
            is_quiet = _last_heard_of(night) < self._now() - IDLE
            if is_quiet and not await self.tables_of(night):  # a slow match can outlast that
                await self.cancel(night.id)

    async def _load(self, night_ids: Sequence[int]) -> list[Night]:
        return list(filter(None, [await self._store.load(each) for each in night_ids]))

    async def _require_room(self, caller: Caller) -> None:
        organised = await self._store.organised_by(caller.user_id)
        own = [each for each in organised if each.club_id == caller.club_id]
        if len(own) >= MOST_ORGANISED and not caller.is_moderator:
            raise Refused(
                _(
                    "Only a moderator can organise over {count} nights at once.",
                    count=MOST_ORGANISED,
                )
            )
        if len(await self._store.in_club(caller.club_id)) >= MOST_OPEN:
            raise Refused(
                _("A server can have {count} nights at once. Call one off first.", count=MOST_OPEN)
            )

    def schedule_advance(self, night_id: int) -> None:
        """Have the night do whatever it now has to, in a task of its own."""
        self._to_look_at.add(night_id)
        if night_id not in self._advancing:
            self._advancing[night_id] = self._tasks.spawn(self._advance(night_id))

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
            del self._advancing[night_id]

    async def _try_again(self, night_id: int) -> None:
        self.schedule_advance(night_id)

    async def _step(self, night_id: int) -> None:
        """Take the night's results and any bars, show it, and open the next table that is due."""
        async with self._tables.one_at_a_time("night", night_id):
            before = await self._store.load(night_id)
            if before is None or before.phase is Phase.DRAFT:
                return
            tables = await self.tables_of(before)
            barred = set(await self._sanctions.barred(before.venue.club_id))
            night = await self._brought_up_to_date(before, tables, barred)
            if night != before:
                night = replace(night, touched=self._now())
                await self._store.save(before, night)
            if successor := planning.successor(night, self._now()):
                night = planning.without_repeat(night)
                self.schedule_advance((await self._store.hand_on(night, successor)).id)
        self._set_alarm(night)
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

    async def _brought_up_to_date(
        self, night: Night, tables: Mapping[int, Table], barred: set[int]
    ) -> Night:
        """Results come first, so that no date decides a match that has been played."""
        now = self._now()
        ratings = await self._store.ratings(night) if planning.alarm(night) else {}
        away_until = await self._holidays.latest_ends(night.user_ids) if night.is_league else {}

        def work_out() -> Night:
            after = fixtures.updated(night, tables, barred, now)
            after = planning.as_time_passes(after, now, ratings, SystemRandom())
            after = play_by.as_time_passes(after, now, away_until)
            return fixtures.updated(after, tables, barred, now)

        return await asyncio.to_thread(work_out)  # pairing a round can be slow

    def _set_alarm(self, night: Night) -> None:
        alarm = self, "alarm", night.id
        if due := planning.alarm(night) or play_by.alarm(night, self._now()):
            self._tasks.later(alarm, due - self._now(), partial(self._try_again, night.id))
        else:
            self._tasks.cancel(alarm)

    async def tables_of(self, night: Night) -> dict[int, Table]:
        """Give, by ticket, the tables that are open and those whose results are still to take."""
        undecided = [each.ticket for each in night.undecided]
        table_ids = await self._store.tables(night.id, undecided)
        found = {}
        for outline in await self._stored_tables.outlines(table_ids):
            assert outline.ticket
            with_its_game = await self._stored_tables.load(outline.id) if outline.over else None
            found[outline.ticket.number] = with_its_game or outline
        return found


def _last_heard_of(night: Night) -> float:
    """A night that is waiting for a date is not idle."""
    return max(night.touched, night.start or 0, night.round_ends)
