"""What the bot can do in a server besides messages: list an event, and move a role."""

from contextlib import suppress
from datetime import UTC, datetime
from enum import Enum, auto

import discord

from dominoes_bot.chat.transport.budget import Budget, Urgency
from dominoes_bot.chat.transport.faults import FAILURES


class RoleTrouble(Enum):
    """Why the bot cannot give a role."""

    NO_PERMISSION = auto()
    TOO_HIGH = auto()
    GONE = auto()


class Server:
    def __init__(self, client: discord.Client, server_id: int, budget: Budget) -> None:
        self._client = client
        self._id = server_id
        self._budget = budget

    async def add_event(
        self, name: str, about: str, channel_id: int, start: float, end: float
    ) -> int | None:
        """Give the event's id, or None if the bot may not make one or Discord will not take it."""
        server = self._client.get_guild(self._id)
        channel = server.get_channel_or_thread(channel_id) if server else None
        if not (server and channel and server.me and server.me.guild_permissions.create_events):
            return None
        with suppress(*FAILURES):
            async with self._budget.slot(Urgency.NEWS):
                event = await server.create_scheduled_event(
                    name=name,
                    description=about,
                    start_time=datetime.fromtimestamp(start, UTC),
                    end_time=datetime.fromtimestamp(end, UTC),
                    entity_type=discord.EntityType.external,
                    privacy_level=discord.PrivacyLevel.guild_only,
                    location=f"#{channel.name}"[:100],
                )
            return event.id
        return None

    async def remove_event(self, event_id: int) -> None:
        """Delete an event if that can be done. A moderator may have done it already."""
        with suppress(*FAILURES):
            async with self._budget.slot(Urgency.TIDYING):
                await self._client.http.delete_scheduled_event(self._id, event_id)

    def trouble_with(self, role_id: int) -> RoleTrouble | None:
        server = self._client.get_guild(self._id)
        if not (server and server.me and server.me.guild_permissions.manage_roles):
            return RoleTrouble.NO_PERMISSION
        role = server.get_role(role_id)
        if role is None:
            return RoleTrouble.GONE
        return None if role.is_assignable() else RoleTrouble.TOO_HIGH

    async def set_role(self, user_id: int, role_id: int, has_it: bool) -> bool:
        """Return whether there is nothing more to do, as also when the person or role has gone."""
        if trouble := self.trouble_with(role_id):
            return trouble is RoleTrouble.GONE
        change = self._client.http.add_role if has_it else self._client.http.remove_role
        try:
            async with self._budget.slot(Urgency.NEWS):
                await change(self._id, user_id, role_id)
        except FAILURES as error:
            return isinstance(error, discord.NotFound)
        return True
