"""Keeping each night's message current, and finding channels for its matches."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from dominoes_bot.chat.displays.state import RETRY_AFTER_OUTAGE
from dominoes_bot.chat.displays.synced import SyncedMessage
from dominoes_bot.chat.feature import Parts
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of, is_frozen
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.responder import Responder
from dominoes_bot.features.nights import calls, names, views
from dominoes_bot.features.nights.model import Call, Fixture, Night, NightPosts, Phase
from dominoes_bot.features.nights.store import NightStore
from dominoes_bot.store import StoreError
from dominoes_bot.tables.clocks import HOUR
from dominoes_bot.ui.language import Reader, reading
from dominoes_bot.ui.screen import dotted

logger = logging.getLogger(__name__)

EVENT_LASTS = 2 * HOUR
LONGEST_NONCE = 25  # characters that Discord allows


class NightBoard(SyncedMessage):
    """One night's message. Each round gets a new one, so that it comes down to the talk."""

    def __init__(self, store: NightStore, parts: Parts, night: Night) -> None:
        super().__init__(parts.tasks)
        self._store = store
        self._servers = parts.store.servers
        self._channel = parts.open_channel(night.venue.channel_id)
        self._server = parts.open_server(night.venue.club_id)
        self._members = parts.members
        self._now = parts.now
        self._night = night
        self._version = 0  # rises whenever the night is found to have changed
        self.waiting_out_an_outage = False

    def follow(self, night: Night) -> None:
        if night != self._night:
            self._night = night
            self._version += 1
        self.waiting_out_an_outage = False
        self.catch_up()

    async def post(self, night: Night, reply: Responder) -> None:
        """Put the message up as the answer to a command, in place of any older one."""
        await self.sent()
        with self.held():
            self.follow(night)
            with self._writing_version(self._version):
                render = partial(views.board, night)
                posted = await reply.public(render, self._reader, self._channel)
                self._token = posted.token
                await self._posted(night, posted.message_id)
                await self._keep_event(night)

    async def keep_token(self, reply: Responder) -> None:
        """A click on the message lets it be edited outside the channel's limits."""
        if reply.clicked_id == (await self._store.posts(self._night.id)).message_id:
            await reply.acknowledge()
            self._token = reply.token

    @property
    def _reader(self) -> Reader:
        return Reader(self._servers.language_at(self._night.venue))

    def _needs_update(self) -> bool:
        return self.shown != self._version and not self.waiting_out_an_outage

    def _caught_up(self) -> None:
        """Do nothing, since whoever needs to know waits for `sent`."""

    async def _update(self) -> None:
        night = self._night
        version = self._version
        try:
            with self._writing_version(version):
                await self._send(night)
        except (*FAILURES, StoreError) as error:
            logger.warning("Night %d was not shown (%s)", night.id, describe(error))
            if fault_of(error) is Fault.OUTAGE:
                self.waiting_out_an_outage = True
                self._tasks.later(self, RETRY_AFTER_OUTAGE, self._try_again)
            else:
                self.shown = version  # it is given up on until the night changes

    async def _try_again(self) -> None:
        self.follow(self._night)

    async def _send(self, night: Night) -> None:
        posts = await self._store.posts(night.id)
        is_same_round = posts.shown_round == len(night.rounds)
        if not (is_same_round and await self._edit(night, posts)):
            await self._repost(night, posts)
        await self._keep_event(night)
        if night.call and night.call.at != posts.called_at:
            await self._post_call(night, night.call)
        if night.phase is not Phase.FINISHED:
            return
        if posts.card_id:
            await self._correct_champion(night, posts.card_id)
        else:
            await self._post_champion(night)

    async def _edit(self, night: Night, posts: NightPosts) -> bool:
        """Return False if the message has to be posted again instead."""
        send = partial(deliver, self._reader, {}, partial(views.board, night))
        if token := self.token:
            with suppress(*FAILURES):
                await send(token.edit)
                return True
            self._token = None
        try:
            async with self._channel.budget.slot(Urgency.NEWS):
                await send(partial(self._channel.edit, posts.message_id or 0))
        except FAILURES as error:
            if fault_of(error) is Fault.MESSAGE_GONE or is_frozen(error):
                return False
            raise
        return True

    async def _repost(self, night: Night, posts: NightPosts) -> None:
        # The nonce names the message that this one replaces, so that a kill cannot double it.
        nonce = f"night {night.id} {posts.message_id or 0:x}"[-LONGEST_NONCE:]
        send = partial(self._channel.send, nonce=nonce)
        async with self._channel.budget.slot(Urgency.AWAITED):
            message_id = await deliver(self._reader, {}, partial(views.board, night), send)
        self._token = None
        await self._posted(night, message_id)

    async def _post_call(self, night: Night, call: Call) -> None:
        for number, user_ids in enumerate(calls.whom_to_call(night)):
            to_ping = [each for each in user_ids if (await self._members.preferences(each)).pings]
            nonce = f"{night.id:x} {int(call.at):x} {number}"[-LONGEST_NONCE:]
            render = partial(calls.call, night, user_ids, to_ping)
            async with self._channel.budget.slot(Urgency.AWAITED):
                await deliver(self._reader, {}, render, partial(self._channel.send, nonce=nonce))
        await self._store.note(night.id, called_at=call.at)

    async def _keep_event(self, night: Night) -> None:
        """A night is in the server's events for as long as it is still to come."""
        posts = await self._store.posts(night.id)
        is_to_come = night.phase is Phase.ENTRIES and (night.start or 0) > self._now()
        start = night.start if is_to_come else None
        if start == posts.event_start:
            return
        if posts.event_id and (posts.event_start or 0) > self._now():
            await self._server.remove_event(posts.event_id)
        event_id = None
        if start:
            with reading(self._reader):
                name = names.own(night)
                about = names.title(night)
            end = start + EVENT_LASTS
            event_id = await self._server.add_event(name, about, self._channel.id, start, end)
        await self._store.note(night.id, event_id=event_id, event_start=start)

    async def _post_champion(self, night: Night) -> None:
        send = partial(self._channel.send, nonce=f"champion {night.id}")
        async with self._channel.budget.slot(Urgency.AWAITED):
            card_id = await deliver(self._reader, {}, partial(views.champion_card, night), send)
        await self._store.note(night.id, card_id=card_id)

    async def _correct_champion(self, night: Night, card_id: int) -> None:
        """The card follows a result that is voided or restored after the night."""
        edit = partial(self._channel.edit, card_id)
        async with self._channel.budget.slot(Urgency.NEWS):
            await deliver(self._reader, {}, partial(views.champion_card, night), edit)

    async def _posted(self, night: Night, message_id: int | None) -> None:
        """Take a new message as the night's, and delete the one before."""
        old = await self._store.posts(night.id)
        await self._store.note(night.id, message_id=message_id, shown_round=len(night.rounds))
        if old.message_id and old.message_id != message_id:
            await self._channel.tidy_away(old.message_id)


