"""How many calls the bot makes at once, and its share of Discord's global rate limit."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum, auto

import discord

from dominoes_bot.chat.transport.gate import Gate

SPARE = 2  # requests a second, left for the odd call that does not queue here
BY_TOKEN = 64  # edits at once; these do not count against the rate
CROWDED = 1000  # calls waiting, beyond which nothing is tidied
CONNECTIONS = 256  # for all of these, and for the answers to clicks


class Urgency(IntEnum):
    AWAITED = auto()  # someone needs it to move
    NEWS = auto()
    TIDYING = auto()


class Budget:
    """Hands out slots for requests, the most urgent first.

    A slot is used again only a second after its request was answered. So however a request is
    delayed, here or on the way, Discord never sees more in one second than there are slots.
    """

    def __init__(self, per_second: int, share: float) -> None:
        slots = max(1, int((per_second - SPARE) * share))
        self._slots = Gate(slots)
        self._rested_at = deque([0.0] * slots)
        self._limited_until: dict[Hashable, float] = {}
        # All of these share one route, on which they would queue while holding every slot.
        self.opening_a_dm = asyncio.Lock()
        self.by_token = Gate(BY_TOKEN).place

    @property
    def crowded(self) -> bool:
        return self._slots.waiting >= CROWDED

    @asynccontextmanager
    async def slot(self, urgency: Urgency) -> AsyncIterator[None]:
        """Wait until one request may be made, inside the block."""
        async with self._slots.place(urgency):
            rested_at = self._rested_at.popleft()
            try:
                if (wait := rested_at - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                yield
            finally:
                self._rested_at.append(time.monotonic() + 1)

    @contextmanager
    def raising_if_limited(self, call: Hashable) -> Iterator[None]:
        """Refuse a call while Discord's rate limit on it lasts.

        Once discord.py has raised `RateLimited`, it forgets the limit, so it is remembered here.
        """
        if (wait := self._limited_until.get(call, 0) - time.monotonic()) > 0:
            raise discord.RateLimited(wait)
        try:
            yield
        except discord.RateLimited as limit:
            now = time.monotonic()
            self._limited_until = {
                each: until for each, until in self._limited_until.items() if until > now
            }
            self._limited_until[call] = now + limit.retry_after
            raise

    async def wait_for_room(self) -> None:
        """Wait until the more urgent requests have had their slots, before making more work."""
        async with self._slots.place(Urgency.TIDYING if self.crowded else Urgency.NEWS):
            pass
