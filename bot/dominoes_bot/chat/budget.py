"""The bot's share of Discord's 50 requests a second, which calls made by token do not use."""

import asyncio
from collections import deque
from collections.abc import Callable

RATE = 44  # leaves room for uneven latency, and for the odd call that does not queue here
BURST = 4


class Budget:
    """First come, first served, evenly spaced."""

    def __init__(self, now: Callable[[], float], share: float) -> None:
        self._now = now
        self._gap = 1 / (RATE * share)
        self._next_slot = 0.0
        self._taken: deque[float] = deque(maxlen=max(1, int((RATE + BURST) * share)))

    async def take(self) -> None:
        slot = max(self._next_slot, self._now() - (BURST - 1) * self._gap)
        self._next_slot = slot + self._gap
        # The second wait is for when a stalled process wakes many callers at once.
        while (wait := max(slot, self._window_opens()) - self._now()) > 0.001:
            await asyncio.sleep(wait)
        self._taken.append(self._now())

    def _window_opens(self) -> float:
        return self._taken[0] + 1 if len(self._taken) == self._taken.maxlen else 0
