"""The bot, put together. No other module knows all of its parts."""

import asyncio
from contextlib import suppress
from functools import partial

from dominoes_bot.chat import handlers
from dominoes_bot.chat.client import Client
from dominoes_bot.chat.context import Services
from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.feature import Parts
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport import emojis
from dominoes_bot.chat.transport.admission import Admission
from dominoes_bot.chat.transport.budget import Budget
from dominoes_bot.chat.transport.channel import Channel, open_inbox
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.server import Server
from dominoes_bot.chat.views.guide import Links
from dominoes_bot.features import FEATURES
from dominoes_bot.games import KINDS
from dominoes_bot.metrics import Metrics
from dominoes_bot.settings import Settings
from dominoes_bot.store import Store
from dominoes_bot.tables.archive import Archive
from dominoes_bot.tables.clubs import Clubs
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.live import Shared
from dominoes_bot.tables.members import Members
from dominoes_bot.tables.opening import Opening
from dominoes_bot.tables.outages import OutageClock
from dominoes_bot.tables.play import Dealer
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.taking_part import TakingPart
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks

SHUTDOWN_GRACE = 3  # seconds

ROUTES = Routes.joined(*handlers.ROUTES, *(each for feature in FEATURES for each in feature.routes))


class Bot(Client):
    def __init__(
        self, settings: Settings, clocks: bool = True, dealer: Dealer | None = None
    ) -> None:
        """Without `clocks` nothing happens by itself, which the demo needs."""
        shards = settings.own_shards()
        store = Store(settings.place, KINDS)
        tasks = Tasks(timers=clocks)
        outages = OutageClock(now)
        self.workers = Workers()
        self._budget = Budget(settings.requests_per_second, share=len(shards.ids) / shards.count)
        self._tile_emojis = settings.tile_emojis
        open_channel = partial(Channel, self, budget=self._budget)

        listeners: list[Listener] = []  # filled below, since each needs the tables
        shared = Shared(
            store=store,
            tasks=tasks,
            workers=self.workers,
            listeners=listeners,
            dealer=dealer,
            now=now,
            lost=lambda: outages.lost if clocks else 0,
            has_heard=lambda club_id: self.pulse.has_heard(club_id),
            wait_for_room=self._budget.wait_for_room,
            watchers_for=lambda table: displays.watchers_for(table),
        )
        tables = Tables(shared, shards)
        members = Members(store, tables, tasks, listeners, shards)
        displays: Displays = Displays(store, tables, tasks, open_channel, lambda: self.pulse.strain)
        parts = Parts(
            store=store,
            tables=tables,
            members=members,
            displays=displays,
            open_channel=open_channel,
            open_server=partial(Server, self, budget=self._budget),
            open_inbox=partial(open_inbox, self, budget=self._budget),
            wait_for_room=self._budget.wait_for_room,
            tasks=tasks,
            workers=self.workers,
            shards=shards,
            now=now,
            listeners=listeners,
        )
        listeners += [displays, *(feature.service(parts) for feature in FEATURES)]
        store.tables.while_saving = [listener.saving for listener in listeners]

        services = Services(
            tables=tables,
            opening=Opening(store, tables, now),
            taking_part=TakingPart(store, tables, now),
            archive=Archive(shared, tables),
            members=members,
            clubs=Clubs(store, tables, members, listeners, KINDS),
            listeners=listeners,
            openers=[feature.opener for feature in FEATURES if feature.opener],
            displays=displays,
            open_channel=open_channel,
            admission=Admission(outages),
            tasks=tasks,
            metrics=Metrics(lambda: len(tables), lambda: self.workers.busy),
            emojis={},
            links=Links(str(settings.privacy_url or ""), str(settings.support_url or "")),
        )
        super().__init__(settings, store, services, ROUTES, outages)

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
                    await self.tables.sleeper.run()
                    await self.save_outage_clock()
        await super().close()
        self.workers.close()
        await self.store.close()

    async def _find_emojis(self) -> None:
        upload = self.own_shards.is_first
        self.services.emojis |= await emojis.provide(self, self._budget, upload)
