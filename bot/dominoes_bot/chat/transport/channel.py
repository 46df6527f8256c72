"""A channel's messages, reached as the bot itself rather than by the token of someone's click.

Such calls count against Discord's rate, so each needs a slot of the `Budget`. The caller of `send`
and `edit` holds the slot, and can so render the newest state after waiting. The other methods take
their own.
"""

import asyncio
from contextlib import suppress
from typing import Any, Final

import discord

from dominoes_bot.chat.transport.budget import Budget, Urgency
from dominoes_bot.chat.transport.faults import FAILURES
from dominoes_bot.chat.transport.payloads import Message

THREAD_WAIT = 10  # seconds for which a thread is worth keeping its players waiting
LONGEST_THREAD_NAME = 100  # characters, which is Discord's limit
ARCHIVE_THREAD_AFTER: Final = 60  # idle minutes, the fewest that Discord offers
LATEST = 25  # messages; a board is posted again long before so many have buried it
BY_A_PERSON = 1  # Discord's number for an app that a person added to their own account


class Channel:
    def __init__(self, client: discord.Client, channel_id: int, budget: Budget) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self.id = channel_id
        self.budget = budget

    async def send(self, message: Message, nonce: str | None = None) -> int:
        """Post a message, and return its id.

        For a few minutes, Discord takes only one message with the same `nonce`.
        """
        once: dict[str, Any] = {"nonce": nonce} if nonce else {}
        with self.budget.raising_if_limited(("send", self._channel.id)):
            sent = await self._channel.send(**message.as_new, **once)
        return sent.id

    async def edit(self, message_id: int, message: Message) -> None:
        with self.budget.raising_if_limited(("edit", message_id)):
            await self._channel.get_partial_message(message_id).edit(**message.as_edit)

    async def tidy_away(self, message_id: int) -> None:
        """Delete a message if that can be done."""
        with suppress(*FAILURES):
            async with self.budget.slot(Urgency.TIDYING):
                with self.budget.raising_if_limited(("delete", self._channel.id)):
                    await self._channel.get_partial_message(message_id).delete()

    async def own_latest(self) -> list[discord.Message]:
        """List the bot's own among the latest messages, or raise one of `FAILURES`."""
        async with self.budget.slot(Urgency.AWAITED):
            latest = self._channel.history(limit=LATEST)
            return [each async for each in latest if each.author == self._client.user]

    async def open_thread(self, name: str) -> int | None:
        """Give a new thread's id, or None if the bot may not open one here.

        Raise one of `FAILURES` if Discord refuses, or takes longer than `THREAD_WAIT`.
        """
        parent = self._client.get_channel(self._channel.id)
        if not (isinstance(parent, discord.TextChannel) and parent.guild.me):
            return None
        rights = parent.permissions_for(parent.guild.me)
        if not (rights.create_public_threads and rights.send_messages_in_threads):
            return None
        with self.budget.raising_if_limited(("thread", parent.guild.id)):
            async with self.budget.slot(Urgency.AWAITED), asyncio.timeout(THREAD_WAIT):
                thread = await parent.create_thread(
                    name=name[:LONGEST_THREAD_NAME],
                    type=discord.ChannelType.public_thread,
                    auto_archive_duration=ARCHIVE_THREAD_AFTER,
                )
        return thread.id


async def open_inbox(client: discord.Client, user_id: int, budget: Budget) -> int:
    """Give the id of a person's DM with the bot. Only a message shows whether it is open."""
    async with budget.opening_a_dm, budget.slot(Urgency.NEWS):
        return (await client.create_dm(discord.Object(user_id))).id


def only_tokens_work(interaction: discord.Interaction) -> bool:
    """Tell whether the app's commands are here without the bot, so that no channel call works."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    # is_user_integration() would be false for everyone but the person who installed the app.
    only_by_a_person = interaction._integration_owners.keys() == {BY_A_PERSON}
    # A server can also install the commands alone, as the portal's Add App link does by default.
    return only_by_a_person or interaction.client.get_guild(interaction.guild_id) is None
