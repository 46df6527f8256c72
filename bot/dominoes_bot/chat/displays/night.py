"""Keeping each night's message current, and finding rooms for its matches."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.displays.link import RETRY_AFTER_OUTAGE
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of, is_frozen
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.responder import Responder, Token
from dominoes_bot.model.night import Fixture, Night, NightPosts, Phase
from dominoes_bot.model.table import Table
from dominoes_bot.store import Store
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader, reading
from dominoes_bot.ui.screen import dotted
from dominoes_bot.views import entrants
from dominoes_bot.views import night as views

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Board:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    shown: Night | None = None  # or given up on, until it changes
    token: Token | None = None


class NightBoards:
    def __init__(
        self, store: Store, displays: Displays, tasks: Tasks, channel: Callable[[int], Channel]
    ) -> None:
        self._store, self._displays, self._tasks, self._channel = store, displays, tasks, channel
        self._boards: dict[int, _Board] = {}

    async def post(self, night: Night, reply: Responder) -> None:
        """As the answer to a command, in place of any older message."""
        board = self._boards.setdefault(night.id, _Board())
        async with board.lock:
            channel = self._channel(night.venue.channel_id)
            posted = await reply.public(partial(views.board, night), self._reader(night), channel)
            board.token = posted.token
            board.shown = night
            await self._replace(night, posted.message_id)

    async def keep(self, night: Night, reply: Responder) -> None:
        """A click on the message lets it be edited outside the channel's limits."""
        if reply.clicked_id == (await self._store.nights.posts(night.id)).message_id:
            await reply.acknowledge()
            self._boards.setdefault(night.id, _Board()).token = reply.token

    async def show(self, night_id: int) -> bool:
        board = self._boards.setdefault(night_id, _Board())
        async with board.lock:
            night = await self._store.nights.load(night_id)
            try:
                if night and night != board.shown:
                    await self._update(night, board)
            except FAILURES as error:
                logger.warning("Night %d was not shown (%s)", night_id, describe(error))
                if fault_of(error) is Fault.OUTAGE:
                    self._tasks.later(board.lock, RETRY_AFTER_OUTAGE, partial(self.show, night_id))
                    return False
            board.shown = night
            if not night or night.over:
                self._tasks.later(board.lock, RETRY_AFTER_OUTAGE, partial(self._drop, night_id))
        return True

    async def room_for(self, night: Night, fixture: Fixture) -> int:
        with reading(self._reader(night)):
            name = dotted(
                [entrants.round_name(night), entrants.versus(fixture, entrants.names(night))]
            )
        with suppress(*FAILURES):
            if thread_id := await self._channel(night.venue.channel_id).open_thread(name):
                return thread_id
        return night.venue.channel_id

    async def posted(self, table: Table) -> None:
        await (await self._displays.of(table)).board.sent()

    async def _drop(self, night_id: int) -> None:
        self._boards.pop(night_id, None)

    async def _update(self, night: Night, board: _Board) -> None:
        """Each round has a new message, so that it comes down to where the talk is."""
        posts, channel = (
            await self._store.nights.posts(night.id),
            self._channel(night.venue.channel_id),
        )
        send = partial(deliver, self._reader(night), {}, partial(views.board, night))
        if posts.shown_round != len(night.rounds) or not await self._edit(
            send, board, channel, posts
        ):
            once = f"night {night.id} {posts.message_id or 0:x}"[-25:]
            async with channel.budget.slot(Urgency.AWAITED):
                message_id, board.token = await send(partial(channel.send, nonce=once)), None
            await self._replace(night, message_id)
        if night.phase is Phase.FINISHED and not posts.card_id:
            card = partial(views.champion_card, night)
            async with channel.budget.slot(Urgency.AWAITED):
                once = f"champion {night.id}"
                card_id = await deliver(
                    self._reader(night), {}, card, partial(channel.send, nonce=once)
                )
            posts = await self._store.nights.posts(night.id)
            await self._store.nights.save_posts(night.id, replace(posts, card_id=card_id))

    async def _edit(
        self,
        send: Callable[..., Awaitable[None]],
        board: _Board,
        channel: Channel,
        posts: NightPosts,
    ) -> bool:
        """False if the message must be posted again."""
        if board.token and board.token.expires > time.monotonic():
            with suppress(*FAILURES):
                await send(board.token.edit)
                return True
        board.token = None
        try:
            async with channel.budget.slot(Urgency.NEWS):
                await send(partial(channel.edit, posts.message_id or 0))
        except FAILURES as error:
            if not (fault_of(error) is Fault.MESSAGE_GONE or is_frozen(error)):
                raise
            return False
        return True

    async def _replace(self, night: Night, message_id: int | None) -> None:
        old, channel = (
            await self._store.nights.posts(night.id),
            self._channel(night.venue.channel_id),
        )
        posts = replace(old, message_id=message_id, shown_round=len(night.rounds))
        await self._store.nights.save_posts(night.id, posts)
        if old.message_id not in (None, message_id):
            with suppress(*FAILURES):
                async with channel.budget.slot(Urgency.TIDYING):
                    await channel.delete(old.message_id or 0)

    def _reader(self, night: Night) -> Reader:
        return Reader(self._store.servers.language_at(night.venue))
