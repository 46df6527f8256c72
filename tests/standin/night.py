"""A knockout on the stand-in, whose entrants settle each match by a forfeit."""

import asyncio
import re

from tests.standin.party import new_user
from tests.standin.server import StandIn
from tests.standin.world import Message


class Knockout:
    def __init__(self, discord: StandIn) -> None:
        self.discord, self.channel = discord, discord.channel()
        self.organiser = new_user()
        self.lost: set[str] = set()  # the names of those who were seen to forfeit
        self.channel.watchers.append(self._see)

    def showing(self, label: str) -> list[Message]:
        threads = [
            each
            for each in self.discord.rest.channels.values()
            if each.parent_id == self.channel.id
        ]
        messages = [each for room in (self.channel, *threads) for each in room.messages.values()]
        return [each for each in messages if label in each.enabled and not each.viewer]

    @property
    def cards(self) -> list[str]:
        return [each.text for each in self.channel.messages.values() if "champion" in each.text]

    async def start(self, entrants: int) -> None:
        await self.discord.command(self.channel, self.organiser, "night")
        (message,) = await self.channel.until(lambda: self.showing("Enter"))
        for _ in range(entrants):
            await (await self.discord.click(message, new_user(), "Enter")).answered()
        await self.channel.until(lambda: f"Entered: {entrants}" in message.text)
        await self.discord.click(message, self.organiser, "Start")

    async def play(self) -> None:
        while not self.cards:
            for call in self.showing("Forfeit")[:1]:
                user = int(re.findall(r"<@(\d+)>", call.text)[-1])
                await self._forfeit(call, user)
            await asyncio.sleep(0.05)

    async def _forfeit(self, call: Message, user: int) -> None:
        """Answer the question if it has come, and otherwise ask for it."""
        own = (each for each in call.channel.messages.values() if each.viewer == user)
        question = next((each for each in own if "Forfeit" in each.enabled), None)
        await self.discord.click(question or call, user, "Forfeit")

    def _see(self, message: Message) -> None:
        self.lost.update(re.findall(r"(\S+) declined", message.text))
