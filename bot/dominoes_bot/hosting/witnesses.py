"""Learning from the bot's own messages that the database has gone back in time.

Stamps come too seldom to follow each move. But a move is always committed before it is shown, so a
message that shows a later turn than its table has is proof that something was lost.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from dominoes_bot.chat.client import Client
from dominoes_bot.chat.transport import progress
from dominoes_bot.chat.transport.faults import FAILURES, Fault, fault_of
from dominoes_bot.hosting import one_database
from dominoes_bot.store import StoreError, going_back
from dominoes_bot.ui.screen import Progress

logger = logging.getLogger(__name__)

TABLES_LOOKED_AT = 20  # each costs a request, or online one for each person
RETRIES = (1, 5, 25, 125)  # seconds to wait before each new try at a channel, in an outage


class Witnesses:
    def __init__(self, bot: Client, whole_until: float) -> None:
        self._bot = bot
        self._database = bot.store.database
        self._whole_until = whole_until  # a message from before then says nothing new
        self._to_compare: asyncio.Queue[Progress] = asyncio.Queue()

    def look_at(self, message: discord.Message) -> None:
        """Have a message compared with the database, unless a table in memory accounts for it."""
        written = message.edited_at or message.created_at
        shown = progress.read(message)
        if shown is None or written.timestamp() <= self._whole_until:
            return
        table = self._bot.tables.in_memory(shown.table)
        if table is None or table.turn < shown.turn:
            self._to_compare.put_nowait(shown)

    async def keep_comparing(self) -> None:
        """Raises `ClaimLost` if the database has gone back."""
        shown = await self._to_compare.get()
        while not await self._is_lost(shown):
            shown = await self._to_compare.get()
        logger.warning("Table %d was shown at turn %d, which is lost", shown.table, shown.turn)
        await one_database.start_again_safely(self._database)

    async def keep_looking_at_boards(self) -> None:
        """Look now, and after losing the gateway, as a machine put back with its memory does."""
        while True:
            with suppress(StoreError):  # whoever else needs the database reports this
                channel_ids = await self._bot.store.open_tables.channels_in_play(TABLES_LOOKED_AT)
                await asyncio.gather(*map(self._look_in, channel_ids))
            await self._bot.wait_for("shard_disconnect")

    async def _look_in(self, channel_id: int) -> None:
        channel = self._bot.services.open_channel(channel_id)
        for pause in (0, *RETRIES):
            await asyncio.sleep(pause)
            try:
                for message in await channel.own_latest():
                    self.look_at(message)
                return
            except FAILURES as error:
                if fault_of(error) is not Fault.OUTAGE:
                    return

    async def _is_lost(self, shown: Progress) -> bool:
        lacks = partial(going_back.lacks_turn, table_id=shown.table, turn=shown.turn)
        try:
            return await self._database.read(lacks)
        except StoreError:
            return False
