"""Clubs as a whole. A club is a server, a private chat, or a person's DM with the bot.

This keeps their settings, and sees to their tables when the bot is removed, a channel is deleted
or a server goes down.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Pause
from dominoes_bot.model.venue import Venue
from dominoes_bot.store import Store, if_possible
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.members import Members
from dominoes_bot.tables.service import Tables


class Clubs:
    def __init__(
        self,
        store: Store,
        tables: Tables,
        members: Members,
        listeners: Sequence[Listener],
        kinds: Mapping[str, AnyKind],
    ) -> None:
        self._store = store
        self._tables = tables
        self._members = members
        self._listeners = listeners
        self._kinds = kinds
        self._servers_down: dict[int, list[int]] = {}  # each with the tables stopped for it

    def settings(self, club_id: int) -> ServerSettings:
        return self._store.servers.settings(club_id)

    def language_at(self, venue: Venue) -> str:
        return self._store.servers.language_at(venue)

    async def change_settings(
        self, club_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> None:
        """Raise `BadRules`, and change nothing, if the default game could then never be dealt."""

        def checked(old: ServerSettings) -> ServerSettings:
            new = change(old)
            new.setup(self._kinds[new.game])  # raises if the rules cannot be played
            return new

        await self._store.servers.change_settings(club_id, checked)

    async def bot_added(self, server_id: int) -> None:
        await self._store.servers.note_absence(server_id, since=None)

    async def bot_removed(self, server_id: int, now: float) -> None:
        """Close all that is open in the server, and start the countdown to its erasure."""
        for listener in self._listeners:
            await listener.server_left(server_id)
        for table_id in await self._store.open_tables.in_club(server_id):
            await self._tables.channel_gone(table_id)
        await self._store.servers.note_absence(server_id, since=now)

    async def channel_deleted(self, channel_id: int) -> None:
        for listener in self._listeners:
            await listener.channel_deleted(channel_id)
        for table_id in await self._store.open_tables.in_channel(channel_id):
            await self._tables.channel_gone(table_id)

    async def server_went_down(self, server_id: int) -> None:
        """Stop the clocks of the server's tables until it is back."""
        stopped = self._servers_down.setdefault(server_id, [])
        for table_id in await self._store.open_tables.on_the_clock(server_id):
            live = await self._tables.wake(table_id)
            if live and server_id in self._servers_down:  # it may be back already
                stopped.append(table_id)
                live.trouble_began(Pause.SERVER_DOWN, reporter=self)

    def server_came_back(self, server_id: int) -> None:
        for table_id in self._servers_down.pop(server_id, ()):
            if live := self._tables.live_for(table_id):
                live.trouble_ended(Pause.SERVER_DOWN, reporter=self)

    async def sweep(self, shards: Shards, joined: Collection[int], now: float) -> None:
        """Do the day's housekeeping. `joined` is the servers that the bot is in.

        Each part goes ahead even if the database failed the one before.
        """
        for listener in self._listeners:
            with if_possible():
                await listener.each_day()
        with if_possible():
            await self._store.servers.sweep(shards, joined, now)
            await self._store.players.forget_old_erasures()
        await self._members.scrub()  # finishes any erasure, and tries again by itself
        with if_possible():
            await self._store.upkeep.pack_logs(shards)  # that the first release left unpacked
