"""The one ping that a turn may get, and its removal afterwards."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, describe, fault_of
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.model.table import Table
from dominoes_bot.tables import clocks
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
        if self._link.posts.reminder_id and (
            table.over or self._link.posts.reminder_turn != table.turn
        ):
            self._start(remove=self._link.posts.reminder_id)
        elif self._owed(table):
            wait = clocks.reminder_due(table) - now()
            if wait < 0.01 or not self._in_touch(table):
                self._start(remove=None)
            else:
                self._link.tasks.later(self, wait, self._wake)

    def _owed(self, table: Table) -> bool:
        waiting = len(table.present) > 1 and bool(table.awaited) and not table.pauses
        return waiting and table.kind.clocked and self._link.posts.reminder_turn != table.turn

    def _in_touch(self, table: Table) -> bool:
        if not table.kind.hidden_hands:
            return True
        hands = (self._hands.get(table.seats[seat].user_id or 0) for seat in table.awaited)
        return all(hand and hand.in_touch for hand in hands)

    async def _wake(self) -> None:
        self.follow()

    def _start(self, remove: int | None) -> None:
        self.busy = True
        self._link.tasks.spawn(self._work(remove))

    async def _work(self, remove: int | None) -> None:
        table = self._link.table
        try:
            if remove:
                await self._link.delete(remove)
                await self._link.note(reminder_id=None)
            else:
                await self._ping(table.turn)
        finally:
            self.busy = False
        if self._link.tables.live(table.id):
            self.follow()
            self._done()

    async def _ping(self, turn: int) -> None:
        link, table = self._link, self._link.table
        user_ids = await link.pingable(
            filter(None, (table.seats[n].user_id for n in table.awaited))
        )
        sent = None
        if user_ids:
            try:
                async with self._link.channel.slot():
                    table = link.table
                    if table.turn != turn or not self._owed(table):
                        return
                    render = partial(views.reminder, table, user_ids)
                    sent = await deliver(link.reader, {}, render, link.channel.send)
            except FAILURES as error:
                logger.warning("Table %d: no reminder was sent (%s)", table.id, describe(error))
                await link.cannot_post(fault_of(error))
                return
        await self._link.note(reminder_id=sent, reminder_turn=turn)
