"""The ping that a turn may get, the warnings during a long turn, and their removal afterwards."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.displays.token_board import TokenBoard
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, describe, fault_of
from dominoes_bot.chat.transport.payloads import Message, deliver
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.chat.views import table as views
from dominoes_bot.model.table import Table
from dominoes_bot.tables import clocks
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.tables.live import EARLY

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Ping(NamedTuple):
    due: float
    notice: Notice | None  # what it warns of, or None for a turn's first ping


class Reminder:
    def __init__(
        self,
        state: DisplayState,
        hands: Mapping[int, Hand],
        board: Board,
        on_done: Callable[[], None],
    ) -> None:
        self._state = state
        self._hands = hands
        self._on_done = on_done
        # Where only tokens work, a ping cannot be a message of its own, so the board carries it.
        self._carrier = board if isinstance(board, TokenBoard) else None
        self._token: Token | None = None  # that posted the ping, and can delete it
        self.busy = False

    def follow(self) -> None:
        """Remove, send or schedule the reminder, as the table now requires."""
        state = self._state
        table = state.table
        live = state.owner
        state.tasks.cancel(self)
        if self.busy or live is None or not (state.can_post or self._carrier):
            return
        if state.posts.reminder_id and (table.over or state.posts.reminder_turn != table.turn):
            self._start(self._remove)
            return
        now = live.now
        is_away = clocks.away_until(table) > now + EARLY
        if is_away and state.posts.reminder_turn == table.turn and not self._carrier:
            self._start(self._begin_again)
            return
        ping = self.next_ping(now)
        if ping is None:
            return
        # Someone whose hand cannot show them their turn is pinged at once.
        may_wait = ping.notice is not None or is_away or self._all_will_see_turn(table)
        if may_wait and ping.due - now >= EARLY:
            state.tasks.later(self, ping.due - now, self._wake)
        elif self._carrier:
            self._carrier.ping()
        elif not any(hand.is_held for hand in self._hands.values()):  # its click brings a token
            self._start(partial(self._ping, table.turn, ping.notice))

    def next_ping(self, now: float) -> Ping | None:
        """Give the next ping, if any. Of several that are overdue, only the last is sent."""
        table = self._state.table
        posts = self._state.posts
        if table.times.pauses or (self._carrier and not self._carrier.can_ping):
            return None
        was_pinged = posts.reminder_turn == table.turn
        last_notice = (posts.warned or 0) if was_pinged else 0
        warnings = [
            Ping(due, notice)
            for due, notice in clocks.notices(table)
            if notice > last_notice and self._state.speaks_to(_users_to_ping(table, notice))
        ]
        if overdue := [ping for ping in warnings if ping.due <= now + EARLY]:
            return overdue[-1]
        gets_a_ping = table.awaited and table.kind.clocked and clocks.keeps_others_waiting(table)
        if gets_a_ping and not was_pinged and self._state.speaks_to(_users_to_ping(table, None)):
            return Ping(clocks.reminder_due(table), None)
        return warnings[0] if warnings else None

    def _all_will_see_turn(self, table: Table) -> bool:
        if not table.kind.hidden_hands:
            return True
        hands = (self._hands.get(table.user_at(seat) or 0) for seat in table.awaited)
        return all(hand and hand.in_touch for hand in hands)

    async def _wake(self) -> None:
        self.follow()

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        self.busy = True
        self._state.tasks.spawn(self._work(work))

    async def _work(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            async with self._state.needing_the_store():
                await work()
        finally:
            self.busy = False
        self.follow()
        self._on_done()

    async def _remove(self) -> None:
        if reminder_id := self._state.posts.reminder_id:
            self._state.delete(reminder_id, self._token)
            self._token = None
            await self._state.note(reminder_id=None)

    async def _begin_again(self) -> None:
        """Someone who goes away during their turn is pinged and warned afresh once back."""
        await self._remove()
        await self._state.note(reminder_turn=None, warned=None)

    async def _ping(self, turn: int, notice: Notice | None) -> None:
        state = self._state
        concerned = _users_to_ping(state.table, notice)
        await self._remove()
        message_id = None
        if user_ids := await state.pingable(concerned):
            try:
                message_id = await self._send(turn, user_ids, notice)
            except FAILURES as error:
                table_id = state.table.id
                logger.warning("Table %d: no reminder was sent (%s)", table_id, describe(error))
                await state.cannot_post(fault_of(error))
            if message_id is None:
                return
        await state.note(reminder_id=message_id, reminder_turn=turn, warned=notice)

    async def _send(self, turn: int, user_ids: list[int], notice: Notice | None) -> int | None:
        """Ping by a token, or else through the channel. Give None if the turn has gone by."""
        state = self._state

        async def if_still_due(send: Callable[[Message], Awaitable[T]]) -> T | None:
            table = state.table
            live = state.owner
            if table.turn != turn or table.over or table.times.pauses or live is None:
                return None
            render = partial(views.ping, live.as_if_seen(), user_ids, notice)
            return await deliver(state.reader, {}, render, send)

        if state.posting_token:
            async with state.channel.budget.by_token(Urgency.AWAITED):
                self._token = await if_still_due(state.post_by_token)
            if self._token:
                return self._token.message_id
        async with state.channel.budget.slot(Urgency.AWAITED):
            return await if_still_due(state.channel.send)


def _users_to_ping(table: Table, notice: Notice | None) -> list[int]:
    """List the users whom a ping is for: those who are late, or else those who may claim."""
    seats = table.waiting_for
    if notice is Notice.YOURS_TO_CLAIM:
        late_sides = set(map(table.game.side_of, seats))
        seats = tuple(seat for seat in table.present if table.game.side_of(seat) not in late_sides)
    return list(filter(None, map(table.user_at, seats)))
