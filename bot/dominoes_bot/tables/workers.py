"""Worker processes for the computer's searches, so that none delays a click."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

LEAST_EFFORT = 0.02  # as a share of a full search; less is not worth a worker
LONGEST_SEARCH = 60  # seconds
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
                self.close()
            return fallback()
        finally:
            self.busy -= 1

    async def study(self, search: Callable[..., T]) -> T | None:
        """Run a long search, one at a time. Gives None if too many are waiting."""
        if self._studies >= MOST_STUDIES:
            return None
        self._studies += 1
        try:
            async with self._studying:
                return await self.think(search, lambda: None)
        finally:
            self._studies -= 1

    def close(self) -> None:
        """Kill the workers. One that is stuck would never answer a request to stop."""
        if pool := self._pool:
            self._pool = None
            for worker in list(pool._processes.values()):  # public only from Python 3.14
                worker.kill()
            pool.shutdown()


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
