"""One Discord message that always ends up showing its table's newest state."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.transport.faults import Fault, fault_of
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.model.table import Table

RETRIES = (0, 1, 3)  # seconds before each


class SyncedMessage(ABC):
    """Edits go one at a time, each with the state as it is then, so those in between are merged.

    Only the answer to a click cannot wait its turn. If it overlaps an edit, either may land last,
    so unless they show the same, the message is sent once more when both are done.
    """

    def __init__(self, link: Link, caught_up: Callable[[], None]) -> None:
        self._link = link
        self._caught_up = caught_up  # called when there is no more to do, for better or worse
        self.shown: int | None = None  # the version known to be on Discord
        self.turn_shown: int | None = None  # the latest that has reached it
        self._token: Token | None = None
        self._holds = 0
        self._landed: set[int | None] = set()  # of overlapping writes; None for one that failed
        self._in_flight = 0
        self._catching_up: asyncio.Task[object] | None = None
        self._drops = 0
        self._placed: int | None = None  # the turn for which it is where it should be

    @property
    def token(self) -> Token | None:
        if self._token and self._token.expires <= time.monotonic():
            self._token = None
        return self._token

    @property
    @abstractmethod
    def reachable(self) -> bool:
        """Whether there is any way to update the message now."""

    @property
    @abstractmethod
    def buried(self) -> bool:
        """Whether it matters now, and has been pushed out of sight."""

    @property
    def moving(self) -> bool:
        """Only as a turn begins, so that it never goes from under a thumb."""
        return self._placed != self._turn and self.buried

    @property
    def behind(self) -> bool:
        return self.shown != self._link.table.version or self.moving

    @property
    def _turn(self) -> int:
        table = self._link.table
        return table.turn or -table.version  # in a lobby, each change

    def stay(self) -> None:
        self._placed = self._turn

    @property
    def working(self) -> bool:
        return bool(self._catching_up or self._holds)

    def _put_off(self) -> bool:
        """Whether the next edit is to wait, having seen to it that it will be made."""
        return False

    @abstractmethod
    async def _update(self) -> None:
        """Make one attempt. A failure must change something, so that the next is different."""

    def catch_up(self) -> None:
        if self.working:
            return
        if self._due:
            self._catching_up = self._link.tasks.spawn(self._catch_up())
        else:
            self._rest()

    async def sent(self) -> None:
        """Wait for what is on its way."""
        if self._catching_up:
            await asyncio.wait([self._catching_up])

    @contextmanager
    def held(self) -> Iterator[None]:
        """Start no edit while a click on this message is being answered."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.catch_up()

    @contextmanager
    def _writing(self, table: Table) -> Iterator[None]:
        self._in_flight += 1
        self.shown = None
        landed = None
        try:
            yield
            landed, self._drops = table.version, 0
            self.turn_shown = max(self.turn_shown or 0, table.turn)
        finally:
            self._in_flight -= 1
            self._landed.add(landed)
            if not self._in_flight:
                self.shown = landed if len(self._landed) == 1 else None
                self._landed.clear()

    async def _worth_retrying(self, error: Exception) -> bool:
        """A dropped connection says nothing against a token, so that gets a few more tries."""
        self._drops += 1
        if fault_of(error) is not Fault.OUTAGE or self._drops > len(RETRIES):
            return False
        await asyncio.sleep(RETRIES[self._drops - 1])
        return True

    async def _catch_up(self) -> None:
        try:
            async with self._link.needing_the_store():
                while self._due:
                    await self._update()
        finally:
            self._catching_up = None
        if not self._holds:
            self._rest()

    @property
    def _due(self) -> bool:
        return not self._holds and self.behind and self.reachable and not self._put_off()

    def _rest(self) -> None:
        self.stay()
        self._caught_up()
