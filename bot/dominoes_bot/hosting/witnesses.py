"""Learning from the bot's own messages that the database has gone back in time.

Stamps come too seldom to follow each move. But a move is always committed before it is shown, so a
message that shows a later turn than its table has is proof that something was lost.
"""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from dominoes_bot.chat.client import Client
from dominoes_bot.chat.transport import progress
from dominoes_bot.hosting import one_database
from dominoes_bot.store import StoreError, going_back
from dominoes_bot.ui.screen import Progress

TABLES_LOOKED_AT = 20  # each costs a request, or online one for each person


class Witnesses:
    """Both of its jobs go on until they raise `ClaimLost`, because the database has gone back."""

    def __init__(self, bot: Client, whole_until: float) -> None:
        self._bot = bot
        self._database = bot.store.database
        self._whole_until = whole_until  # a message from before then says nothing new

    async def keep_looking_at_boards(self) -> None:
        """Look now, and after losing the gateway, as a machine put back with its memory does."""
        while not await self._any_ahead(await self._latest_messages()):
            await self._bot.wait_for("shard_disconnect")
        await one_database.start_again_safely(self._database)

    async def keep_looking_at_clicks(self) -> None:
        """Look at the messages that people click, since there is no other way to see a hand."""
        while True:
            click = await self._bot.wait_for("interaction", check=self._may_be_ahead)
            if click.message and await self._any_ahead([click.message]):
                await one_database.start_again_safely(self._database)

    def _may_be_ahead(self, click: discord.Interaction) -> bool:
        """Clear nearly every click without asking the database."""
        shown = self._shown_by(click.message) if click.message else None
        if shown is None:
            return False
        table = self._bot.tables.in_memory(shown.table)
        return table is None or table.turn < shown.turn

    async def _latest_messages(self) -> list[discord.Message]:
        channel_ids: set[int] = set()
        with suppress(StoreError):  # whoever else needs the database reports this
            channel_ids = await self._bot.store.open_tables.channels_in_play(TABLES_LOOKED_AT)
        channels = map(self._bot.services.open_channel, channel_ids)
        by_channel = await asyncio.gather(*(channel.own_latest() for channel in channels))
        return [message for messages in by_channel for message in messages]

    async def _any_ahead(self, messages: list[discord.Message]) -> bool:
        with suppress(StoreError):
            for shown in filter(None, map(self._shown_by, messages)):
                is_lost = partial(going_back.lacks_turn, table_id=shown.table, turn=shown.turn)
                if await self._database.read(is_lost):
                    return True
        return False

    def _shown_by(self, message: discord.Message) -> Progress | None:
        written = message.edited_at or message.created_at
        return progress.read(message) if written.timestamp() > self._whole_until else None
