"""The Discord client: start-up, shutdown and the gateway's events."""

import asyncio
import logging
from functools import partial
from itertools import count

import discord
from yarl import URL

from dominoes_bot.chat.handlers.commands import Tree
from dominoes_bot.chat.handlers.context import Services
from dominoes_bot.chat.handlers.router import answer, click
from dominoes_bot.chat.transport.budget import CONNECTIONS
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.connector import Connector
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.chat.transport.identifying import IdentifyTurns
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.pulse import Pulse
from dominoes_bot.club.calendar import today
from dominoes_bot.model.table import Ending, Pause
from dominoes_bot.settings import Settings
from dominoes_bot.store import if_possible
from dominoes_bot.tables.hearing import Hearing
from dominoes_bot.tables.rights import PERMISSIONS
from dominoes_bot.ui.language import Reader, language_for
from dominoes_bot.views import door

logger = logging.getLogger(__name__)

SWEEP_EVERY = 86400
SAVE_HEARD_EVERY = 60
GATHER_WRITES = 0.1  # seconds, at full strain. Moves cost less CPU when they go in batches
CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
LONGEST_RATE_LIMIT = 30  # seconds that discord.py may sleep through; it allows no fewer
REGISTER_WAIT = 3
REGISTER_AGAIN = 15 * 60


class Client(discord.AutoShardedClient):
    def __init__(self, settings: Settings, services: Services, hearing: Hearing) -> None:
        self.own_shards = shards = settings.own_shards()
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True),  # to count them: not their content
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            guild_ready_timeout=0.5,  # nothing at start-up needs more of a server than its id
            shard_count=settings.shard_count,
            shard_ids=list(shards.ids) if settings.shards else None,  # type: ignore[arg-type]
        )
        self.store, self.tables, self.tasks = services.store, services.tables, services.tasks
        self.metrics, self.displays = services.metrics, services.displays
        self.services, self.hearing = services, hearing
        self.pulse = Pulse(self, hearing, services.tasks)
        self._turns = IdentifyTurns(self, services.store.upkeep, services.tasks)
        self.tree = Tree(self, partial(answer, services))
        self._servers_down: dict[int, list[int]] = {}  # and the tables stopped for each
        self._seconds = count(1)
        self._gateway = URL(str(settings.gateway_url)) if settings.gateway_url else None

    @property
    def invite_link(self) -> str:
        needed = discord.Permissions(**dict.fromkeys(PERMISSIONS, True), create_public_threads=True)
        return discord.utils.oauth_url(self.application_id or 0, permissions=needed)

    async def login(self, token: str) -> None:
        # discord.py would open as many as it was asked for. A connector needs the running loop.
        self.http.connector = Connector(limit=CONNECTIONS + (self.shard_count or 16))
        await super().login(token)

    async def setup_hook(self) -> None:
        self.hearing.begin(await self.store.open_tables.heard(self.own_shards))
        self.hearing.deaf("starting")
        if 0 in self.own_shards.ids:  # what all processes share is left to the first
            # Not for longer, since discord.py sleeps through short rate limits and retries.
            await asyncio.wait([self.tasks.spawn(self._register())], timeout=REGISTER_WAIT)
        logger.info("Invite the bot to a server: %s", self.invite_link)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        self.pulse.start(self._each_second)
        await self._turns.wait(shard_id)
        # The operator's gateway also wins over the one that Discord names.
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)
        self._turns.govern(shard_id)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._turns.identifying()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.metrics.interactions.inc()
        if interaction.type in CLICKS:
            await click(self.services, interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:  # or two tables would take turns to jump each other
            self.displays.talk.hear(message.channel.id, message.id)

    async def on_ready(self) -> None:
        logger.info("Ready as %s", self.user)
        self.hearing.hears("starting")
        await self.save_heard()
        self.tasks.spawn(self.tables.waker.run())
        self.tasks.spawn(self._sweep())

    async def on_shard_ready(self, shard_id: int) -> None:
        self.pulse.connected(shard_id)

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.pulse.disconnected(shard_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        stopped = self._servers_down.setdefault(guild.id, [])
        for table_id in await self.store.open_tables.on_the_clock(guild.id):
            if await self.tables.find(table_id) and guild.id in self._servers_down:
                stopped.append(table_id)
                self.tables.pause(table_id, Pause.SERVER_DOWN)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        for table_id in self._servers_down.pop(guild.id, ()):
            self.tables.resume(table_id, Pause.SERVER_DOWN)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        logger.info("Joined server %d", guild.id)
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
        logger.info("Left server %d", guild.id)
        await self._call_off(await self.store.nights.in_club(guild.id))
        await self._close_tables(await self.store.open_tables.in_club(guild.id))
        await self.store.servers.mark(guild.id, removed=now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(thread.thread_id)

    async def _channel_gone(self, channel_id: int) -> None:
        await self._call_off(await self.store.nights.in_channel(channel_id))
        await self._close_tables(await self.store.open_tables.in_channel(channel_id))

    async def _call_off(self, ids: list[int]) -> None:
        for night_id in ids:
            await self.services.nights.cancel(night_id)

    async def _close_tables(self, ids: list[int]) -> None:
        for table_id in ids:
            await self.tables.close_if_open(table_id, Ending.CHANNEL_GONE)

    def _each_second(self) -> None:
        self.store.database.gathering = GATHER_WRITES * self.pulse.strain
        self.tasks.spawn(self.displays.rest())  # so that a kill loses little of what it knew
        if next(self._seconds) % SAVE_HEARD_EVERY == 0:
            self.tasks.spawn(self.save_heard())

    async def save_heard(self) -> None:
        with if_possible():
            await self.store.open_tables.save_heard(self.own_shards, self.hearing.heard)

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
            await self.services.nights.resume(self.own_shards)
            await self.store.servers.sweep(self.own_shards, joined, now())
            await self.store.players.forget_old_erasures()
            await self.store.dailies.forget_marks(before=today(now()))
            await self.store.moderation.finish_recounts(self.own_shards)
        await self.tables.scrub()
        with if_possible():
            await self.store.upkeep.pack_logs(self.own_shards)
