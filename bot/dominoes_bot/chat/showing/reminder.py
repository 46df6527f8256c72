"""The one ping that a turn may get, and its removal afterwards."""

import logging
from functools import partial
from typing import TYPE_CHECKING

from dominoes_bot.chat.faults import FAILURES, describe, fault_of
from dominoes_bot.chat.messages import deliver
from dominoes_bot.model.table import Table
from dominoes_bot.store import players
from dominoes_bot.tables import clocks
from dominoes_bot.views import table as views

if TYPE_CHECKING:
    from dominoes_bot.chat.showing.display import Display

logger = logging.getLogger(__name__)


class Reminder:
    def __init__(self, display: "Display") -> None:
        self._display = display
        self._bot = display.bot
        self.busy = False

    def follow(self) -> None:
        """Remove, send or schedule the reminder, as the table now requires."""
        table = self._display.table
        self._bot.tasks.cancel(self)
        if self.busy or not self._display.can_post:
            return
        if table.posts.reminder_id and (table.over or table.posts.reminder_turn != table.turn):
            self._start(remove=table.posts.reminder_id)
        elif self._owed(table):
            wait = clocks.reminder_due(table) - self._bot.now()
            if wait < 0.01 or not self._in_touch(table):
                self._start(remove=None)
            else:
                self._bot.tasks.later(self, wait, self._wake)

    def _owed(self, table: Table) -> bool:
        waiting = len(table.present) > 1 and bool(table.awaited) and not table.pauses
        return waiting and table.posts.reminder_turn != table.turn

    def _in_touch(self, table: Table) -> bool:
        if not table.setup.kind.hidden_hands:
            return True
        user_ids = (table.seats[seat].user_id for seat in table.awaited)
        return all(self._display.hand(user_id).in_touch for user_id in user_ids if user_id)

    async def _wake(self) -> None:
        self.follow()

    def _start(self, remove: int | None) -> None:
        self.busy = True
        self._bot.tasks.spawn(self._work(remove))

    async def _work(self, remove: int | None) -> None:
        table = self._display.table
        try:
            if remove:
                await self._display.delete(remove)
                await self._bot.tables.note_posts(table.id, reminder_id=None)
            else:
                await self._ping(table.turn)
        finally:
            self.busy = False
        if self._bot.tables.live(table.id):
            self.follow()
            self._display.put_away_if_done()

    async def _ping(self, turn: int) -> None:
        display, table = self._display, self._display.table
        user_ids = [
            user_id
            for seat in table.awaited
            if (user_id := table.seats[seat].user_id)
            and self._bot.store.peek(players.preferences, user_id).pings
        ]
        sent = None
        if user_ids:
            try:
                async with self._bot.budget.slot():
                    table = display.table
                    if table.turn != turn or not self._owed(table):
                        return
                    render = partial(views.reminder, table, user_ids)
                    sent = await deliver(render, display.reader, {}, display.send)
            except FAILURES as error:
                logger.warning("Table %d: no reminder was sent (%s)", table.id, describe(error))
                await display.cannot_post(fault_of(error))
                return
        await self._bot.tables.note_posts(table.id, reminder_id=sent, reminder_turn=turn)
