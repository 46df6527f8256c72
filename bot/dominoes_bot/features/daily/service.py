"""Finding each day's deal, and holding everyone to one try at it."""

from dataclasses import replace
from functools import partial

from dominoes_bot.chat.feature import Parts
from dominoes_bot.club.calendar import today
from dominoes_bot.features.daily import views
from dominoes_bot.features.daily.store import DailyStore, Try, note_try
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.table import Remark, Table
from dominoes_bot.store.db import Db
from dominoes_bot.tables import rights
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller, Right
from dominoes_bot.tables.service import new_secret
from dominoes_bot.ui.language import _
from dominoes_engine.shuffle import Shuffle

SEEDS = 2000  # to choose a deal from; about one in ten will do


def _day_of(table: Table) -> str | None:
    return table.kind.day_of(table.setup.options)


class DailyDeals(Listener):
    def __init__(self, parts: Parts) -> None:
        self._store = DailyStore(parts.store.database)
        self._tables = parts.tables
        self._workers = parts.workers
        self._now = parts.now

    async def ask_for(self, caller: Caller, draft: Table, for_practice: bool) -> Try | None:
        """Put the caller on this club's table for the deal, and give any try they have made."""
        rights.require(caller, Right.START_HERE)
        await self._store.list_here(caller.venue, caller.person)
        first = await self._store.first_try(caller.user_id, draft.setup)
        if for_practice and first is None:  # so this would be their one try
            raise Refused(_("That deal is no longer there to practise."))
        return first

    async def is_found(self, draft: Table) -> bool:
        """Tell whether the day's deal is there already. Finding it takes a few seconds."""
        return await self._store.seed(draft.kind.key, _day_of(draft) or "") is not None

    async def opening(self, table: Table) -> Table:
        day = _day_of(table)
        if day is None:
            return table
        first = await self._store.first_try(table.seats[0].user_id, table.setup)
        if first and not first.over:  # or practice would show them the tiles
            where = f"<#{first.channel_id}>"
            raise Refused(_("Finish your try at this deal first, in {channel}.", channel=where))
        async with self._tables.one_at_a_time("deal", table.kind.key, day):
            seed = await self._store.seed(table.kind.key, day) or await self._find(table.kind, day)
        return replace(table, shuffle=Shuffle(seed))

    async def saving(self, db: Db, before: Table | None, table: Table) -> Table:
        is_being_dealt = table.stored.unsaved and not table.stored.events
        if is_being_dealt and (day := _day_of(table)):
            return replace(table, practice=await note_try(db, table, day))
        return table

    async def with_afterword(self, table: Table) -> Table:
        day = _day_of(table)
        if day is None or table.state is None:
            return table
        remarks: list[Remark] = []
        if (par := await self._store.par(table.kind.key, day)) is not None:
            remarks.append(partial(views.against_par, table, par))
        streak = await self._store.streak(table, day)
        if streak > 1 and not table.practice:
            remarks.append(partial(views.streak, streak))
        return table.with_remarks(remarks)

    async def each_day(self) -> None:
        await self._store.forget_marks(before=today(self._now()))

    async def _find(self, kind: AnyKind, day: str) -> str:
        assert kind.daily
        if not kind.daily.choose:
            return await self._store.keep(kind.key, day, new_secret(), par=None)
        seeds = [new_secret() for _each in range(SEEDS)]
        chosen = await self._workers.study(partial(kind.daily.choose, seeds))
        if chosen is None:
            raise Refused(_("I'm too busy to find today's deal just now. Try again in a minute."))
        seed, par = chosen
        return await self._store.keep(kind.key, day, seed, par)
