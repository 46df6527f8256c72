"""The Discord client, which ties the store, the tables and their messages together."""

import logging
from collections.abc import Callable

import discord
from yarl import URL

from dominoes_bot.chat import emojis
from dominoes_bot.chat.access import NEEDED
from dominoes_bot.chat.budget import Budget
from dominoes_bot.chat.commands import Tree
from dominoes_bot.chat.faults import FAILURES, describe
from dominoes_bot.chat.messages import Emojis
from dominoes_bot.chat.reply import Interaction
from dominoes_bot.chat.router import answer, route
from dominoes_bot.chat.showing import Displays
from dominoes_bot.metrics import Metrics
from dominoes_bot.model.shards import shard_of
from dominoes_bot.model.table import Ending, Pause, Place, Stage, Table
from dominoes_bot.settings import Settings
from dominoes_bot.store import Store, StoreError, servers
from dominoes_bot.tables.live import House
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks

logger = logging.getLogger(__name__)

SWEEP_EVERY = 86400
REGISTER_AGAIN = 15 * 60
SHUTDOWN_GRACE = 3


class Bot(discord.AutoShardedClient):
    def __init__(self, settings: Settings, clocks: bool = True) -> None:
        """Without `clocks` nothing happens by itself, which the demo needs."""
        self.own_shards = shards = settings.own_shards()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=list(shards.ids) if settings.shards else None,  # type: ignore[arg-type]
        )
        self.store = Store(settings.database)
        self.tasks = Tasks(timers=clocks)
        self.displays = Displays(self)
        self.workers = Workers()
        house = House(self.store, self.tasks, self.workers, self.now, self.displays.show)
        self.tables = Tables(house, shards)
        self.budget = Budget(self.now, share=len(shards.ids) / shards.count)
        self.metrics = Metrics(lambda: len(self.tables), lambda: self.workers.busy)
        self.tree = Tree(self)
        self.emojis_by_tile: Emojis = {}
        self._servers_down: set[int] = set()
        self._tile_emojis = settings.tile_emojis
        self._gateway = URL(str(settings.gateway_url)) if settings.gateway_url else None

    @staticmethod
    def now() -> float:
        """The one clock. It is discord.py's, which a simulated Discord can set."""
        return discord.utils.utcnow().timestamp()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)

    async def setup_hook(self) -> None:
        await self.tables.load()
        for table in self.tables:
            if table.stage is not Stage.DRAFT:
                self.displays.of(table)
        # What is shared by all processes is left to the one with the first shard.
        first = 0 in self.own_shards.ids
        if first:
            await self._register()
        if self._tile_emojis:
            self.tasks.spawn(emojis.provide(self, upload=first))
        logger.info("Invite the bot to a server: %s", self.invite_link)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        # The operator's gateway also wins over the one that Discord names.
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    async def close(self) -> None:
        await self.tasks.stop(SHUTDOWN_GRACE)
        await super().close()
        self.workers.close()
        self.store.close()

    async def on_interaction(self, interaction: Interaction) -> None:
        self.metrics.interactions.inc()
        if interaction.type is not discord.InteractionType.application_command:
            await answer(interaction, route)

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
            if table.place.server_id == guild.id:
                self.tables.pause(table.id, Pause.SERVER_DOWN)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._servers_down:  # this also comes for every server at start-up
            self._servers_down.remove(guild.id)
            for table in self.tables:
                if table.place.server_id == guild.id:
                    self.tables.resume(table.id, Pause.SERVER_DOWN)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.write(servers.mark, guild.id, removed=None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close_tables(lambda place: place.server_id == guild.id)
        await self.store.write(servers.mark, guild.id, removed=self.now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_tables(lambda place: place.channel_id == channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._close_tables(lambda place: place.channel_id == thread.thread_id)

    def _tables_on(self, shard_id: int) -> list[Table]:
        count = self.shard_count or 1
        return [each for each in self.tables if shard_of(each.place.server_id, count) == shard_id]

    async def _close_tables(self, gone: Callable[[Place], bool]) -> None:
        for table in self.tables:
            if gone(table.place):
                await self.tables.close_if_open(table.id, Ending.CHANNEL_GONE)

    async def _register(self) -> None:
        """Games go on without this, since old buttons and any old commands still work."""
        try:
            await self.tree.register()
        except FAILURES as error:
            logger.warning("The commands were not registered (%s); will retry", describe(error))
            self.tasks.later(self.tree, REGISTER_AGAIN, self._register)

    async def _sweep(self) -> None:
        self.tasks.later(servers.sweep, SWEEP_EVERY, self._sweep)
        joined = {guild.id for guild in self.guilds}
        try:
            await self.store.write(servers.sweep, self.own_shards, joined, self.now())
        except StoreError as error:
            logger.warning("%s", error)
