"""What a table's messages share: the table, its channel, and what happens when posting fails."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from dominoes_bot.chat.displays.talk import Talk
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.faults import FAILURES, Fault, fault_of
from dominoes_bot.chat.transport.payloads import Message, deliver
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Pause, Table
from dominoes_bot.store import Store, StoreError, if_possible
from dominoes_bot.store.tables import Posts
from dominoes_bot.tables.live import Live
from dominoes_bot.tables.service import Tables
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader
from dominoes_bot.ui.screen import Public

logger = logging.getLogger(__name__)

RETRY_AFTER_OUTAGE = 15  # seconds
SLOW_AFTER = 6  # seconds after which an unanswered call counts as hanging
KNOCK_AGAIN = 15 * 60  # seconds between tries at a channel that refuses for no known reason


@dataclass(eq=False, kw_only=True)
class DisplayState:
    store: Store
    tables: Tables
    tasks: Tasks
    channel: Channel
    talk: Talk
    strain: Callable[[], float]  # on the bot, from 0 to 1
    posts: Posts
    last: Table  # the table as it was last known, for when it has left memory
    spare: Token | None = None  # of the latest click, to post with in place of the channel
    answers_are_private: bool = False  # Discord has forced that, as it does under slow mode
    shut_out: int = 0  # refusals in a row that no permission explains
    blocked_by: set[Pause] = field(default_factory=set)  # whatever keeps it from posting
    _refused_at: float = 0

    @property
    def table(self) -> Table:
        return self.tables.in_memory(self.last.id) or self.last

    @property
    def owner(self) -> Live | None:
        """What runs the table while it is in memory, or None once it has left."""
        return self.tables.live_for(self.last.id)

    @property
    def reader(self) -> Reader:
        return Reader(self.store.servers.language_at(self.last.venue))

    @property
    def channel_if_present(self) -> Channel | None:
        """The table's channel, unless the bot is not there."""
        return None if self.last.venue.tokens_only else self.channel

    @property
    def can_post(self) -> bool:
        table = self.tables.in_memory(self.last.id)
        if table is None or table.ending is Ending.CHANNEL_GONE or table.venue.tokens_only:
            return False
        return not self.blocked_by

    @property
    def posting_token(self) -> Token | None:
        """A token that can post here for everyone, which spares the bot's global rate limit."""
        spare = self.spare
        return spare if spare and not (spare.expired or self.answers_are_private) else None

    async def post_by_token(self, message: Message) -> Token | None:
        """Post for everyone by the latest click's token. Give None if the channel must be used."""
        spare = self.posting_token
        if spare is None:
            return None
        try:
            posted = await spare.follow_up(message, private=False)
        except FAILURES as error:
            if fault_of(error) in (Fault.NO_UPLOADS, Fault.REJECTED):
                raise  # the channel would refuse this message too
            if self.spare is spare:
                self.spare = None
            return None
        if posted.private:
            self.answers_are_private = True
            await posted.delete()
            return None
        return posted

    def speaks_to(self, user_ids: Collection[int]) -> bool:
        """Tell whether a ping for these people is this display's to send."""
        return True

    def nonce(self, what: str) -> str:
        """Name one of the table's messages, so that a restart does not post it twice."""
        return f"{what} {self.last.id}"

    async def pingable(self, user_ids: Iterable[int]) -> list[int]:
        return [each for each in user_ids if (await self.store.players.preferences(each)).pings]

    async def call(self, user_ids: Iterable[int], view: Callable[[list[int]], Public]) -> None:
        """Ping those of these people who take pings, if that can be done."""
        to_ping = await self.pingable(user_ids)
        if to_ping and self.can_post:
            with suppress(*FAILURES):
                async with self.channel.budget.slot(Urgency.AWAITED):
                    await deliver(self.reader, {}, partial(view, to_ping), self.channel.send)

    async def note(self, **posted: Any) -> None:
        """Change some of the `Posts`, and store them."""
        self.posts = replace(self.posts, **posted)
        with if_possible():
            await self._save_posts()

    def delete(self, message_id: int, token: Token | None) -> None:
        """Tidy a message away, by its token while that lasts. One left behind does no harm."""
        if token and not token.expired:
            self.tasks.spawn(token.delete())
        elif self.can_post and not self.channel.budget.crowded:
            self.tasks.spawn(self.channel.tidy_away(message_id))

    def messages_under(self, message_id: int) -> int:
        return self.talk.under(self.last.venue.channel_id, message_id)

    async def cannot_post(self, fault: Fault) -> None:
        """Stop posting and stop the table's clocks: until a click, or briefly in an outage."""
        if fault is Fault.OUTAGE:
            self._block(Pause.OUTAGE)
            self.tasks.later(self, RETRY_AFTER_OUTAGE, self._retry_after_outage)
            return
        if fault is Fault.NOT_IN_CHANNEL:
            self.shut_out += 1
            self._refused_at = time.monotonic()
        self._block(Pause.NO_ACCESS)
        if fault is Fault.CHANNEL_GONE:
            with if_possible():
                await self.tables.channel_gone(self.last.id)

    @asynccontextmanager
    async def needing_the_store(self) -> AsyncIterator[None]:
        """Treat a failure of the database in the block as an outage: log it, and send later."""
        try:
            yield
        except StoreError as error:
            logger.warning("%s", error)
            await self.cannot_post(Fault.OUTAGE)

    def try_again(self) -> None:
        """Allow posting again, since a click has shown that the bot has its permissions."""
        keeps_refusing = self.shut_out > 1
        if keeps_refusing and time.monotonic() < self._refused_at + KNOCK_AGAIN:
            return
        for why in tuple(self.blocked_by):
            self._unblock(why)

    @contextmanager
    def reporting_a_hang(self) -> Iterator[None]:
        """Tell the table if a click hangs, as it does when discord.py waits and retries."""
        click = object()

        def hanging() -> None:
            if live := self.owner:
                live.trouble_began(Pause.SLOW, click, ago=SLOW_AFTER)

        timer = asyncio.get_running_loop().call_later(SLOW_AFTER, hanging)
        try:
            yield
        finally:
            timer.cancel()
            if live := self.owner:
                live.trouble_ended(Pause.SLOW, click)

    async def _save_posts(self) -> None:
        await self.store.tables.save_posts(self.last.id, self.posts)

    def _block(self, why: Pause) -> None:
        self.blocked_by.add(why)
        if live := self.owner:
            live.trouble_began(why, self.channel.id)

    def _unblock(self, why: Pause) -> None:
        self.blocked_by.discard(why)
        if live := self.owner:
            live.trouble_ended(why, self.channel.id)

    async def _retry_after_outage(self) -> None:
        self._unblock(Pause.OUTAGE)
