"""The clock that turns run on: a monotonic one, which stops whenever clicks may not be heard."""

import time
from collections.abc import Callable, Hashable
from math import inf

AFTERMATH = 2  # seconds after a missed click in which more are likely


class Hearing:
    """Moments here are those of `time.monotonic`."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._causes: set[Hashable] = set()
        self._missed_at = -inf
        self.begin(None)

    def begin(self, heard: float | None) -> None:
        """Go on from an earlier process's last reading, so that the time between is lost."""
        self._counted_to = time.monotonic()
        self._offset = (heard or self._wall()) - self._counted_to

    @property
    def heard(self) -> float:
        if self._causes:
            self._count(self._counted_to)
        return time.monotonic() + self._offset

    @property
    def lost(self) -> float:
        """How far the wall has run ahead: by trouble, by sleep, or by being set."""
        return self._wall() - self.heard

    @property
    def is_deaf(self) -> bool:
        return bool(self._causes) or time.monotonic() < self._missed_at + AFTERMATH

    def missed(self, since: float) -> None:
        """Clicks may have gone unheard from then until now."""
        self._count(since)
        self._missed_at = time.monotonic()

    def _count(self, since: float) -> None:
        now = time.monotonic()
        self._offset -= max(0, now - max(since, self._counted_to))
        self._counted_to = now

    def deaf(self, cause: Hashable, since: float | None = None) -> None:
        self._count(self._counted_to if self._causes else since or time.monotonic())
        self._causes.add(cause)

    def hears(self, cause: Hashable) -> None:
        if cause in self._causes:
            self._count(self._counted_to)
            self._causes.remove(cause)
