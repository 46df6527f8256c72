"""Bringing tables back from the database as they fall due."""

from collections.abc import Awaitable, Callable, Container
from math import inf

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import if_possible
from dominoes_bot.tables.live import EARLY, RETRY, Shared


class Waker:
    def __init__(
        self,
        shared: Shared,
        shards: Shards,
        awake: Container[int],
        wake: Callable[[int], Awaitable[object]],
    ) -> None:
        self._shared, self._shards, self._awake, self._wake = shared, shards, awake, wake
        self._damaged: set[int] = set()
        self._next = inf
        self._running = False

    def expect(self, due: float) -> None:
        if due < self._next:
            self._next = due
            if not self._running:
                self._shared.tasks.later(self, due - self._shared.now(), self.run)

    async def run(self) -> None:
        if self._running:
            return
        self._running, self._next = True, inf
        again = self._shared.now() + RETRY
        try:
            with if_possible():
                again = await self._wake_due()
        finally:
            again, self._next, self._running = min(again, self._next), inf, False
            self.expect(again)

    async def _wake_due(self) -> float:
        """One by one, and no faster than their pings can go out. Returns when to come back."""
        stored, now = self._shared.store.open_tables, self._shared.now() + EARLY
        due = await stored.due(self._shards, now)
        for table_id in [n for n in due if n not in self._awake and n not in self._damaged]:
            await self._shared.has_room()
            if self._shared.tasks.stopping:
                break
            if not await self._wake(table_id):
                self._damaged.add(table_id)
        return await stored.next_due(now) or inf
