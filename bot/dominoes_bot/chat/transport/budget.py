"""The bot's share of Discord's 50 requests a second, which calls made by token do not use."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dominoes_bot.chat.transport.clock import now

RATE = 48  # leaves room for the odd call that does not queue here
BURST = 4


class Budget:
    """First come, first served, evenly spaced.

    A slot is used again only a second after its request was answered. So however a request is
    delayed, here or on the way, Discord never sees more in one second than there are slots.
    """

    def __init__(self, share: float) -> None:
        slots = max(1, int(RATE * share))
        self._gap = 1 / (RATE * share)
        self._next_start = 0.0
        self._unused = asyncio.Semaphore(slots)
        self._rested_at = deque([0.0] * slots)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Wait until one request may be made, inside the block."""
        start = max(self._next_start, now() - (BURST - 1) * self._gap)
        self._next_start = start + self._gap
        await self._wait_until(start)
        async with self._unused:
            rested_at = self._rested_at.popleft()
            try:
                await self._wait_until(rested_at)
                yield
            finally:
                self._rested_at.append(now() + 1)

    async def _wait_until(self, time: float) -> None:
        if (wait := time - now()) > 0:
            await asyncio.sleep(wait)
