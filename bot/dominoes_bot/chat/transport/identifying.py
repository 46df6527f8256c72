"""When a shard may identify, which is how it starts a new session on the gateway.

Discord takes one identify in five seconds from the whole bot, and resets the token of a bot that
uses up its allowance for the day. So shards take turns: each books a time in the database, and
sleeps until then.

A shard waits before it opens its connection, and not just before it identifies. discord.py gives
up on a reconnection after 60 seconds and starts again, so a long wait inside one would never end.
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

# Identifies this many seconds apart could never use up a day's allowance. Only for one that comes
# sooner is Discord asked how much of the allowance is left.
HARMLESS_GAP = 15 * 60
ALLOWANCE_TIMEOUT = 10  # seconds to wait for Discord's answer to that
SPARE_IDENTIFIES = 50  # are never counted on, since other processes may be given the same answer


class IdentifyTurns:
    """Makes each shard wait for its turn to identify.

    Times in the database are by the wall clock, `now()`, so they hold across processes and
    restarts. The gap within this process is kept by the event loop's clock, which cannot jump.
    """

    def __init__(self, client: discord.AutoShardedClient, upkeep: Upkeep, tasks: Tasks) -> None:
        self._client = client
        self._upkeep = upkeep
        self._tasks = tasks
        self._last_identify = -inf  # of this process, by the event loop's clock
        # By shard: discord.py's own handler of a lost connection, which `patch_shard` replaced.
        self._original_handlers: dict[int, Callable[[EventItem], None]] = {}

    async def wait(self, shard_id: int) -> None:
        """Book a turn for the shard, and wait until it may open a connection."""
        if await self._identified_lately():
            await self._spare_the_allowance()
        with if_possible():
            shard_count = self._client.shard_count or 1
            seconds = await self._upkeep.book_identify(shard_id, shard_count, now())
            await asyncio.sleep(seconds)
        await self._keep_the_gap()

    async def before_identify(self) -> None:
        """Wait out the gap, and record the identify, which may be later than was booked."""
        await self._keep_the_gap()
        with if_possible():
            await self._upkeep.note_identify(now())
        self._last_identify = asyncio.get_running_loop().time()

    def patch_shard(self, shard_id: int) -> None:
        """Take over a shard's handler of lost connections, so that its reconnections wait too.

        discord.py has no public way to do so.
        """
        if info := self._client.get_shard(shard_id):
            self._original_handlers.setdefault(shard_id, info._parent._queue_put)
            info._parent._queue_put = self._connection_ended

    def _connection_ended(self, event: EventItem) -> None:
        """Pass the event on to discord.py, after waiting for a turn if it leads to an identify."""
        assert event.shard
        if event.type in (EventType.identify, EventType.reconnect):
            self._client.dispatch("shard_disconnect", event.shard.id)  # so that the clocks stop
            self._tasks.spawn(self._reconnect_in_turn(event.shard.id, event))
        else:
            self._original_handlers[event.shard.id](event)

    async def _reconnect_in_turn(self, shard_id: int, event: EventItem) -> None:
        await self.wait(shard_id)
        self._original_handlers[shard_id](event)

    async def _keep_the_gap(self) -> None:
        """Keep this process's own identifies apart, even while the database is away."""
        await asyncio.sleep(self._last_identify + IDENTIFY_GAP - asyncio.get_running_loop().time())

    async def _identified_lately(self) -> bool:
        with if_possible():
            return await self._upkeep.last_identify() > now() - HARMLESS_GAP
        return True  # the database could not say, so assume the worst

    async def _spare_the_allowance(self) -> None:
        """Once half of the day's allowance has gone, spread the rest over what is left of the day.

        The usual allowance is 1,000, and a bot that kept failing would use that up in two hours
        if it waited only `IDENTIFY_GAP` each time.
        """
        allowance = None
        with suppress(*FAILURES):
            async with asyncio.timeout(ALLOWANCE_TIMEOUT):
                allowance = await self._client.fetch_session_start_limits()
        if allowance and allowance.remaining < allowance.total / 2:
            seconds_to_reset = allowance.reset_after / 1000  # Discord gives milliseconds
            usable = max(1, allowance.remaining - SPARE_IDENTIFIES)
            seconds = seconds_to_reset / usable
            logger.warning(
                "Discord allows only %d more connections today; waiting %d seconds",
                allowance.remaining,
                seconds,
            )
            await asyncio.sleep(seconds)
