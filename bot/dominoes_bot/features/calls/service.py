"""Calling the people who have asked to be, and no more often than they would like."""

from collections.abc import Collection

from dominoes_bot.chat.feature import Parts
from dominoes_bot.features.calls.store import CallStore
from dominoes_bot.games import RANKED
from dominoes_bot.model.table import Table
from dominoes_bot.tables import rights
from dominoes_bot.tables.clocks import DAY, HOUR
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused, too_late
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _

MOST_CALLED = 25  # by one table


class Calls(Listener):
    def __init__(self, parts: Parts) -> None:
        self._store = CallStore(parts.store.database)
        self._sanctions = parts.store.sanctions
        self._tables = parts.tables
        self._now = parts.now

    async def games(self, caller: Caller) -> list[str]:
        rights.require_server(caller)
        return await self._store.games(caller.club_id, caller.user_id)

    async def choose(self, caller: Caller, games: Collection[str]) -> None:
        rights.require_server(caller)
        await self._store.choose(caller.club_id, caller.user_id, RANKED.keys() & games)

    async def call(self, caller: Caller, table: Table) -> list[int]:
        """List whom to ping. If there is nobody, the table keeps its one call."""
        if table.state or table.over or not any(seat.empty for seat in table.seats):
            raise too_late()
        if table.seat_of(caller.user_id) != table.host:
            raise Refused(_("Only the table's host can call players."))
        async with self._tables.one_at_a_time("call", table.id):
            if await self._store.has_called(table.id):
                raise Refused(_("This table has had its call."))
            willing = [
                each for each in await self._store.willing(table) if not table.includes(each)
            ]
            barred = await self._sanctions.barred_among(caller.club_id, willing)
            wanted = [each for each in willing if each not in barred]
            now = self._now()
            return await self._store.call(table.id, wanted, MOST_CALLED, now, since=now - HOUR)

    async def each_day(self) -> None:
        await self._store.forget_calls(before=self._now() - DAY)
