"""The public board: edited by token while one lasts, else through the channel."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord

from dominoes_bot.chat.displays.synced import SyncedMessage
from dominoes_bot.chat.displays.talk import BURIES_A_BOARD, BURIES_A_HAND
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of, is_frozen
from dominoes_bot.chat.transport.payloads import Message, deliver
from dominoes_bot.chat.transport.responder import Responder, Token
from dominoes_bot.model.table import Table
from dominoes_bot.ui.screen import Public
from dominoes_bot.views import table as views
from dominoes_bot.views.status import has_result_message

logger = logging.getLogger(__name__)

OLD_BOARD = 3600  # after which Discord allows a message few edits
IN_USE = 15 * 60  # a table touched longer ago than this is not worth a new message
LONGEST_GAP = 12  # seconds for which a board that nobody plays from may be left behind


class Board(SyncedMessage):
    _needs_reposting = False
    _result_tried = False
    forced_private = False  # by Discord, when the board was last posted by token
    busy = False  # on its way down
    _begun = False  # whether what was last sent was of a game under way
    _behind_since: float | None = None
    _called: frozenset[int] = frozenset()  # those who have been pinged to take a seat

    def is_current(self) -> None:
        """As it was when the table left memory."""
        table = self._link.table
        self.shown, self.turn_shown, self._begun = table.version, table.turn, bool(table.state)
        self._called = frozenset(table.guests)

    @property
    def reachable(self) -> bool:
        ways = self.token, self._link.can_post, self._spare
        return not self._link.table.solitaire and any(ways)

    @property
    def buried(self) -> bool:
        link, table = self._link, self._link.table
        if table.over or views.is_one_line(table) or not (link.posts.board_id and link.can_post):
            return False
        if self._uncalled(table):  # only a new message can ping
            return True
        played_on = table.state and not table.kind.hidden_hands
        return link.under(link.posts.board_id) >= (BURIES_A_HAND if played_on else BURIES_A_BOARD)

    @property
    def behind(self) -> bool:
        return super().behind or self._owes_result

    @property
    def _owes_result(self) -> bool:
        link = self._link
        due = link.table.over and not (link.posts.result_id or self._result_tried)
        return due and bool(link.can_post or self._spare) and has_result_message(link.table)

    @property
    def _spare(self) -> Token | None:
        spare = self._link.spare
        of_use = self._link.shut_out and not self.forced_private
        return spare if spare and of_use and spare.expires > time.monotonic() else None

    async def post(self, reply: Responder) -> None:
        """Put the board up as the answer to a command or click, in place of any older one."""
        table = self._link.table
        with self.held():
            render = await self._render(table)
            with self._writing(table):
                posted = await reply.public(
                    render, self._link.reader, self._link.channel_if_present
                )
            await self._posted(posted.message_id, posted.token)

    async def answer(self, reply: Responder) -> None:
        """Answer a click on the board, and keep its token for the edits to come."""
        table = self._link.table
        if reply.answered:
            return
        if self.shown == table.version:
            await reply.acknowledge()
        else:
            with self._writing(table):
                await reply.update(await self._render(table), self._link.reader)
        self._token = reply.token

    def check(self) -> None:
        """Send the board again, which is the only way to learn that it was deleted."""
        self.shown = None
        self.catch_up()

    def left_behind(self) -> None:
        """Someone has clicked an older public message of the table."""

    def _put_off(self) -> bool:
        """A busy bot lets moves gather, since the players have them in their hands already."""
        link, table = self._link, self._link.table
        if self._urgency is Urgency.AWAITED or not table.waiting_for or self.moving:
            return False
        self._behind_since = self._behind_since or time.monotonic()
        wait = self._behind_since + LONGEST_GAP * link.strain() - time.monotonic()
        if wait > 0.01:
            link.tasks.later(self, wait, self._wake)
        return wait > 0.01

    async def _wake(self) -> None:
        self.catch_up()

    @property
    def _urgency(self) -> Urgency:
        table = self._link.table
        if table.state is None or not table.kind.hidden_hands:
            return Urgency.AWAITED
        return Urgency.NEWS if self._in_use() else Urgency.TIDYING

    async def _update(self) -> None:
        budget = self._link.channel.budget
        if self._owes_result:
            await self._post_result()
        elif self._says_the_same():
            self.shown = self._link.table.version
        elif self.moving:
            self.busy = True
            try:
                async with budget.slot(Urgency.AWAITED):  # a hand waits to follow it
                    self.stay()
                    await self._send(None, self._repost)
            finally:
                self.busy = False
        elif self.token:
            async with budget.by_token(self._urgency, 1):  # after the hands
                if not self._holds and (token := self.token):
                    await self._send(token, token.edit)
        elif not self._link.can_post and (spare := self._spare):
            self._link.spare = None
            await self._send(spare, partial(self._follow_up, spare))
        else:
            async with budget.slot(self._urgency):
                if not self._holds and not self.token:  # a click may have come in the meantime
                    await self._send(None, self._by_channel)

    async def _send(self, token: Token | None, send: Callable[[Message], Awaitable[None]]) -> None:
        table, self._behind_since = self._link.table, None
        try:
            render = await self._render(table)
            with self._writing(table):
                await deliver(self._link.reader, {}, render, send)
        except FAILURES as error:
            await self._failed(error, token)

    async def _render(self, table: Table) -> Callable[[], Public]:
        """Each guest is pinged once, so that reposting is no way to pester."""
        guests = self._uncalled(table) if self._link.posts.board_id else table.guests
        pings, self._begun = await self._link.pingable(guests), table.state is not None
        return lambda: replace(views.board(table, bool(self._link.posts.result_id)), pings=pings)

    def _uncalled(self, table: Table) -> list[int]:
        return [each for each in table.guests if each not in self._called] if table.called else []

    def _says_the_same(self) -> bool:
        """A board of one line changes only when its game ends."""
        table = self._link.table
        return (
            self.shown is not None and views.is_one_line(table) and self._begun and not table.over
        )

    async def _post_result(self) -> None:
        link, spare = self._link, self._spare
        send = partial(deliver, link.reader, {}, partial(views.result, link.table))
        try:
            if spare and not link.can_post:
                result_id = (await send(partial(spare.follow_up, private=False))).message_id
            else:
                async with link.channel.budget.slot(Urgency.AWAITED):
                    result_id = await send(
                        partial(link.channel.send, nonce=f"result {link.table.id}")
                    )
        except FAILURES as error:
            logger.warning("Table %d: no result was posted (%s)", link.table.id, describe(error))
            self._result_tried = spare is not None  # or else the channel's next chance is taken
            if not link.table.venue.tokens_only:
                await link.cannot_post(fault_of(error))
        else:
            self.shown = None  # its buttons have moved to the result
            await link.note(result_id=result_id)

    async def _repost(self, message: Message) -> None:
        table, first = self._link.table, not self._link.posts.board_id
        nonce = f"board {table.id}" if first and table.called else None  # in case of a kill
        board_id = await self._link.channel.send(message, nonce)
        self._called = frozenset(table.guests)
        await self._posted(board_id, None)

    async def _by_channel(self, message: Message) -> None:
        board_id = self._link.posts.board_id
        if board_id and not self._needs_reposting and not self._worn_out():
            await self._link.channel.edit(board_id, message)
        else:
            await self._repost(message)
        self._link.shut_out = 0

    async def _follow_up(self, spare: Token, message: Message) -> None:
        token = await spare.follow_up(message, private=False)
        await self._posted(token.message_id, token)

    async def _posted(self, board_id: int | None, token: Token | None) -> None:
        self.forced_private = bool(token and token.private)
        if token and token.private:  # the others would lose the board that they have
            await token.delete()
            return
        old, old_token = self._link.posts.board_id, self.token
        self._token, self._needs_reposting = token, False
        await self._link.note(board_id=board_id)
        if old and old_token:
            self._link.tasks.spawn(old_token.delete())
        elif old:
            self._link.delete(old)

    async def _failed(self, error: Exception, token: Token | None) -> None:
        fault, table = fault_of(error), self._link.table
        if token:
            # Whatever else went wrong, the channel route will find it out, or get round it.
            if not await self._worth_retrying(error) and self._token is token:
                self._token = None
        elif is_frozen(error) and not self._in_use():
            self.shown = table.version
        elif (fault is Fault.MESSAGE_GONE or is_frozen(error)) and not self._needs_reposting:
            self._needs_reposting = True
        else:
            logger.warning("Table %d: the board was not shown (%s)", table.id, describe(error))
            await self._link.cannot_post(fault)

    def _in_use(self) -> bool:
        return now() - self._link.table.touched < IN_USE

    def _worn_out(self) -> bool:
        posted = discord.utils.snowflake_time(self._link.posts.board_id or 0)
        return now() - posted.timestamp() > OLD_BOARD and self._in_use()
