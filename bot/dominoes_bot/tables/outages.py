"""Measuring the time during which the bot may not have heard clicks, so that it is given back."""

import time
from collections.abc import Callable, Hashable
from math import inf

AFTERMATH = 2  # seconds after a missed click in which more are likely


class OutageClock:
    """A clock that runs with the wall clock, but stands still while the bot is in trouble.

    The moments that its methods take are readings of `time.monotonic`.
    """

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._causes: set[Hashable] = set()
        self._missed_at = -inf  # when a click was last missed
        self.begin(None)

    def begin(self, reading: float | None) -> None:
        """Go on from an earlier process's last reading, if any, so the time between is lost."""
        self._counted_to = time.monotonic()  # lost time has been taken off up to this moment
        self._offset = (reading or self._wall()) - self._counted_to

    @property
    def reading(self) -> float:
        now = time.monotonic()
        return (min(now, self._counted_to) if self._causes else now) + self._offset

    @property
    def lost(self) -> float:
        """How far the wall clock is ahead, in seconds: from trouble, suspension or being set."""
        return self._wall() - self.reading

    @property
    def in_trouble(self) -> bool:
        return bool(self._causes) or time.monotonic() < self._missed_at + AFTERMATH

    def missed(self, since: float) -> None:
        """Count the time from `since` until now as lost, since clicks may have gone unheard."""
        self._lose_time(since)
        self._missed_at = time.monotonic()

    def pause(self, cause: Hashable, since: float | None = None) -> None:
        self._lose_time(since or time.monotonic())
        self._causes.add(cause)

    def resume(self, cause: Hashable) -> None:
        """Remove one cause of a pause. The clock runs again once none is left."""
        if cause in self._causes:
            self._lose_time(self._counted_to)
            self._causes.remove(cause)

    def _lose_time(self, since: float) -> None:
        """Take off the time from then until now, less any that has been taken off already."""
        now = time.monotonic()
        start = self._counted_to if self._causes else max(since, self._counted_to)
        self._offset -= max(0, now - start)
        self._counted_to = now
