"""Watching a real connection: whether the process is running, and whether the gateway is."""

import asyncio
import time
from collections.abc import Callable

import discord
from discord.gateway import KeepAliveHandler

from dominoes_bot.model.shards import shard_of
from dominoes_bot.tables.outages import OutageClock
from dominoes_bot.tasks import Tasks

BUSY = 0.4  # the share of a core at which the process counts as busy
STALL = 1  # seconds by which the once-a-second beat must be late to count as a stall
SILENCE = 3  # seconds without an answer to a heartbeat


class Pulse:
    """Notices when the process stalls or the gateway goes quiet, and tells the outage clock.

    It reads private attributes of discord.py, which keeps a connection's health nowhere else.
    """

    def __init__(
        self, client: discord.AutoShardedClient, outages: OutageClock, tasks: Tasks
    ) -> None:
        self._client = client
        self._outages = outages
        self._tasks = tasks
        self._each_second: Callable[[], None] | None = None
        self._last_frame: dict[int, float] = {}  # when each shard last heard anything
        self._asking: dict[int, asyncio.Task[object]] = {}
        self._load = 0.0  # the share of a core in use lately

    @property
    def strain(self) -> float:
        """Strain runs from 0 for an idle process to 1 for a busy one, which batches its work."""
        return min(1, self._load / BUSY)

    def start(self, each_second: Callable[[], None]) -> None:
        if not self._each_second:
            self._each_second = each_second
            self._schedule()

    def disconnected(self, shard_id: int) -> None:
        """Pause the outage clock from the last time that the shard heard anything.

        A connection that dies in silence is given up only a minute or two later.
        """
        self._outages.pause(("offline", shard_id), since=self._last_frame.get(shard_id))

    def connected(self, shard_id: int) -> None:
        self._outages.resume(("offline", shard_id))

    async def has_heard(self, club_id: int) -> bool:
        """Tell whether every click made so far in a club has arrived.

        The gateway keeps order, so its answer to a heartbeat comes after every earlier click.
        """
        if self._each_second and not self._outages.in_trouble:
            shard_id = shard_of(club_id, self._client.shard_count or 1)
            if shard_id not in self._asking:
                self._asking[shard_id] = self._tasks.spawn(self._ask(shard_id))
            await asyncio.shield(self._asking[shard_id])
        return not self._outages.in_trouble

    async def _ask(self, shard_id: int) -> None:
        # Waiting lets many tables share one heartbeat, and lets clicks on their way arrive.
        await asyncio.sleep(1)
        del self._asking[shard_id]
        asked = time.perf_counter()
        try:
            if heart := self._heart(shard_id):
                await heart.ws.send_heartbeat(heart.beat())
            while not self._has_answered(shard_id, since=asked):
                silent = time.perf_counter() > asked + SILENCE
                if silent:
                    self._outages.pause(("silent", shard_id), self._last_frame.get(shard_id))
                await asyncio.sleep(1 if silent else 0.02)
        except (discord.ConnectionClosed, OSError):
            self._outages.missed(self._last_frame.get(shard_id, 0))
        finally:
            self._outages.resume(("silent", shard_id))

    def _has_answered(self, shard_id: int, since: float) -> bool:
        heart = self._heart(shard_id)
        return heart is not None and heart._last_ack > since

    def _heart(self, shard_id: int) -> KeepAliveHandler | None:
        shard = self._client.get_shard(shard_id)
        return shard._parent.ws._keep_alive if shard else None

    def _schedule(self) -> None:
        began = time.monotonic()
        spent = time.process_time()
        self._tasks.later(self, 1, lambda: self._beat(began, spent))

    async def _beat(self, began: float, spent: float) -> None:
        self._schedule()
        now = time.monotonic()
        if now - began > 1 + STALL:
            self._outages.missed(began)
        latest_load = (time.process_time() - spent) / (now - began)
        self._load = (self._load + latest_load) / 2
        for shard_id in self._client.shards:
            if heart := self._heart(shard_id):
                self._last_frame[shard_id] = now - (time.perf_counter() - heart._last_recv)
        assert self._each_second
        self._each_second()
