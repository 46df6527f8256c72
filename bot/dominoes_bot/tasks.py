"""Background work that is neither lost nor left running."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

logger = logging.getLogger(__name__)

Work = Coroutine[Any, Any, object]


class Tasks:
    """Short-lived tasks, and at most one timer for each key."""

    def __init__(self, timers: bool = True) -> None:
        self.timed = timers
        self._running: set[asyncio.Task[object]] = set()
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self.stopping = False  # no new click or timer is taken on
        self._stopped = False  # any new task is cancelled at once

    def spawn(self, work: Work) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._track(task)
        if self._stopped:
            task.cancel()
        return task

    def admit(self) -> bool:
        """Have `stop` wait for the current task too. Return False if stopping has begun."""
        task = asyncio.current_task()
        if task and not self.stopping:
            self._track(task)
        return not self.stopping

    def later(self, key: object, delay: float, work: Callable[[], Work]) -> None:
        """Set the key's timer, in place of any it had."""

        def fire() -> None:
            del self._timers[key]
            self.spawn(work())

        self.cancel(key)
        if self.timed and not self.stopping:
            self._timers[key] = asyncio.get_running_loop().call_later(max(0, delay), fire)

    def cancel(self, key: object) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def stop(self, grace: float) -> None:
        """Wait up to `grace` seconds for running tasks and any they start, then cancel them."""
        self.stopping = True
        for key in list(self._timers):
            self.cancel(key)
        with suppress(TimeoutError):
            async with asyncio.timeout(grace):
                while running := [task for task in self._running if not task.done()]:
                    await asyncio.wait(running)
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _track(self, task: asyncio.Task[object]) -> None:
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("Background work failed", exc_info=error)
