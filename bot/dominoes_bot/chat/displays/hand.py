"""A person's private hand, which only a token from their own click can reach."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.explaining import Explainer
from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.displays.synced import TableMessage
from dominoes_bot.chat.displays.talk import BURIES_A_HAND
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.transport.payloads import Emojis, deliver
from dominoes_bot.chat.transport.responder import Responder, Token
from dominoes_bot.chat.views import hand as views
from dominoes_bot.chat.views.progress import with_progress
from dominoes_bot.model.table import Table
from dominoes_bot.ui.language import Reader
from dominoes_bot.ui.screen import Private

logger = logging.getLogger(__name__)

P = ParamSpec("P")


class Hand(TableMessage):
    def __init__(
        self, state: DisplayState, on_caught_up: Callable[[], None], user_id: int, board: Board
    ) -> None:
        super().__init__(state, on_caught_up)
        self._user_id = user_id
        self._board = board
        self._reader = Reader()
        self._emojis: Emojis = {}
        self._unopened = False  # there is no message yet, and the token is for posting one
        self._spectating = False
        self._moved_from: int | None = None  # the message that it left to go to the bottom
        self._explainer = Explainer(state.store.players, user_id)

    @property
    def reachable(self) -> bool:
        table = self._state.table
        is_wanted = self._spectating or table.seat_of(self._user_id) is not None
        return table.state is not None and is_wanted and self.token is not None

    @property
    def buried(self) -> bool:
        token = self.token
        if token is None or token.message_id is None or self._unopened:
            return False
        # The board goes down first, so that the hand ends up under it.
        if self._board.on_the_move or not self._is_awaited:
            return False
        if token.interaction.channel_id != self._state.table.venue.channel_id:
            return False
        is_above_board = token.message_id < (self._state.posts.board_id or 0)
        return is_above_board or self._state.messages_under(token.message_id) >= BURIES_A_HAND

    @property
    def in_touch(self) -> bool:
        """The person will see their turn come without being pinged."""
        return self.token is not None or bool(self._holds)

    def stay(self) -> None:
        if not self._board.on_the_move:
            super().stay()

    def hold_still(self) -> None:
        """Keep the hand where it is even if the board moves, since the person is looking at it."""
        super().stay()

    def follow_board(self) -> None:
        """Now that the board has settled, move down under it, or else stay for this turn."""
        if self.moving:
            self.catch_up()
        else:
            self.stay()

    def open_when_dealt(self, reply: Responder) -> None:
        """Keep an answered interaction, so that the hand can open without another tap."""
        self._keep_token(reply, reply.token, unopened=True)
        self.shown = None
        self.catch_up()

    async def answer(
        self,
        reply: Responder,
        view: Callable[Concatenate[Table, Any, P], Private],
        *a: P.args,
        **k: P.kwargs,
    ) -> None:
        """Answer a click or command with the hand, which from then on is the one kept current."""
        with self.held():
            await self._explainer.prepare(has_moved=self.turn_shown != self._state.table.turn)
            table = self._state.table
            seat = table.seat_of(self._user_id)
            self._spectating = seat is None and view is views.hand
            render = partial(with_progress(view), table, seat, *a, **k)
            with self._writing(table):
                token = await reply.show(self._explainer.explained, render)
                is_gone = self._has_left(token)
                if not is_gone:
                    self._keep_token(reply, token, unopened=False)
            if is_gone:  # they tapped it just as it moved, so the new one has yet to show this
                self.shown = None
            await self._explainer.arrived()

    @property
    def _is_awaited(self) -> bool:
        table = self._state.table
        return table.seat_of(self._user_id) in table.waiting_for

    def _has_left(self, token: Token) -> bool:
        return self._moved_from is not None and token.message_id == self._moved_from

    def _keep_token(self, reply: Responder, token: Token, unopened: bool) -> None:
        """Keep a new token. Delete any older hand, which would look live but never change."""
        old_token = None if self._unopened else self.token
        if old_token and old_token.message_id != token.message_id:
            self._tasks.spawn(old_token.delete())
        self._token = token
        self._unopened = unopened
        self._reader = reply.reader
        self._emojis = reply.emojis

    async def _update(self) -> None:
        urgency = Urgency.AWAITED if self._is_awaited else Urgency.NEWS
        async with self._state.channel.budget.by_token(urgency):
            if not self._holds and self._needs_update():  # a click may have come meanwhile
                await self._send()

    async def _send(self) -> None:
        token = self._token
        assert token
        next_token: Token | None
        await self._explainer.prepare(has_moved=False)
        try:
            next_token = await self._write(token)
            await self._explainer.arrived()
        except FAILURES as error:
            if await self._wait_to_retry(error):
                return
            if fault_of(error) not in (Fault.TOKEN_DEAD, Fault.MESSAGE_GONE):
                table_id = self._state.table.id
                logger.warning("Table %d: a hand was not updated (%s)", table_id, describe(error))
            next_token = None
        # A click may have brought a newer token, but that is no use if its message has gone.
        newer = None if self._token is token else self._token
        if newer is None or self._has_left(newer):
            self._token = next_token
            if newer:
                self.shown = None
            self._unopened = False

    async def _write(self, token: Token) -> Token:
        """Edit the hand, or post it afresh. Returns the token that reaches it from now on."""
        table = self._state.table
        render = partial(with_progress(views.hand), table, table.seat_of(self._user_id))
        send = partial(
            deliver, self._reader, self._emojis, partial(self._explainer.explained, render)
        )
        moving = self.moving
        with self._writing(table):
            if not (moving or self._unopened):
                await send(token.edit)
                return token
            self.hold_still()
            posted: Token = await send(partial(token.follow_up, private=True))
        if moving:
            self._moved_from = token.message_id
            self._tasks.spawn(token.delete())
        return posted
