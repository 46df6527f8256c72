"""When a shard may identify, which is how it starts a new session on the gateway.

Discord takes one identify in five seconds from the whole bot, and resets the token of a bot that
uses up its allowance for the day. Each shard waits before it opens a connection, since discord.py
gives a reconnection only 60 seconds and would then book another turn.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf

import discord
from discord.shard import EventItem, EventType

from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES
from dominoes_bot.store import if_possible
from dominoes_bot.store.upkeep import IDENTIFY_GAP, Upkeep
from dominoes_bot.tasks import Tasks

logger = logging.getLogger(__name__)

SAFE_PACE = 15 * 60  # seconds between identifies that could never use up a day's allowance
RESERVE = 50  # of the allowance, for processes that ask at the same moment
ASK_WITHIN = 10  # seconds


class IdentifyTurns:
    """The turns are booked in the database, so they hold across processes and restarts."""

    def __init__(self, client: discord.AutoShardedClient, upkeep: Upkeep, tasks: Tasks) -> None:
        self._client = client
        self._upkeep = upkeep
        self._tasks = tasks
        self._latest = -inf  # this process's last identify, by the event loop's clock
        self._reconnect: dict[int, Callable[[EventItem], None]] = {}  # by shard

    async def wait(self, shard_id: int) -> None:
        """Wait until the shard may open a connection."""
        if await self._identified_lately():
            await self._spare_the_allowance()
        with if_possible():
            shard_count = self._client.shard_count or 1
            await asyncio.sleep(await self._upkeep.turn_to_identify(shard_id, shard_count, now()))
        await self._keep_the_gap()

    async def identifying(self) -> None:
        """Count the next gap from now, since connecting may have taken a while."""
        await self._keep_the_gap()
        with if_possible():
            await self._upkeep.note_identify(now())
        self._latest = asyncio.get_running_loop().time()

    def govern(self, shard_id: int) -> None:
        """Make a shard's later identifies wait too. discord.py has no public way to do so."""
        if info := self._client.get_shard(shard_id):
            self._reconnect.setdefault(shard_id, info._parent._queue_put)
            info._parent._queue_put = self._connection_ended

    def _connection_ended(self, event: EventItem) -> None:
        assert event.shard
        if event.type in (EventType.identify, EventType.reconnect):
            self._client.dispatch("shard_disconnect", event.shard.id)  # so that the clocks stop
            self._tasks.spawn(self._reconnect_in_turn(event.shard.id, event))
        else:
            self._reconnect[event.shard.id](event)

    async def _reconnect_in_turn(self, shard_id: int, event: EventItem) -> None:
        await self.wait(shard_id)
        self._reconnect[shard_id](event)

    async def _keep_the_gap(self) -> None:
        """Keep this process's own identifies apart, even while the database is away."""
        await asyncio.sleep(self._latest + IDENTIFY_GAP - asyncio.get_running_loop().time())

    async def _identified_lately(self) -> bool:
        with if_possible():
            return await self._upkeep.last_identify() > now() - SAFE_PACE
        return True

    async def _spare_the_allowance(self) -> None:
        """Once half of the day's allowance has gone, spread the rest over what is left of the day.

        The gap alone would let a bot that keeps failing identify 15,000 times in a day.
        """
        allowance = None
        with suppress(*FAILURES):
            async with asyncio.timeout(ASK_WITHIN):
                allowance = await self._client.fetch_session_start_limits()
        if allowance and allowance.remaining < allowance.total / 2:
            seconds = allowance.reset_after / 1000 / max(1, allowance.remaining - RESERVE)
            logger.warning(
                "Discord allows only %d more connections today; waiting %d seconds",
                allowance.remaining,
                seconds,
            )
            await asyncio.sleep(seconds)
