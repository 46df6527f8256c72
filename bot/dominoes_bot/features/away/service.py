"""Going away and coming back, within limits that keep anyone from stalling a lost game."""

from contextlib import suppress
from math import ceil
from typing import NamedTuple

from dominoes_bot.chat.feature import Parts
from dominoes_bot.store.holidays import Holiday
from dominoes_bot.tables import pace
from dominoes_bot.tables.clocks import DAY
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

LONGEST = 14  # days at a time
DAYS_A_YEAR = 30
YEAR = 365 * DAY


class Allowance(NamedTuple):
    away_until: float | None  # if they are away now
    days_left: int

    @property
    def longest(self) -> int:
        return min(LONGEST, self.days_left)


class Away(Listener):
    def __init__(self, parts: Parts) -> None:
        self._holidays = parts.store.holidays
        self._open_tables = parts.store.open_tables
        self._tables = parts.tables
        self._now = parts.now

    async def allowance(self, user_id: int) -> Allowance:
        """Part of a day counts as a whole one, since each holiday gives a fresh turn."""
        now = self._now()
        taken = await self._holidays.of(user_id, begun_after=now - YEAR)
        used = sum(max(1, ceil(round((until - began) / DAY, 6))) for began, until in taken)
        until = max((each.until for each in taken if each.until > now), default=None)
        return Allowance(until, max(0, DAYS_A_YEAR - used))

    async def go(self, user_id: int, days: int) -> None:
        async with self._tables.one_at_a_time("away", user_id):
            allowance = await self.allowance(user_id)
            if allowance.away_until:
                raise Refused(_("You are away already. Come back first to change the date."))
            if days > allowance.longest:
                raise Refused(_("You don't have that many days left this year."))
            now = self._now()
            await self._holidays.begin(user_id, Holiday(now, now + days * DAY))
        await self._tell_tables(user_id)

    async def come_back(self, user_id: int) -> None:
        await self._holidays.end(user_id, self._now())
        await self._tell_tables(user_id)

    async def each_day(self) -> None:
        await self._holidays.forget(before=self._now() - YEAR)

    async def _tell_tables(self, user_id: int) -> None:
        """Any other table finds out before its clock can run out."""
        ends = await self._holidays.latest_ends([user_id])
        for table in await self._tables.peek(await self._open_tables.including(user_id)):
            if table.state and table.setup.is_slow:
                with suppress(Refused):
                    await self._tables.change(table.id, pace.with_holidays, ends)
