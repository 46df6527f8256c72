"""What a table's messages share: the table, its channel, and what happens when posting fails."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from dominoes_bot.chat.displays.talk import Talk
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.faults import FAILURES, Fault
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.model.posts import Posts
from dominoes_bot.model.table import Ending, Pause, Table
from dominoes_bot.store import Store, StoreError, if_possible
from dominoes_bot.tables.live import Live
from dominoes_bot.tables.service import Tables
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader

logger = logging.getLogger(__name__)

RETRY_AFTER_OUTAGE = 15
SLOW_AFTER = 6
KNOCK_AGAIN = 15 * 60
_BLOCKING = (Pause.OUTAGE, Pause.NO_ACCESS)


@dataclass(eq=False, slots=True)
class Link:
    store: Store
    tables: Tables
    tasks: Tasks
    channel: Channel
    talk: Talk
    posts: Posts
    strain: Callable[[], float]  # on the bot, from 0 to 1
    last: Table  # for when the table has been put away
    spare: Token | None = None  # of the latest click, to post with if the channel is shut
    shut_out: int = 0  # refusals in a row that no permission explains
    _refused_at: float = 0
    _hanging: int = 0

    @property
    def table(self) -> Table:
        return self.tables.live(self.last.id) or self.last

    @property
    def owner(self) -> Live | None:
        return self.tables.owner(self.last.id)

    @property
    def reader(self) -> Reader:
        return Reader(self.store.servers.language_at(self.last.venue))

    @property
    def channel_if_present(self) -> Channel | None:
        """The table's channel, unless the bot is not there."""
        return None if self.last.venue.tokens_only else self.channel

    @property
    def can_post(self) -> bool:
        table = self.tables.live(self.last.id)
        if table is None or table.ending is Ending.CHANNEL_GONE or table.venue.tokens_only:
            return False
        return table.pauses.isdisjoint(_BLOCKING)

    async def pingable(self, user_ids: Iterable[int]) -> list[int]:
        return [each for each in user_ids if (await self.store.players.preferences(each)).pings]

    async def note(self, **posted: Any) -> None:
        self.posts = replace(self.posts, **posted)
        with if_possible():
            await self.store.tables.save_posts(self.last.id, self.posts)

    def delete(self, message_id: int) -> None:
        """Tidy a message away; one left behind does no harm."""
        if self.can_post and not self.channel.budget.crowded:
            self.tasks.spawn(self._delete(message_id))

    async def _delete(self, message_id: int) -> None:
        with suppress(*FAILURES):
            async with self.channel.budget.slot(Urgency.TIDYING):
                await self.channel.delete(message_id)

    def under(self, message_id: int) -> int:
        """How many messages of talk."""
        return self.talk.under(self.last.venue.channel_id, message_id)

    async def cannot_post(self, fault: Fault) -> None:
        """Stop the clocks and stop trying: until a click, or in an outage for a little while."""
        if fault is Fault.OUTAGE:
            self.tables.pause(self.last.id, Pause.OUTAGE)
            self.tasks.later(self, RETRY_AFTER_OUTAGE, self._retry)
            return
        if fault is Fault.NOT_IN_CHANNEL:
            self.shut_out, self._refused_at = self.shut_out + 1, time.monotonic()
        self.tables.pause(self.last.id, Pause.NO_ACCESS)
        if fault is Fault.CHANNEL_GONE:
            with if_possible():
                await self.tables.close_if_open(self.last.id, Ending.CHANNEL_GONE)

    @asynccontextmanager
    async def needing_the_store(self) -> AsyncIterator[None]:
        """If the database is away, what was to be sent waits as it would for Discord."""
        try:
            yield
        except StoreError as error:
            logger.warning("%s", error)
            await self.cannot_post(Fault.OUTAGE)

    def try_again(self) -> None:
        """A click has come from a channel where the bot has its permissions."""
        if self.shut_out > 1 and time.monotonic() < self._refused_at + KNOCK_AGAIN:
            return
        for why in _BLOCKING:
            self.tables.resume(self.last.id, why)

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Stop the clocks while a click hangs, as it does when discord.py waits and retries."""
        hung = 0

        def hanging() -> None:
            nonlocal hung
            hung, self._hanging = 1, self._hanging + 1
            self.tables.pause(self.last.id, Pause.SLOW, ago=SLOW_AFTER)

        timer = asyncio.get_running_loop().call_later(SLOW_AFTER, hanging)
        try:
            yield
        finally:
            timer.cancel()
            self._hanging -= hung
            if not self._hanging:
                self.tables.resume(self.last.id, Pause.SLOW)

    async def _retry(self) -> None:
        self.tables.resume(self.last.id, Pause.OUTAGE)
