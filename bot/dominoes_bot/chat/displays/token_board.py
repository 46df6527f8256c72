"""The board where the bot is not: only the token of a recent click can post or edit anything."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.responder import TOKEN_LIFE, Token
from dominoes_bot.model.table import Table
from dominoes_bot.ui.screen import Public, lines
from dominoes_bot.views import notices
from dominoes_bot.views import table as views

logger = logging.getLogger(__name__)

JUST_NOW = 10  # seconds


class TokenBoard(Board):
    """When it cannot be edited it is posted afresh, and a turn's ping rides on that."""

    _pinging: int | None = None  # the turn

    def ping(self) -> None:
        if self._pinging != self._link.table.turn:
            self._pinging = self._link.table.turn
            self.catch_up()

    def left_behind(self) -> None:
        if not self.token and not self._link.table.over:
            self.shown = None

    @property
    def can_ping(self) -> bool:
        return self._spare is not None

    @property
    def behind(self) -> bool:
        return super().behind or (self._owes_ping and self.can_ping)

    @property
    def _owes_ping(self) -> bool:
        table = self._link.table
        return self._pinging == table.turn != self._link.posts.reminder_turn and not table.over

    @property
    def _spare(self) -> Token | None:
        link = self._link
        # Alone, they have their hand; a private board at every move would only be noise.
        if self.forced_private and len(link.table.people) == 1:
            return None
        return link.spare if link.spare and link.spare.expires > time.monotonic() else None

    def _put_off(self) -> bool:
        return not self._owes_ping and super()._put_off()

    async def _update(self) -> None:
        link, spare, table = self._link, self._spare, self._link.table
        stale, pinging = self.shown != table.version, self._owes_ping
        unseen = stale and not self.token and self._worth_posting
        if stale and self._says_the_same():
            self.shown = table.version
        elif spare and (pinging or unseen):
            called = await self._to_call(table, spare) if pinging or table.over else []
            async with link.channel.budget.by_token(Urgency.AWAITED):
                told = not (called or unseen) or await self._post_afresh(spare, table, called)
            if pinging and told:
                await link.note(reminder_turn=table.turn)
        elif spare and self._owes_result:
            await self._post_result()
        elif self.token:
            await super()._update()
        else:
            self.shown = table.version

    @property
    def _worth_posting(self) -> bool:
        """Not merely to take the buttons off one that is over."""
        table = self._link.table
        return not (table.over and (self._link.posts.result_id or views.is_one_line(table)))

    async def _to_call(self, table: Table, spare: Token) -> list[int]:
        """Not someone who has only just clicked."""
        people = set(filter(None, map(table.user_at, table.waiting_for or table.present)))
        if spare.expires - time.monotonic() > TOKEN_LIFE - JUST_NOW:
            people.discard(spare.interaction.user.id)
        return await self._link.pingable(sorted(people))

    async def _post_afresh(self, spare: Token, table: Table, called: list[int]) -> bool:
        render = partial(_calling, await self._render(table), table, called)
        try:
            with self._writing(table):
                await deliver(self._link.reader, {}, render, partial(self._follow_up, spare))
        except FAILURES as error:
            logger.warning("Table %d: the board was not posted (%s)", table.id, describe(error))
            if not await self._worth_retrying(error):
                self._spend(spare)
            return False
        return not self.forced_private

    async def _posted(self, board_id: int | None, token: Token | None) -> None:
        self.forced_private = bool(token and token.private)
        if not (token and token.private):
            await super()._posted(board_id, token)
            return
        self._spend(self._link.spare)
        if len(self._link.table.people) == 1 and self._link.table.state:
            await token.delete()
            return
        with suppress(*FAILURES):
            why = partial(notices.forced_private, begun=self._link.table.state is not None)
            await deliver(self._link.reader, {}, why, token.edit)

    def _spend(self, spare: Token | None) -> None:
        """The next click brings another."""
        if self._link.spare is spare:
            self._link.spare = None


def _calling(render: Callable[[], Public], table: Table, user_ids: list[int]) -> Public:
    board = render()
    if not user_ids:
        return board
    call = views.mention(user_ids) if table.over else views.ping(table, user_ids, None).text
    return replace(board, text=lines(call, board.text), pings=user_ids)
