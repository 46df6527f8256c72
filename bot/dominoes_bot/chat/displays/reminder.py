"""The ping that a turn may get, the warnings of a long one, and their removal afterwards."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, describe, fault_of
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.model.table import Table
from dominoes_bot.tables import clocks
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.views import table as views

logger = logging.getLogger(__name__)


class Reminder:
    def __init__(self, link: Link, hands: Mapping[int, Hand], done: Callable[[], None]) -> None:
        self._link, self._hands, self._done = link, hands, done
        self.busy = False

    def follow(self) -> None:
        """Remove, send or schedule the reminder, as the table now requires."""
        table = self._link.table
        self._link.tasks.cancel(self)
        if self.busy or not self._link.can_post:
            return
        posts = self._link.posts
        if posts.reminder_id and (table.over or posts.reminder_turn != table.turn):
            self._start(self._remove)
        elif owed := self._owed(table):
            due, notice = owed
            if due - now() < 0.01 or (notice is None and not self._in_touch(table)):
                self._start(partial(self._ping, table.turn, due, notice))
            else:
                self._link.tasks.later(self, due - now(), self._wake)

    def _owed(self, table: Table) -> tuple[float, Notice | None] | None:
        """The next ping and when it is due. Of several that are overdue, only the last is sent."""
        if table.pauses:
            return None
        posts = self._link.posts
        later = [each for each in clocks.notices(table) if each[0] > (posts.warned or 0)]
        if overdue := [each for each in later if each[0] <= now() + 0.01]:
            return overdue[-1]
        first = len(table.present) > 1 and table.awaited and table.kind.clocked
        if first and posts.reminder_turn != table.turn:
            return clocks.reminder_due(table), None
        return later[0] if later else None

    def _in_touch(self, table: Table) -> bool:
        if not table.kind.hidden_hands:
            return True
        hands = (self._hands.get(table.seats[seat].user_id or 0) for seat in table.awaited)
        return all(hand and hand.in_touch for hand in hands)

    async def _wake(self) -> None:
        self.follow()

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        self.busy = True
        self._link.tasks.spawn(self._work(work))

    async def _work(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        finally:
            self.busy = False
        if self._link.tables.live(self._link.table.id):
            self.follow()
            self._done()

    async def _remove(self) -> None:
        if reminder_id := self._link.posts.reminder_id:
            await self._link.delete(reminder_id)
            await self._link.note(reminder_id=None)

    async def _ping(self, turn: int, due: float, notice: Notice | None) -> None:
        link, table, sent = self._link, self._link.table, None
        seats = table.waiting_for
        if notice is Notice.YOURS_TO_CLAIM:
            late = set(map(table.game.side_of, seats))
            seats = tuple(seat for seat in table.present if table.game.side_of(seat) not in late)
        await self._remove()
        if user_ids := await link.pingable(filter(None, (table.seats[n].user_id for n in seats))):
            try:
                async with link.channel.slot():
                    table = link.table
                    if table.turn != turn or table.over or table.pauses:
                        return
                    render = partial(views.ping, table, user_ids, notice)
                    sent = await deliver(link.reader, {}, render, link.channel.send)
            except FAILURES as error:
                logger.warning("Table %d: no reminder was sent (%s)", table.id, describe(error))
                await link.cannot_post(fault_of(error))
                return
        warned = link.posts.warned if notice is None else due
        await link.note(reminder_id=sent, reminder_turn=turn, warned=warned)
