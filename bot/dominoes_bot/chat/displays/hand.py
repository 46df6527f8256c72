"""A person's private hand, which only a token from their own click can reach."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.displays.synced import SyncedMessage
from dominoes_bot.chat.displays.talk import BURIES_A_HAND
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.transport.payloads import Emojis, deliver
from dominoes_bot.chat.transport.responder import Responder, Token
from dominoes_bot.model.table import Table
from dominoes_bot.ui.language import Reader
from dominoes_bot.ui.screen import Private
from dominoes_bot.views import hand as views

logger = logging.getLogger(__name__)

P = ParamSpec("P")


class Hand(SyncedMessage):
    def __init__(
        self, link: Link, caught_up: Callable[[], None], user_id: int, board: Board
    ) -> None:
        super().__init__(link, caught_up)
        self._user_id, self._board = user_id, board
        self._reader = Reader()
        self._emojis: Emojis = {}
        self._unopened = False  # the token is for following up, not for editing
        self._watching = False

    @property
    def reachable(self) -> bool:
        table = self._link.table
        wanted = self._watching or table.seat_of(self._user_id) is not None
        return table.state is not None and wanted and self.token is not None

    @property
    def buried(self) -> bool:
        """The board goes down first, so that the hand ends up under it."""
        link, token = self._link, self.token
        if (
            not (token and token.message_id)
            or self._unopened
            or self._board.moving
            or self._board.busy
        ):
            return False
        if link.table.seat_of(self._user_id) not in link.table.waiting_for:
            return False
        under_board = (link.posts.board_id or 0) > token.message_id
        here = token.interaction.channel_id == link.table.venue.channel_id
        return here and (under_board or link.under(token.message_id) >= BURIES_A_HAND)

    def stay(self) -> None:
        if not (self._board.moving or self._board.busy):
            super().stay()

    def hold_still(self) -> None:
        """The person is looking at it, wherever it is."""
        super().stay()

    def follow_board(self) -> None:
        if self.moving:
            self.catch_up()
        else:
            self.stay()

    @property
    def in_touch(self) -> bool:
        """Whether the person will see their turn come without being pinged."""
        return self.token is not None or bool(self._holds)

    def open_when_dealt(self, reply: Responder) -> None:
        """Keep an answered interaction, so that the hand can open without another tap."""
        self._keep(reply, reply.token, unopened=True)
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
        table = self._link.table
        seat = table.seat_of(self._user_id)
        self._watching = seat is None
        with self.held(), self._writing(table):
            token = await reply.show(view, table, seat, *a, **k)
            self._keep(reply, token, unopened=False)

    def _keep(self, reply: Responder, token: Token, unopened: bool) -> None:
        """An older copy would look live and be frozen, so it goes."""
        old = None if self._unopened else self.token
        if old and old.message_id != token.message_id:
            self._link.tasks.spawn(old.delete())
        self._token, self._unopened = token, unopened
        self._reader, self._emojis = reply.reader, reply.emojis

    async def _update(self) -> None:
        awaited = self._link.table.seat_of(self._user_id) in self._link.table.waiting_for
        async with self._link.channel.budget.by_token(Urgency.AWAITED if awaited else Urgency.NEWS):
            if self._due:  # still
                await self._send()

    async def _send(self) -> None:
        table, token = self._link.table, self._token
        seat = table.seat_of(self._user_id)
        assert token
        moving = self.moving
        send = partial(deliver, self._reader, self._emojis, partial(views.hand, table, seat))
        kept: Token | None = token
        try:
            with self._writing(table):
                if self._unopened or moving:
                    self.hold_still()
                    kept = await send(partial(token.follow_up, private=True))
                    if moving:
                        self._link.tasks.spawn(token.delete())
                else:
                    await send(token.edit)
        except FAILURES as error:
            if await self._worth_retrying(error):
                return
            if fault_of(error) not in (Fault.TOKEN_DEAD, Fault.MESSAGE_GONE):
                logger.warning("Table %d: a hand was not updated (%s)", table.id, describe(error))
            kept = None
        if self._token is token:  # unless a click has brought a newer one
            self._token, self._unopened = kept, False
