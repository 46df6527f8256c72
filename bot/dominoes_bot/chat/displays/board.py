"""The board, a table's public message: edited by a click's token, or else through the channel."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord

from dominoes_bot.chat.displays.synced import TableMessage
from dominoes_bot.chat.displays.talk import BURIES_A_BOARD, BURIES_A_HAND
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of, is_frozen
from dominoes_bot.chat.transport.payloads import Message, deliver
from dominoes_bot.chat.transport.responder import Responder, Token
from dominoes_bot.chat.views import results
from dominoes_bot.chat.views import table as views
from dominoes_bot.model.table import Table
from dominoes_bot.tables.live import EARLY
from dominoes_bot.ui.screen import Public

logger = logging.getLogger(__name__)

OLD_BOARD = 3600  # seconds after which Discord allows a message few edits
IN_USE = 15 * 60  # seconds; a table touched longer ago than this is not worth a new message
LONGEST_GAP = 12  # seconds for which a board that nobody plays from may be left behind
LONGEST_GAP_UNWATCHED = 30  # the same, where nobody has said anything since it was posted
LAPSING = 11 * 60  # seconds; a token this old may not outlast the next turn
AFTER_THE_HANDS = 1  # a board's rank among edits of the same urgency


class Board(TableMessage):
    forced_private = False  # Discord showed the latest board only to whoever had clicked
    _needs_reposting = False
    _moving_down = False
    _gave_up_on_result = False
    _shows_a_game = False  # what was last sent was of a game that had been dealt
    _behind_since: float | None = None
    _pinged: frozenset[int] | None = None  # those who have been asked to take a seat

    @property
    def reachable(self) -> bool:
        has_a_way = self.token or self._state.can_post or self._spare_token
        return bool(has_a_way) and not self._state.table.solitaire

    @property
    def buried(self) -> bool:
        state = self._state
        table = state.table
        board_id = state.posts.board_id
        if table.over or views.is_brief(table) or not (board_id and state.can_post):
            return False
        if self._guests_to_ping(table):  # only a new message can ping
            return True
        if self._wants_a_new_token:
            return True
        is_played_on = table.state and not table.kind.hidden_hands  # it has the move buttons
        return state.messages_under(board_id) >= (BURIES_A_HAND if is_played_on else BURIES_A_BOARD)

    @property
    def on_the_move(self) -> bool:
        """The board is about to be posted again at the bottom of the channel, or is being."""
        return self.moving or self._moving_down

    @property
    def behind(self) -> bool:
        return super().behind or self._owes_result

    def mark_current(self) -> None:
        """Take it that Discord shows the table as it is, as it did when the table left memory."""
        table = self._state.table
        self.shown = table.version
        self.turn_shown = table.turn
        self._shows_a_game = table.state is not None
        self._pinged = frozenset(table.guests)

    async def post(self, reply: Responder) -> None:
        """Put the board up as the answer to a command or click, in place of any older one."""
        state = self._state
        table = state.table
        with self.held():
            render = await self._render(table)
            with self._writing(table):
                posted = await reply.public(render, state.reader, state.channel_if_present)
            self._note_pinged(table)
            await self._adopt(posted.message_id, posted.token)

    async def answer(self, reply: Responder) -> None:
        """Answer a click on the board, and keep its token for the edits to come."""
        table = self._state.table
        if reply.answered:
            return
        if self.shown == table.version:
            await reply.acknowledge()
        else:
            with self._writing(table):
                await reply.update(await self._render(table), self._state.reader)
        self._token = reply.token

    def expect_guests(self) -> None:
        """Take it that today's guests have been pinged, so that only those to come will be."""
        self._note_pinged(self._state.table)

    def send_again(self) -> None:
        """Send the board even if it is current, which is the only way to learn of its deletion."""
        self.shown = None
        self.catch_up()

    def left_behind(self) -> None:
        """Hear that someone has clicked an older public message. Only a `TokenBoard` cares."""

    @property
    def _wants_a_new_token(self) -> bool:
        """Players tap their hands, so the board gets a new token only by being posted again."""
        spare = self._state.posting_token
        is_live = self._state.table.state is not None and not self._state.table.setup.is_slow
        is_lapsing = self.token is None or self.token.age > LAPSING
        return is_live and is_lapsing and spare is not None and spare.age < LAPSING / 2

    @property
    def _owes_result(self) -> bool:
        state = self._state
        if not state.table.over or state.posts.result_id or self._gave_up_on_result:
            return False
        return bool(state.can_post or self._spare_token) and results.has_own_message(state.table)

    @property
    def _spare_token(self) -> Token | None:
        """The latest click's token, to post with while the channel shuts the bot out."""
        spare = self._state.spare
        is_of_use = self._state.shut_out and not self.forced_private
        return spare if spare and is_of_use and not spare.expired else None

    @property
    def _urgency(self) -> Urgency:
        table = self._state.table
        if table.state is None or not table.kind.hidden_hands:
            return Urgency.AWAITED
        return Urgency.NEWS if self._in_use() else Urgency.TIDYING

    def _put_off(self) -> bool:
        """On a busy bot, schedule the edit for later, since the players' hands show the moves."""
        if self._urgency is Urgency.AWAITED or not self._state.table.waiting_for or self.moving:
            return False
        self._behind_since = self._behind_since or time.monotonic()
        is_watched = self._state.messages_under(self._state.posts.board_id or 0) > 0
        gap = LONGEST_GAP if is_watched else LONGEST_GAP_UNWATCHED
        wait = self._behind_since + gap * self._state.strain() - time.monotonic()
        if wait > EARLY:
            self._tasks.later(self, wait, self._wake)
        return wait > EARLY

    async def _wake(self) -> None:
        self.catch_up()

    async def _update(self) -> None:
        state = self._state
        budget = state.channel.budget
        if self._owes_result:
            await self._post_result()
        elif self._would_not_change():
            self.shown = state.table.version
        elif self.moving:
            await self._move_down()
        elif self.token:
            async with budget.by_token(self._urgency, AFTER_THE_HANDS):
                if not self._holds and (token := self.token):
                    await self._send(token, token.edit)
        elif not state.can_post and (spare := self._spare_token):
            state.spare = None
            await self._send(spare, partial(self._follow_up, spare))
        else:
            async with budget.slot(self._urgency):
                if not self._holds and not self.token:  # a click may have come meanwhile
                    await self._send(None, self._send_by_channel)

    async def _move_down(self) -> None:
        self._moving_down = True
        budget = self._state.channel.budget
        by_token = self._state.posting_token and self._state.table.state
        way = budget.by_token if by_token else budget.slot
        try:
            async with way(Urgency.AWAITED):  # a hand waits to follow
                self.stay()
                await self._send(None, self._repost_by_token if by_token else self._repost)
        finally:
            self._moving_down = False

    async def _send(self, token: Token | None, send: Callable[[Message], Awaitable[None]]) -> None:
        table = self._state.table
        self._behind_since = None
        try:
            render = await self._render(table)
            with self._writing(table):
                await deliver(self._state.reader, {}, render, send)
        except FAILURES as error:
            await self._handle_failure(error, token)

    async def _render(self, table: Table) -> Callable[[], Public]:
        """Give a function that renders the board, and note whether that shows a game.

        Each invited guest is pinged only once, so that reposting is no way to pester.
        """
        state = self._state
        guests = self._guests_to_ping(table) if state.posts.board_id else table.guests
        pings = await state.pingable(guests)
        self._shows_a_game = table.state is not None
        return lambda: replace(views.board(table, bool(state.posts.result_id)), pings=pings)

    def _guests_to_ping(self, table: Table) -> list[int]:
        if self._pinged is None:  # a restart found the board behind, and cannot tell who was pinged
            return table.guests if table.called else []
        return [each for each in table.guests if each not in self._pinged]

    def _note_pinged(self, table: Table) -> None:
        self._pinged = frozenset(table.guests).union(self._pinged or ())

    def _would_not_change(self) -> bool:
        """Tell whether the board is the one sentence of a game alone, which holds until the end."""
        table = self._state.table
        is_up = self.shown is not None and self._shows_a_game
        return is_up and views.is_brief(table) and not table.over

    async def _post_result(self) -> None:
        state = self._state
        table = state.table
        spare = self._spare_token
        send = partial(deliver, state.reader, {}, partial(views.result, table))
        try:
            if spare and not state.can_post:
                result_id = (await send(partial(spare.follow_up, private=False))).message_id
            else:
                async with state.channel.budget.slot(Urgency.AWAITED):
                    result_id = await send(partial(state.channel.send, nonce=state.nonce("result")))
        except FAILURES as error:
            logger.warning("Table %d: no result was posted (%s)", table.id, describe(error))
            # Through the channel there will be another chance, but a token gets only one.
            self._gave_up_on_result = spare is not None
            if not table.venue.tokens_only:
                await state.cannot_post(fault_of(error))
        else:
            self.shown = None  # the board's buttons have moved to the result
            await state.note(result_id=result_id)

    async def _repost(self, message: Message) -> None:
        table = self._state.table
        is_unasked = table.called or table.venue.is_online
        nonce = (
            self._state.nonce("board") if is_unasked and not self._state.posts.board_id else None
        )
        board_id = await self._state.channel.send(message, nonce)
        self._note_pinged(table)
        await self._adopt(board_id, None)

    async def _repost_by_token(self, message: Message) -> None:
        if token := await self._state.post_by_token(message):
            await self._adopt(token.message_id, token)
        else:
            async with self._state.channel.budget.slot(Urgency.AWAITED):
                await self._repost(message)

    async def _send_by_channel(self, message: Message) -> None:
        board_id = self._state.posts.board_id
        if board_id and not self._needs_reposting and not self._is_too_old_to_edit():
            await self._state.channel.edit(board_id, message)
        else:
            await self._repost(message)
        self._state.shut_out = 0

    async def _follow_up(self, spare: Token, message: Message) -> None:
        token = await spare.follow_up(message, private=False)
        await self._adopt(token.message_id, token)

    async def _adopt(self, board_id: int | None, token: Token | None) -> None:
        """Take a new message as the board, and delete the one before."""
        self.forced_private = bool(token and token.private)
        if token and token.private:  # the others would lose the board that they have
            await token.delete()
            return
        old_id = self._state.posts.board_id
        old_token = self.token
        self._token = token
        self._needs_reposting = False
        await self._state.note(board_id=board_id)
        if old_id:
            self._state.delete(old_id, old_token)

    async def _handle_failure(self, error: Exception, token: Token | None) -> None:
        """Change what the next attempt does. `token` is None if this one went by the channel."""
        fault = fault_of(error)
        table = self._state.table
        if token:
            # Whatever else went wrong, the channel route will find it out, or get round it.
            if not await self._wait_to_retry(error) and self._token is token:
                self._token = None
        elif is_frozen(error) and not self._in_use():
            self.shown = table.version  # give up, since an idle table is not worth a new message
        elif (fault is Fault.MESSAGE_GONE or is_frozen(error)) and not self._needs_reposting:
            self._needs_reposting = True
        else:
            logger.warning("Table %d: the board was not shown (%s)", table.id, describe(error))
            await self._state.cannot_post(fault)

    def _in_use(self) -> bool:
        return now() - self._state.table.times.touched < IN_USE

    def _is_too_old_to_edit(self) -> bool:
        posted = discord.utils.snowflake_time(self._state.posts.board_id or 0)
        return now() - posted.timestamp() > OLD_BOARD and self._in_use()
