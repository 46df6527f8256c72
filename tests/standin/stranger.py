"""Someone in a server of their own, who plays online in their DM with the bot."""

from tests.standin import payloads
from tests.standin.party import moves, new_user
from tests.standin.server import StandIn
from tests.standin.world import Interaction, Message


class Stranger:
    def __init__(self, discord: StandIn, server: int) -> None:
        self.discord = discord
        self.user = new_user()
        self.name = payloads.user(self.user)["username"]
        self.channel = discord.channel(server)
        self.inbox = discord.rest.inbox(self.user)
        self.ever_shown: list[str] = []
        for channel in (self.channel, self.inbox):
            channel.watchers.append(self._see)

    def offering(self, label: str) -> Message | None:
        """Give the newest message in their DM that has this button."""
        return next((m for m in reversed(self.inbox.messages.values()) if label in m.enabled), None)

    @property
    def to_play(self) -> Message | None:
        return next((m for m in reversed(self.inbox.messages.values()) if moves(m)), None)

    async def search(self, game: str) -> Interaction:
        return await self.discord.command(self.channel, self.user, "online", game=game)

    async def tap(self, label: str) -> Interaction:
        message = await self.inbox.until(lambda: self.offering(label))
        return await self.discord.click(message, self.user, label)

    async def move(self) -> None:
        message = self.to_play
        before = message.components
        event = await self.discord.click(message, self.user, moves(message)[0])
        if await event.answered():
            await self.inbox.until(lambda: message.components is not before)

    def _see(self, message: Message) -> None:
        self.ever_shown.append(f"{message.text} {message.alts} {message.components}")
