"""The board where the bot is not: only the token of a recent click can post or edit anything."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.chat.views import notices
from dominoes_bot.chat.views import table as views
from dominoes_bot.model.table import Table
from dominoes_bot.ui.screen import Public, lines

logger = logging.getLogger(__name__)

JUST_NOW = 10  # seconds after a click in which its person is still looking, and needs no ping


class TokenBoard(Board):
    """A board that is posted afresh when it cannot be edited, or has a turn's ping to carry."""

    _ping_turn: int | None = None  # the turn for which a ping has been asked

    @property
    def can_ping(self) -> bool:
        return self._spare_token is not None

    @property
    def behind(self) -> bool:
        return super().behind or (self._owes_ping and self.can_ping)

    def ping(self) -> None:
        turn = self._state.table.turn
        if self._ping_turn != turn:
            self._ping_turn = turn
            self.catch_up()

    def left_behind(self) -> None:
        if not self.token and not self._state.table.over:
            self.shown = None

    @property
    def _owes_ping(self) -> bool:
        table = self._state.table
        was_pinged = self._state.posts.reminder_turn == table.turn
        return self._ping_turn == table.turn and not was_pinged and not table.over

    @property
    def _spare_token(self) -> Token | None:
        # Someone who plays alone has their hand; a private board at every move would be noise.
        if self.forced_private and len(self._state.table.people) == 1:
            return None
        spare = self._state.spare
        return spare if spare and not spare.expired else None

    @property
    def _worth_posting(self) -> bool:
        """A new board is not worth posting merely to take the buttons off one that is over."""
        table = self._state.table
        return not (table.over and (self._state.posts.result_id or views.is_brief(table)))

    def _put_off(self) -> bool:
        return not self._owes_ping and super()._put_off()

    async def _update(self) -> None:
        table = self._state.table
        spare = self._spare_token
        is_stale = self.shown != table.version
        must_post = is_stale and not self.token and self._worth_posting
        if is_stale and self._would_not_change():
            self.shown = table.version
        elif spare and (self._owes_ping or must_post):
            await self._post_and_ping(spare, table, must_post)
        elif spare and self._owes_result:
            await self._post_result()
        elif self.token:
            await super()._update()
        else:
            self.shown = table.version

    async def _post_and_ping(self, spare: Token, table: Table, must_post: bool) -> None:
        owes_ping = self._owes_ping
        to_ping = await self._whom_to_ping(table, spare) if owes_ping or table.over else []
        has_told_them = True
        if to_ping or must_post:
            async with self._state.channel.budget.by_token(Urgency.AWAITED):
                has_told_them = await self._post_afresh(spare, table, to_ping)
        if owes_ping and has_told_them:
            await self._state.note(reminder_turn=table.turn)

    async def _whom_to_ping(self, table: Table, spare: Token) -> list[int]:
        """List whom to ping, leaving out someone who has only just clicked."""
        people = set(filter(None, map(table.user_at, table.waiting_for or table.present)))
        if spare.age < JUST_NOW:
            people.discard(spare.interaction.user.id)
        return await self._state.pingable(sorted(people))

    async def _post_afresh(self, spare: Token, table: Table, to_ping: list[int]) -> bool:
        """Post a new board, and return whether everyone can see it."""
        render = partial(_with_ping, await self._render(table), table, to_ping)
        try:
            with self._writing(table):
                await deliver(self._state.reader, {}, render, partial(self._follow_up, spare))
        except FAILURES as error:
            logger.warning("Table %d: the board was not posted (%s)", table.id, describe(error))
            if not await self._wait_to_retry(error) and self._state.spare is spare:
                self._state.spare = None  # the next click brings another
            return False
        return not self.forced_private

    async def _adopt(self, board_id: int | None, token: Token | None) -> None:
        self.forced_private = bool(token and token.private)
        if not (token and token.private):
            await super()._adopt(board_id, token)
            return
        self._state.spare = None
        table = self._state.table
        if len(table.people) == 1 and table.state:
            await token.delete()
            return
        with suppress(*FAILURES):
            why = partial(notices.forced_private, begun=table.state is not None)
            await deliver(self._state.reader, {}, why, token.edit)


def _with_ping(render: Callable[[], Public], table: Table, user_ids: list[int]) -> Public:
    """Put a ping over a board."""
    board = render()
    if not user_ids:
        return board
    call = views.mention(user_ids) if table.over else views.ping(table, user_ids, None).text
    return replace(board, text=lines(call, board.text), pings=user_ids)
