"""The Discord client: start-up, shutdown and the gateway's events."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

import discord
from yarl import URL

from dominoes_bot.chat.handlers.commands import Tree
from dominoes_bot.chat.handlers.context import Services
from dominoes_bot.chat.handlers.router import answer, route
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.model.shards import shard_of
from dominoes_bot.model.table import Ending, Pause, Table, Venue
from dominoes_bot.settings import Settings
from dominoes_bot.store import if_possible
from dominoes_bot.ui.language import Reader, language_for
from dominoes_bot.views import door
from dominoes_bot.views.notices import PERMISSIONS

logger = logging.getLogger(__name__)

SWEEP_EVERY = 86400
REGISTER_WAIT = 3
REGISTER_AGAIN = 15 * 60


class Client(discord.AutoShardedClient):
    def __init__(self, settings: Settings, services: Services) -> None:
        self.own_shards = shards = settings.own_shards()
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True),  # to count them: not their content
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=list(shards.ids) if settings.shards else None,  # type: ignore[arg-type]
        )
        self.store, self.tables, self.tasks = services.store, services.tables, services.tasks
        self.metrics, self.displays = services.metrics, services.displays
        self._answer = partial(answer, services)
        self.tree = Tree(self, self._answer)
        self._servers_down: set[int] = set()
        self._gateway = URL(str(settings.gateway_url)) if settings.gateway_url else None

    @property
    def invite_link(self) -> str:
        needed = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        return discord.utils.oauth_url(self.application_id or 0, permissions=needed)

    async def setup_hook(self) -> None:
        if 0 in self.own_shards.ids:  # what all processes share is left to the first
            # Not for longer, since discord.py sleeps through a rate limit that may last a day.
            await asyncio.wait([self.tasks.spawn(self._register())], timeout=REGISTER_WAIT)
        logger.info("Invite the bot to a server: %s", self.invite_link)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        # The operator's gateway also wins over the one that Discord names.
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.metrics.interactions.inc()
        if interaction.type is not discord.InteractionType.application_command:
            await self._answer(interaction, route)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:  # or two tables would take turns to jump each other
            self.displays.hear(message.channel.id, message.id)

    async def on_ready(self) -> None:
        logger.info("Ready as %s, with %d live tables", self.user, len(self.tables))
        await self._sweep()

    async def on_shard_ready(self, shard_id: int) -> None:
        for table in self._tables_on(shard_id):
            self.tables.resume(table.id, Pause.OFFLINE)

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        for table in self._tables_on(shard_id):
            self.tables.pause(table.id, Pause.OFFLINE)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._servers_down.add(guild.id)
        for table in self.tables:
            if table.venue.club_id == guild.id:
                self.tables.pause(table.id, Pause.SERVER_DOWN)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._servers_down:  # this also comes for every server at start-up
            self._servers_down.remove(guild.id)
            for table in self.tables:
                if table.venue.club_id == guild.id:
                    self.tables.resume(table.id, Pause.SERVER_DOWN)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.servers.mark(guild.id, removed=None)
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            rights = channel.permissions_for(guild.me)
            if rights.view_channel and rights.send_messages:
                await self.welcome(channel, language_for(guild.preferred_locale.value))
                return

    async def welcome(self, channel: discord.abc.Messageable, language: str) -> None:
        try:
            render = partial(door.welcome, await self.tree.command_id())
            await deliver(Reader(language), {}, render, lambda sent: channel.send(**sent.as_new))
        except FAILURES as error:
            logger.warning("A new server got no welcome (%s)", describe(error))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close_tables(lambda venue: venue.club_id == guild.id)
        await self.store.servers.mark(guild.id, removed=now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_tables(lambda venue: venue.channel_id == channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._close_tables(lambda venue: venue.channel_id == thread.thread_id)

    def _tables_on(self, shard_id: int) -> list[Table]:
        count = self.shard_count or 1
        return [each for each in self.tables if shard_of(each.venue.club_id, count) == shard_id]

    async def _close_tables(self, gone: Callable[[Venue], bool]) -> None:
        for table in self.tables:
            if gone(table.venue):
                await self.tables.close_if_open(table.id, Ending.CHANNEL_GONE)

    async def _register(self) -> None:
        """Games go on without this, since old buttons and any old commands still work."""
        try:
            await self.tree.register(self.store.servers, self.application_id or 0)
        except FAILURES as error:
            logger.warning("The commands were not registered (%s); will retry", describe(error))
            self.tasks.later(self.tree, REGISTER_AGAIN, self._register)

    async def _sweep(self) -> None:
        self.tasks.later(self.store, SWEEP_EVERY, self._sweep)
        joined = {guild.id for guild in self.guilds}
        with if_possible():
            await self.store.servers.sweep(self.own_shards, joined, now())
        await self.tables.scrub()