class NightBoards:
    def __init__(self, store: NightStore, parts: Parts) -> None:
        self._store = store
        self._parts = parts
        self._boards: dict[int, NightBoard] = {}

    def of(self, night: Night) -> NightBoard:
        if night.id not in self._boards:
            self._boards[night.id] = NightBoard(self._store, self._parts, night)
        return self._boards[night.id]

    async def post(self, night_id: int, reply: Responder) -> None:
        """Answer a command with the night's message."""
        async with self._one_at_a_time(night_id):
            if night := await self._store.load(night_id):
                await self.of(night).post(night, reply)

    async def show(self, night_id: int) -> bool:
        """Show a night as it is stored. Returns whether it is now as current as it can be."""
        async with self._one_at_a_time(night_id):
            night = await self._store.load(night_id)
            if night is None or night.phase is Phase.DRAFT:
                return True
            board = self.of(night)
            board.follow(night)
            await board.sent()
        if board.waiting_out_an_outage:
            return False
        if night.over:  # later, in case another task is about to show it too
            drop = partial(self._drop, night_id)
            self._parts.tasks.later((self, night_id), RETRY_AFTER_OUTAGE, drop)
        return True

    async def channel_for(self, night: Night, fixture: Fixture) -> int:
        """Open a thread for a match if that can be done. A league's are played in the channel."""
        if night.is_league:
            return night.venue.channel_id
        with reading(Reader(self._parts.store.servers.language_at(night.venue))):
            name = dotted([names.round_name(night), names.versus(fixture, names.of_entries(night))])
        with suppress(*FAILURES):
            if thread_id := await self._parts.open_channel(night.venue.channel_id).open_thread(
                name
            ):
                return thread_id
        return night.venue.channel_id

    def _one_at_a_time(self, night_id: int) -> asyncio.Lock:
        """Lock a night's message, so that it is never doubled or set back by a slower read."""
        return self._parts.tables.one_at_a_time("night's message", night_id)

    async def _drop(self, night_id: int) -> None:
        self._boards.pop(night_id, None)
