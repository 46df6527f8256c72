"""A limit on how much is under way, which lets the most urgent in first."""

import asyncio
import heapq
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count


class Gate:
    def __init__(self, room: int) -> None:
        self._room = room
        self._queue: list[tuple[tuple[float, ...], int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self.waiting = 0

    @property
    def has_room(self) -> bool:
        return self._room > 0

    @asynccontextmanager
    async def place(self, *rank: float) -> AsyncIterator[None]:
        await self.enter(*rank)
        try:
            yield
        finally:
            self.leave()

    async def enter(self, *rank: float) -> None:
        """Wait for room. The lowest rank goes first, and equals go in the order that they came."""
        if self._room:
            self._room -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (rank, next(self._arrivals), turn))
        self.waiting += 1
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # this waiter was let in just as it gave up
                self.leave()
            elif len(self._queue) > 2 * self.waiting:  # most of the queue has given up
                self._queue = sorted(each for each in self._queue if not each[2].done())
            raise
        finally:
            self.waiting -= 1

    def leave(self) -> None:
        while self._queue:
            _rank, _arrival, turn = heapq.heappop(self._queue)
            if not turn.done():
                turn.set_result(None)
                return
        self._room += 1
