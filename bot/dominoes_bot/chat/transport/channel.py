"""A channel's messages, reached without a token. Each call needs a slot of the budget."""

from typing import Any

import discord

from dominoes_bot.chat.transport.budget import Budget
from dominoes_bot.chat.transport.payloads import Message


class Channel:
    def __init__(self, channel: discord.PartialMessageable, budget: Budget) -> None:
        self._channel = channel
        self.budget = budget

    async def send(self, message: Message, nonce: str | None = None) -> int:
        """For a few minutes, Discord takes only one message with the same `nonce`."""
        once: dict[str, Any] = {"nonce": nonce} if nonce else {}
        return (await self._channel.send(**message.as_new | once)).id

    async def edit(self, message_id: int, message: Message) -> None:
        await self._channel.get_partial_message(message_id).edit(**message.as_edit)

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()
