"""A Discord message that always ends up showing the newest state of its subject."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.transport.faults import Fault, fault_of
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.model.table import Table
from dominoes_bot.tasks import Tasks

RETRIES = (0, 1, 3)  # seconds to wait before each retry


class SyncedMessage(ABC):
    """Edits go one at a time, each with the state as it is then, so those in between are merged.

    Only the answer to a click cannot wait its turn. If it overlaps an edit, either may land last,
    so unless they show the same, the message is sent once more when both are done.
    """

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self.shown: int | None = None  # the version that is on Discord, or None if unknown
        self._token: Token | None = None
        self._holds = 0  # clicks on the message that are being answered
        self._in_flight = 0  # writes that Discord has yet to answer
        # The versions that overlapping writes have sent, with None for a write that failed.
        self._landed: set[int | None] = set()
        self._catching_up: asyncio.Task[object] | None = None
        self._failures_in_a_row = 0

    @property
    def token(self) -> Token | None:
        if self._token and self._token.expired:
            self._token = None
        return self._token

    @property
    def working(self) -> bool:
        return bool(self._catching_up or self._holds)

    @property
    def is_held(self) -> bool:
        return self._holds > 0

    def catch_up(self) -> None:
        """Start bringing the message up to date, without waiting for that."""
        if self.working:
            return
        if self._needs_update():
            self._catching_up = self._tasks.spawn(self._catch_up())
        else:
            self._caught_up()

    async def sent(self) -> None:
        """Wait until any edits under way are done."""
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

    @abstractmethod
    def _needs_update(self) -> bool:
        """Tell whether the message is behind, and something can be done about that now."""

    @abstractmethod
    async def _update(self) -> None:
        """Make one attempt. A failure must change something, so that the next is different."""

    @abstractmethod
    def _caught_up(self) -> None:
        """React once no update is left to try, whether or not the last one succeeded."""

    @contextmanager
    def _writing_version(self, version: int) -> Iterator[None]:
        """Wrap a write, and afterwards record which version is shown, if that is certain."""
        self._in_flight += 1
        self.shown = None
        landed = None
        try:
            yield
            landed = version
            self._failures_in_a_row = 0
        finally:
            self._in_flight -= 1
            self._landed.add(landed)
            if not self._in_flight:
                self.shown = landed if len(self._landed) == 1 else None
                self._landed.clear()

    async def _wait_to_retry(self, error: Exception) -> bool:
        """Count a failure. If the write is worth trying again, wait a little and return True.

        Only an outage is, since a dropped connection says nothing against a token.
        """
        self._failures_in_a_row += 1
        if fault_of(error) is not Fault.OUTAGE or self._failures_in_a_row > len(RETRIES):
            return False
        await asyncio.sleep(RETRIES[self._failures_in_a_row - 1])
        return True

    async def _catch_up(self) -> None:
        try:
            await self._update_until_current()
        finally:
            self._catching_up = None
        if not self._holds:
            self._caught_up()

    async def _update_until_current(self) -> None:
        while not self._holds and self._needs_update():
            await self._update()


class TableMessage(SyncedMessage):
    """A board or a hand. When talk has buried it, it is posted again at the bottom."""

    def __init__(self, state: DisplayState, on_caught_up: Callable[[], None]) -> None:
        super().__init__(state.tasks)
        self._state = state
        self._on_caught_up = on_caught_up
        self.turn_shown: int | None = None  # the latest turn that has reached Discord
        self._staying_for: int | None = None  # the moment during which it stays where it is

    @property
    @abstractmethod
    def reachable(self) -> bool:
        """There is some way to update the message now."""

    @property
    @abstractmethod
    def buried(self) -> bool:
        """The message matters now, and has been pushed out of sight."""

    @property
    def moving(self) -> bool:
        """The message is due to be posted again at the bottom.

        That happens only as a turn begins, so that it never goes from under a thumb.
        """
        return self._staying_for != self._moment and self.buried

    @property
    def behind(self) -> bool:
        return self.shown != self._state.table.version or self.moving

    def stay(self) -> None:
        """Keep the message where it is for the rest of this turn."""
        self._staying_for = self._moment

    @property
    def _moment(self) -> int:
        """The turn's number. A lobby has no turns, so there it is the version, negated."""
        table = self._state.table
        return table.turn or -table.version

    def _put_off(self) -> bool:
        """Decide whether the next edit should wait. If so, see to it that it is made later."""
        return False

    def _needs_update(self) -> bool:
        return self.behind and self.reachable and not self._put_off()

    def _caught_up(self) -> None:
        self.stay()
        self._on_caught_up()

    @contextmanager
    def _writing(self, table: Table) -> Iterator[None]:
        with self._writing_version(table.version):
            yield
            self.turn_shown = max(self.turn_shown or 0, table.turn)

    async def _update_until_current(self) -> None:
        async with self._state.needing_the_store():
            await super()._update_until_current()
