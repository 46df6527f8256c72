"""The bot, put together. No other module knows all of its parts."""

import logging

from dominoes_bot.chat.client import Client
from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.handlers.context import Services
from dominoes_bot.chat.transport import emojis
from dominoes_bot.chat.transport.budget import Budget
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.games import KINDS
from dominoes_bot.metrics import Metrics
from dominoes_bot.settings import Settings
from dominoes_bot.store import Store
from dominoes_bot.tables.live import Shared
from dominoes_bot.tables.play import Dealer, shuffle
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks

logger = logging.getLogger(__name__)

SHUTDOWN_GRACE = 3


class Bot(Client):
    def __init__(self, settings: Settings, clocks: bool = True, dealer: Dealer = shuffle) -> None:
        """Without `clocks` nothing happens by itself, which the demo needs."""
        shards, store = settings.own_shards(), Store(settings.database, KINDS)
        tasks, workers = Tasks(timers=clocks), Workers()
        shared = Shared(store, tasks, workers, now, dealer, lambda table: displays.show(table))
        tables = Tables(shared, shards)
        self._budget = budget = Budget(share=len(shards.ids) / shards.count)
        displays: Displays = Displays(
            store, tables, tasks, lambda at: Channel(self.get_partial_messageable(at), budget)
        )
        metrics = Metrics(lambda: len(tables), lambda: workers.busy)
        self.services = Services(store, tables, displays, workers, tasks, metrics, emojis={})
        self._tile_emojis = settings.tile_emojis
        super().__init__(settings, self.services)

    async def setup_hook(self) -> None:
        await self.store.open()
        path, new = self.store.database.path.absolute(), self.store.is_new
        logger.info("Database: %s%s", path, " (new, so empty)" if new else "")
        await self.tables.load()
        await self.displays.load()
        await super().setup_hook()
        if self._tile_emojis:
            self.tasks.spawn(self._find_emojis())

    async def close(self) -> None:
        await self.tasks.stop(SHUTDOWN_GRACE)
        await super().close()
        self.services.workers.close()
        await self.store.close()

    async def _find_emojis(self) -> None:
        first = 0 in self.own_shards.ids
        self.services.emojis |= await emojis.provide(self, self._budget, upload=first)
