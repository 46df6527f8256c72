"""All the messages of one table, and what happens when the bot cannot post them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import discord

from dominoes_bot.chat.faults import FAILURES, Fault
from dominoes_bot.chat.messages import Message
from dominoes_bot.chat.showing.board import Board
from dominoes_bot.chat.showing.hand import Hand
from dominoes_bot.chat.showing.reminder import Reminder
from dominoes_bot.model.table import Ending, Pause, Table
from dominoes_bot.store import StoreError, servers
from dominoes_bot.views.language import Reader

if TYPE_CHECKING:
    from dominoes_bot.chat.bot import Bot

RETRY_AFTER_OUTAGE = 15
SLOW_AFTER = 6
_BLOCKING = (Pause.OUTAGE, Pause.NO_ACCESS)


class Display:
    def __init__(self, bot: "Bot", table: Table) -> None:
        self.bot = bot
        self._last = table  # for when the table has been put away
        self._hands: dict[int, Hand] = {}
        self._hanging: set[object] = set()
        self.board = Board(self)
        self.reminder = Reminder(self)

    @property
    def table(self) -> Table:
        return self.bot.tables.live(self._last.id) or self._last

    @property
    def reader(self) -> Reader:
        place = self._last.place
        return Reader(
            self.bot.store.peek(servers.settings, place.server_id).language or place.language
        )

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self._last.place.channel_id)

    @property
    def can_post(self) -> bool:
        table = self.bot.tables.live(self._last.id)
        if table is None or table.ending is Ending.CHANNEL_GONE:
            return False
        return table.pauses.isdisjoint(_BLOCKING)

    def hand(self, user_id: int) -> Hand:
        if user_id not in self._hands:
            self._hands[user_id] = Hand(self, user_id)
        return self._hands[user_id]

    def show(self) -> None:
        self._last = self.table
        for hand in self._hands.values():
            hand.catch_up()
        self.reminder.follow()
        self.board.catch_up()

    async def send(self, message: Message) -> int:
        return (await self.channel.send(**message.as_new)).id

    async def delete(self, message_id: int) -> None:
        """Tidy a message away; one left behind does no harm."""
        if self.can_post:
            with suppress(*FAILURES):
                async with self.bot.budget.slot():
                    await self.channel.get_partial_message(message_id).delete()

    async def cannot_post(self, fault: Fault) -> None:
        """Stop the clocks and stop trying: until a click, or in an outage for a little while."""
        table_id, tables = self._last.id, self.bot.tables
        if fault is Fault.OUTAGE:
            tables.pause(table_id, Pause.OUTAGE)
            self.bot.tasks.later(self, RETRY_AFTER_OUTAGE, self._retry)
            return
        tables.pause(table_id, Pause.NO_ACCESS)
        if fault is Fault.CHANNEL_GONE:
            with suppress(StoreError):
                await tables.close_if_open(table_id, Ending.CHANNEL_GONE)

    def try_again(self) -> None:
        """A click has come from a channel where the bot has its permissions."""
        for why in _BLOCKING:
            self.bot.tables.resume(self._last.id, why)

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Stop the clocks while a message hangs, as it does when discord.py waits and retries."""
        began, key = self.bot.now(), object()

        def hanging() -> None:
            self._hanging.add(key)
            self.bot.tables.pause(self._last.id, Pause.SLOW, since=began)

        timer = asyncio.get_running_loop().call_later(SLOW_AFTER, hanging)
        try:
            yield
        finally:
            timer.cancel()
            self._hanging.discard(key)
            if not self._hanging:
                self.bot.tables.resume(self._last.id, Pause.SLOW)

    def put_away_if_done(self) -> None:
        table = self.table
        shown = self.board.shown == table.version or not self.board.reachable
        if table.over and shown and not self.reminder.busy and Pause.OUTAGE not in table.pauses:
            self._last = table
            self.bot.displays.put_away(table.id)

    async def _retry(self) -> None:
        self.bot.tables.resume(self._last.id, Pause.OUTAGE)


class Displays:
    """The displays of the tables that have been announced and not yet put away."""

    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._displays: dict[int, Display] = {}

    def of(self, table: Table) -> Display:
        """A table that has been put away gets a display for the one answer."""
        display = self._displays.get(table.id) or Display(self._bot, table)
        if self._bot.tables.live(table.id):
            self._displays[table.id] = display
        return display

    def show(self, table: Table) -> None:
        if display := self._displays.get(table.id):
            display.show()
        elif table.over:
            self.put_away(table.id)

    def put_away(self, table_id: int) -> None:
        self._displays.pop(table_id, None)
        self._bot.tasks.spawn(self._bot.tables.put_away(table_id))
