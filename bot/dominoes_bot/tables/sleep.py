"""Leaving idle tables to the database, and bringing them back as they fall due.

A table is quiet when nothing is under way at it. Its `Rest` is then stored: its times, whether its
board is current, and when it is next due. It is asleep once it has also been dropped from memory.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf

from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Pause
from dominoes_bot.store import if_possible
from dominoes_bot.store.open_tables import Rest
from dominoes_bot.tables import clocks
from dominoes_bot.tables.live import EARLY, RETRY, Live, Shared

REST_WITHIN = 10  # seconds before a `Rest` is stored; after a kill, a newer board is sent again
WORTH_SLEEPING = 60  # seconds; a table that is due sooner than this stays in memory


class Sleeper:
    """Stores how the quiet tables stand, all together, and lets go of the idle ones."""

    def __init__(self, shared: Shared, let_go: Callable[[Live, float], None]) -> None:
        self._shared = shared
        self._let_go = let_go  # given the time at which the table is due
        self._quiet: set[Live] = set()

    def consider(self, live: Live) -> None:
        """Have the next run look at a table that may have gone quiet."""
        if not self._quiet:
            self._shared.tasks.later(self, REST_WITHIN, self.run)
        self._quiet.add(live)

    def forget(self, live: Live) -> None:
        self._quiet.discard(live)
        self._shared.tasks.cancel((self, live))

    async def run(self) -> None:
        self._shared.tasks.cancel(self)
        resting = {live: rest for live in self._quiet if (rest := _rest_of(live))}
        self._quiet = set()
        if resting:
            with if_possible():
                await self._shared.store.open_tables.rest(list(resting.values()))
                for live, rest in resting.items():
                    self._let_go_if_idle(live, rest)

    def _let_go_if_idle(self, live: Live, stored: Rest) -> None:
        rest = _rest_of(live)
        if rest is None or rest.table != stored.table:  # it has changed while it was being stored
            return
        if rest.stay_for:  # its messages' tokens still work, and are kept only in memory
            look_again = partial(self._look_again, live)
            self._shared.tasks.later((self, live), rest.stay_for + 1, look_again)
        elif stored.due > self._shared.now() + WORTH_SLEEPING:
            self._let_go(live, stored.due)

    async def _look_again(self, live: Live) -> None:
        self.consider(live)


def _rest_of(live: Live) -> Rest | None:
    """Say what to store of a table, or None while anything is under way at it."""
    table = live.table
    is_stalled = bool(table.times.pauses - {Pause.NO_ACCESS})  # that one may last for good
    if live.busy or table.over or is_stalled:
        return None
    if not live.watchers:  # whoever opened it is about to show it
        return None
    states = [state for watcher in live.watchers if (state := watcher.quiet(live.now))]
    if len(states) < len(live.watchers):
        return None
    alarm = clocks.next_alarm(table) + min(0, live.owed)
    ping = min(state.next_ping for state in states) + live.owed
    return Rest(
        table=clocks.at_rest(table),
        shown=all(state.is_current for state in states),
        due=0 if clocks.is_hurried(table) else min(alarm, ping),  # 0 wakes it at once on a restart
        stay_for=max(state.stay_for for state in states),
    )


class Waker:
    """Keeps one timer, for whichever sleeping table is due first."""

    def __init__(
        self,
        shared: Shared,
        shards: Shards,
        is_awake: Callable[[int], object],
        wake: Callable[[int], Awaitable[object]],
    ) -> None:
        self._shared = shared
        self._shards = shards
        self._is_awake = is_awake
        self._wake = wake  # gives None for a table that cannot be read
        self._damaged: set[int] = set()
        self._next_due = inf
        self._running = False

    def expect(self, due: float) -> None:
        """Bring the timer forward, if a sleeping table is due sooner than it is set for."""
        if due < self._next_due:
            self._next_due = due
            if not self._running:
                self._shared.tasks.later(self, due - self._shared.now(), self.run)

    async def run(self) -> None:
        if self._running:
            return
        self._running = True
        self._next_due = inf
        next_run = self._shared.now() + RETRY
        try:
            with if_possible():
                next_run = await self._wake_due()
        finally:
            next_run = min(next_run, self._next_due)  # a table may have gone to sleep meanwhile
            self._next_due = inf
            self._running = False
            self.expect(next_run)

    async def _wake_due(self) -> float:
        """Wake tables no faster than their pings can go out. Returns when to come back."""
        open_tables = self._shared.store.open_tables
        now = self._shared.now() + EARLY
        due = await open_tables.due(self._shards, now)
        asleep = [each for each in due if not self._is_awake(each) and each not in self._damaged]
        for table_id in asleep:
            await self._shared.wait_for_room()
            if self._shared.tasks.stopping:
                break
            if not await self._wake(table_id):
                self._damaged.add(table_id)
        return await open_tables.next_due(now) or inf
