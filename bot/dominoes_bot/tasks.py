"""Background work that is neither lost nor left running."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

logger = logging.getLogger(__name__)

Work = Coroutine[Any, Any, object]


class Tasks:
    """Short-lived tasks, and at most one timer for each key."""

    def __init__(self, timers: bool = True) -> None:
        self.timed = timers
        self._running: set[asyncio.Task[object]] = set()
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self._stopped = False

    def spawn(self, work: Work) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        if self._stopped:
            task.cancel()
        return task

    def later(self, key: object, delay: float, work: Callable[[], Work]) -> None:
        """Set the key's timer, in place of any it had."""

        def fire() -> None:
            del self._timers[key]
            self.spawn(work())

        self.cancel(key)
        if self.timed and not self._stopped:
            self._timers[key] = asyncio.get_running_loop().call_later(max(0, delay), fire)

    def cancel(self, key: object) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def stop(self, grace: float) -> None:
        """Start nothing new, give what is running a moment to finish, and cancel the rest."""
        self._stopped = True
        for key in list(self._timers):
            self.cancel(key)
        running = [task for task in self._running if not task.done()]
        if running:
            await asyncio.wait(running, timeout=grace)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("Background work failed", exc_info=error)
