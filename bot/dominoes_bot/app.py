"""The bot, put together. No other module knows all of its parts."""

import asyncio
from contextlib import suppress
from functools import partial

from dominoes_bot.chat.client import Client
from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.displays.night import NightBoards
from dominoes_bot.chat.handlers.context import Services
from dominoes_bot.chat.transport import emojis
from dominoes_bot.chat.transport.admission import Admission
from dominoes_bot.chat.transport.budget import Budget
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.games import KINDS
from dominoes_bot.metrics import Metrics
from dominoes_bot.nights.service import Nights
from dominoes_bot.settings import Settings
from dominoes_bot.store import Store
from dominoes_bot.tables.hearing import Hearing
from dominoes_bot.tables.live import Shared
from dominoes_bot.tables.play import Dealer
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks
from dominoes_bot.views.guide import Links

SHUTDOWN_GRACE = 3


class Bot(Client):
    def __init__(
        self, settings: Settings, clocks: bool = True, dealer: Dealer | None = None
    ) -> None:
        """Without `clocks` nothing happens by itself, which the demo needs."""
        shards, store = settings.own_shards(), Store(settings.place, KINDS)
        tasks, workers, hearing = Tasks(timers=clocks), Workers(), Hearing(now)
        self._budget = budget = Budget(share=len(shards.ids) / shards.count)
        shared = Shared(
            store,
            tasks,
            workers,
            now,
            lost=lambda: hearing.lost if clocks else 0,
            dealer=dealer,
            has_heard=lambda club_id: self.pulse.has_heard(club_id),
            has_room=budget.has_room,
            woke=lambda table: displays.wake(table),
            show=lambda table: displays.show(table),
            fixture_over=lambda night_id: nights.stir(night_id),
        )
        tables = Tables(shared, shards)
        channel = partial(Channel, self, budget=budget)
        displays: Displays = Displays(store, tables, tasks, channel, lambda: self.pulse.strain)
        boards = NightBoards(store, displays, tasks, channel)
        nights: Nights = Nights(store, tables, tasks, boards, now)
        metrics, admission = Metrics(lambda: len(tables), lambda: workers.busy), Admission(hearing)
        services = Services(
            store,
            tables,
            displays,
            nights,
            boards,
            workers,
            tasks,
            metrics,
            admission,
            emojis={},
            links=Links(str(settings.privacy_url or ""), str(settings.support_url or "")),
            open_channel=channel,
        )
        self._tile_emojis = settings.tile_emojis
        super().__init__(settings, services, hearing)

    async def setup_hook(self) -> None:
        await self.store.open()
        await super().setup_hook()
        if self._tile_emojis:
            self.tasks.spawn(self._find_emojis())

    async def close(self) -> None:
        await self.tasks.stop(SHUTDOWN_GRACE)
        if self.is_ready():
            with suppress(TimeoutError):  # behind a write that is waiting for its database
                async with asyncio.timeout(SHUTDOWN_GRACE):
                    await self.displays.rest()
                    await self.save_heard()
        await super().close()
        self.services.workers.close()
        await self.store.close()

    async def _find_emojis(self) -> None:
        first = self.own_shards.is_first
        self.services.emojis |= await emojis.provide(self, self._budget, upload=first)
