"""A person's private hand, which only a token from their own click can reach."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from dominoes_bot.chat.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.messages import deliver
from dominoes_bot.chat.reply import Reply, Token
from dominoes_bot.chat.showing.surface import Surface
from dominoes_bot.model.table import Table
from dominoes_bot.views import table as views
from dominoes_bot.views.language import Reader
from dominoes_bot.views.screen import Private

if TYPE_CHECKING:
    from dominoes_bot.chat.showing.display import Display

logger = logging.getLogger(__name__)

P = ParamSpec("P")


class Hand(Surface):
    def __init__(self, display: "Display", user_id: int) -> None:
        super().__init__(display)
        self._user_id = user_id
        self._reader = Reader()
        self._unopened = False  # the token is for following up, not for editing

    @property
    def reachable(self) -> bool:
        table = self.display.table
        seated = table.state is not None and table.seat_of(self._user_id) is not None
        return seated and self.token is not None

    @property
    def in_touch(self) -> bool:
        """Whether the person will see their turn come without being pinged."""
        return self.token is not None or bool(self._holds)

    def open_when_dealt(self, reply: Reply) -> None:
        """Keep an answered interaction, so that the hand can open without another tap."""
        self._token, self._reader, self._unopened = reply.token, reply.reader, True
        self.shown = None
        self.catch_up()

    async def answer(
        self,
        reply: Reply,
        view: Callable[Concatenate[Table, int, P], Private],
        *a: P.args,
        **k: P.kwargs,
    ) -> None:
        """Answer a click or command with the hand, which from then on is the one kept current."""
        table = self.display.table
        seat = table.seat_of(self._user_id)
        assert seat is not None
        with self.held(), self._writing(table):
            token = await reply.private(view, table, seat, *a, **k)
            self._token, self._reader, self._unopened = token, reply.reader, False

    async def _update(self) -> None:
        table, token = self.display.table, self._token
        seat = table.seat_of(self._user_id)
        assert token and seat is not None
        send = partial(
            deliver, partial(views.hand, table, seat), self._reader, self.bot.emojis_by_tile
        )
        kept: Token | None = token
        try:
            with self._writing(table):
                if self._unopened:
                    kept = await send(partial(token.follow_up, private=True))
                else:
                    await send(token.edit)
        except FAILURES as error:
            if fault_of(error) not in (Fault.TOKEN_DEAD, Fault.MESSAGE_GONE):
                logger.warning("Table %d: a hand was not updated (%s)", table.id, describe(error))
            kept = None
        if self._token is token:  # unless a click has brought a newer one
            self._token, self._unopened = kept, False

    def _caught_up(self) -> None:
        if not self.token:
            self.display.reminder.follow()
