"""A channel's messages, reached without a token. Each call needs a slot of the budget."""

import asyncio
from contextlib import suppress
from typing import Any

import discord

from dominoes_bot.chat.transport.budget import Budget, Urgency
from dominoes_bot.chat.transport.faults import FAILURES
from dominoes_bot.chat.transport.payloads import Message

THREAD_WAIT = 10  # seconds for which a thread is worth keeping its players waiting


class Channel:
    def __init__(self, client: discord.Client, channel_id: int, budget: Budget) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self.budget = budget

    async def send(self, message: Message, nonce: str | None = None) -> int:
        """For a few minutes, Discord takes only one message with the same `nonce`."""
        once: dict[str, Any] = {"nonce": nonce} if nonce else {}
        with self.budget.unless_limited(("send", self._channel.id)):
            return (await self._channel.send(**message.as_new | once)).id

    async def edit(self, message_id: int, message: Message) -> None:
        with self.budget.unless_limited(("edit", message_id)):
            await self._channel.get_partial_message(message_id).edit(**message.as_edit)

    async def tidy_away(self, message_id: int) -> None:
        """Delete a message if that can be done. This takes its own slot."""
        with suppress(*FAILURES):
            async with self.budget.slot(Urgency.TIDYING):
                with self.budget.unless_limited(("delete", self._channel.id)):
                    await self._channel.get_partial_message(message_id).delete()

    async def open_thread(self, name: str) -> int | None:
        """Give a new thread's id, or None if the bot may not open one. This takes its own slot."""
        parent = self._client.get_channel(self._channel.id)
        if not (isinstance(parent, discord.TextChannel) and parent.guild.me):
            return None
        rights = parent.permissions_for(parent.guild.me)
        if not (rights.create_public_threads and rights.send_messages_in_threads):
            return None
        with self.budget.unless_limited(("thread", parent.guild.id)):
            async with self.budget.slot(Urgency.AWAITED), asyncio.timeout(THREAD_WAIT):
                thread = await parent.create_thread(
                    name=name[:100],
                    type=discord.ChannelType.public_thread,
                    auto_archive_duration=60,
                )
        return thread.id
