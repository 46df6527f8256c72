"""Worker processes for the computer's searches, so that none delays a click."""

import asyncio
import logging
import multiprocessing
import os
import random
import signal
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

LEAST_EFFORT = 0.02  # as a share of a full search; less is not worth a worker
FULL_EFFORT = 1.0
PATIENCE = 2  # seconds for which a player is kept waiting for a search
TIMES_KEPT = 32
LONGEST_SEARCH = 120  # seconds
MOST_STUDIES = 8  # long searches, such as reviews, that may be running or waiting
NICENESS = 10  # so that a search yields its core to a click


class Workers:
    def __init__(self) -> None:
        # At least two, so that a review does not hold up the computer's moves.
        self._size = max(2, min(8, os.cpu_count() or 1))
        self._pool: ProcessPoolExecutor | None = None
        self.busy = 0  # searches that are running or waiting
        self._studying = asyncio.Lock()
        self._studies = 0
        self._searches: set[asyncio.Task[Any]] = set()
        self._times: dict[Hashable, deque[float]] = defaultdict(lambda: deque(maxlen=TIMES_KEPT))

    async def in_time(self, search: Callable[..., T], like: Hashable = None) -> T:
        """Run a search that someone is waiting for. If it is late, the least one answers at once.

        The late one still counts as busy, so that those after it are smaller from the start.
        """
        began = time.monotonic()
        quickly = partial(search, effort=LEAST_EFFORT)
        thinking = asyncio.create_task(self.think(search, quickly))
        self._searches.add(thinking)
        thinking.add_done_callback(self._searches.discard)
        await asyncio.wait([thinking], timeout=PATIENCE)
        found = thinking.result() if thinking.done() else quickly()
        self._times[like].append(time.monotonic() - began)
        return found

    async def seem_to_think(self, like: Hashable) -> None:
        """Take as long as one of the latest such searches did, so that the pace tells nothing."""
        if times := self._times[like]:
            await asyncio.sleep(random.choice(times))

    async def think(self, search: Callable[..., T], fallback: Callable[[], T]) -> T:
        """Run `search(effort=...)`, with less effort the more searches are under way.

        The quick `fallback` answers when even the least effort would queue, or a worker dies.
        """
        share_of_a_worker = min(1, self._size / (self.busy + 1))
        effort = share_of_a_worker**2  # squared, so that a queue shrinks faster than it grows
        if effort < LEAST_EFFORT:
            return fallback()
        if self._pool is None:
            spawning = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._size, spawning, _settle_in, (NICENESS,))
        pool = self._pool
        self.busy += 1
        try:
            async with asyncio.timeout(LONGEST_SEARCH):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(pool, partial(search, effort=effort))
        except (BrokenExecutor, OSError) as error:  # a time-out is an OSError too
            logger.warning(
                "A search worker failed (%s); using a quick answer", type(error).__name__
            )
            if self._pool is pool:
                self._kill()
            return fallback()
        finally:
            self.busy -= 1

    async def study(self, search: Callable[..., T]) -> T | None:
        """Run a long search in full, one at a time. Gives None if too many are waiting."""
        if self._studies >= MOST_STUDIES:
            return None
        self._studies += 1
        try:
            async with self._studying:
                return await self.think(partial(_regardless, search, FULL_EFFORT), lambda: None)
        finally:
            self._studies -= 1

    def close(self) -> None:
        for search in self._searches:
            search.cancel()
        self._kill()

    def _kill(self) -> None:
        """Kill the workers. One that is stuck would never answer a request to stop."""
        if pool := self._pool:
            self._pool = None
            for worker in list(pool._processes.values()):  # public only from Python 3.14
                worker.kill()
            pool.shutdown()


def _regardless(search: Callable[..., T], in_full: float, effort: float) -> T:
    return search(effort=in_full)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
