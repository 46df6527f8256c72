"""The Discord client: start-up, and the gateway's events."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from itertools import count

import discord
from yarl import URL

from dominoes_bot.chat import router
from dominoes_bot.chat.commands import Tree
from dominoes_bot.chat.context import Services
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.budget import CONNECTIONS
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.chat.transport.identifying import IdentifyTurns
from dominoes_bot.chat.transport.payloads import OneWriteConnector, deliver
from dominoes_bot.chat.transport.pulse import Pulse
from dominoes_bot.chat.views import door
from dominoes_bot.settings import Settings
from dominoes_bot.store import Store, if_possible
from dominoes_bot.tables.outages import OutageClock
from dominoes_bot.tables.rights import PERMISSIONS
from dominoes_bot.ui.language import Reader, language_for

logger = logging.getLogger(__name__)

CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
NICE_TO_HAVE = "create_public_threads", "create_events"  # permissions that it can do without
SPARE_CONNECTIONS = 16  # for the gateway, when Discord chooses the number of shards

# These are in seconds.
SWEEP_EVERY = 86400
SAVE_OUTAGE_CLOCK_EVERY = 60
GATHER_WRITES = 0.1  # the longest that a commit waits for others to share it, which saves CPU
LONGEST_RATE_LIMIT = 30  # that discord.py may sleep through; it allows no fewer
REGISTER_WAIT = 3  # for which start-up waits for the commands to be registered
REGISTER_AGAIN = 15 * 60  # after that has failed


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        settings: Settings,
        store: Store,
        services: Services,
        routes: Routes,
        outages: OutageClock,
    ) -> None:
        self.own_shards = settings.own_shards()
        shard_ids = list(self.own_shards.ids) if settings.shards else None
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True),  # to count them: not their content
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            guild_ready_timeout=0.5,  # nothing at start-up needs more of a server than its id
            shard_count=settings.shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.store = store
        self.services = services
        self.tables = services.tables
        self.tasks = services.tasks
        self.metrics = services.metrics
        self.outages = outages
        self.pulse = Pulse(self, outages, services.tasks)
        self.tree = Tree(self, routes.commands, partial(router.answer, services))
        self.note_clicked: Callable[[discord.Message], None] = lambda message: None
        self._routes = routes
        self._identify_turns = IdentifyTurns(self, store.upkeep, services.tasks)
        self._second_counter = count(1)
        self._gateway = URL(str(settings.gateway_url)) if settings.gateway_url else None

    @property
    def invite_link(self) -> str:
        needed = discord.Permissions(**dict.fromkeys((*PERMISSIONS, *NICE_TO_HAVE), True))
        return discord.utils.oauth_url(self.application_id or 0, permissions=needed)

    async def login(self, token: str) -> None:
        # discord.py sets no limit on connections. A connector needs the running loop.
        limit = CONNECTIONS + (self.shard_count or SPARE_CONNECTIONS)
        self.http.connector = OneWriteConnector(limit=limit)
        await super().login(token)

    async def setup_hook(self) -> None:
        self.outages.begin(await self.store.upkeep.outage_clock(self.own_shards))
        self.outages.pause("starting")
        if self.own_shards.is_first:
            # Not for longer, since discord.py sleeps through short rate limits and retries.
            await asyncio.wait([self.tasks.spawn(self._register())], timeout=REGISTER_WAIT)
        logger.info("Invite the bot to a server: %s", self.invite_link)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        self.pulse.start(self._each_second)
        await self._identify_turns.wait(shard_id)
        # The host's gateway also wins over the one that Discord names.
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)
        self._identify_turns.patch_shard(shard_id)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._identify_turns.before_identify()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.metrics.interactions.inc()
        if interaction.message:
            self.note_clicked(interaction.message)
        if interaction.type in CLICKS:
            await router.click(self.services, self._routes, interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:  # or two tables would take turns to jump each other
            self.services.displays.talk.hear(message.channel.id, message.id)

    async def on_ready(self) -> None:
        if self.is_closed():  # discord.py announces this even if the bot has closed meanwhile
            return
        logger.info("Ready as %s", self.user)
        self.outages.resume("starting")
        await self.save_outage_clock()
        self.tasks.spawn(self.tables.waker.run())
        self.tasks.spawn(self._sweep())

    async def on_shard_ready(self, shard_id: int) -> None:
        self.pulse.connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.pulse.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.pulse.disconnected(shard_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.services.clubs.server_went_down(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.services.clubs.server_came_back(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        logger.info("Joined server %d", guild.id)
        await self.services.clubs.bot_added(guild.id)
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            rights = channel.permissions_for(guild.me)
            if rights.view_channel and rights.send_messages:
                await self.welcome(channel, language_for(guild.preferred_locale.value))
                return

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        logger.info("Left server %d", guild.id)
        await self.services.clubs.bot_removed(guild.id, now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.clubs.channel_deleted(channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.services.clubs.channel_deleted(thread.thread_id)

    async def welcome(self, channel: discord.abc.Messageable, language: str) -> None:
        try:
            render = partial(door.welcome, await self.tree.command_id())
            await deliver(Reader(language), {}, render, lambda sent: channel.send(**sent.as_new))
        except FAILURES as error:
            logger.warning("A new server got no welcome (%s)", describe(error))

    async def save_outage_clock(self) -> None:
        with if_possible():
            await self.store.upkeep.save_outage_clock(self.own_shards, self.outages.reading)

    def _each_second(self) -> None:
        self.store.database.gathering = GATHER_WRITES * self.pulse.strain
        self.tasks.spawn(self.tables.sleeper.run())  # often, so that a kill loses little
        if next(self._second_counter) % SAVE_OUTAGE_CLOCK_EVERY == 0:
            self.tasks.spawn(self.save_outage_clock())

    async def _register(self) -> None:
        """Register the commands, or try later. Old buttons and commands work meanwhile."""
        try:
            await self.tree.register(self.store.servers, self.application_id or 0)
        except FAILURES as error:
            logger.warning("The commands were not registered (%s); will retry", describe(error))
            self.tasks.later(self.tree, REGISTER_AGAIN, self._register)

    async def _sweep(self) -> None:
        """Do the day's housekeeping, and schedule the next day's."""
        self.tasks.later(self.store, SWEEP_EVERY, self._sweep)
        joined = {guild.id for guild in self.guilds}
        await self.services.clubs.sweep(self.own_shards, joined, now())
