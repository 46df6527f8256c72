"""The ping that a turn may get, the warnings of a long one, and their removal afterwards."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.displays.token_board import TokenBoard
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, describe, fault_of
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.model.table import Table
from dominoes_bot.tables import clocks
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.tables.live import EARLY
from dominoes_bot.views import table as views

logger = logging.getLogger(__name__)


class Reminder:
    def __init__(
        self, link: Link, hands: Mapping[int, Hand], board: Board, done: Callable[[], None]
    ) -> None:
        self._link, self._hands, self._done = link, hands, done
        self._carrier = board if isinstance(board, TokenBoard) else None  # of its pings
        self.busy = False

    def follow(self) -> None:
        """Remove, send or schedule the reminder, as the table now requires."""
        table, owner, posts = self._link.table, self._link.owner, self._link.posts
        self._link.tasks.cancel(self)
        if self.busy or not (owner and (self._link.can_post or self._carrier)):
            return
        if posts.reminder_id and (table.over or posts.reminder_turn != table.turn):
            self._start(self._remove)
        elif owed := self.owed(now := owner.now):
            due, notice = owed
            if due - now >= EARLY and (notice is not None or self._in_touch(table)):
                self._link.tasks.later(self, due - now, self._wake)
            elif self._carrier:
                self._carrier.ping()
            else:
                self._start(partial(self._ping, table.turn, notice))

    def owed(self, now: float) -> tuple[float, Notice | None] | None:
        """The next ping and when it is due. Of several that are overdue, only the last is sent."""
        table, posts = self._link.table, self._link.posts
        if table.pauses or (self._carrier and not self._carrier.can_ping):
            return None
        pinged = posts.reminder_turn == table.turn
        warned = (posts.warned or 0) if pinged else 0
        later = [(due, notice) for due, notice in clocks.notices(table) if notice > warned]
        if overdue := [(due, notice) for due, notice in later if due <= now + EARLY]:
            return overdue[-1]
        if (
            (len(table.manned) > 1 or table.ticket)
            and table.awaited
            and table.kind.clocked
            and not pinged
        ):
            return clocks.reminder_due(table), None
        return later[0] if later else None

    def _in_touch(self, table: Table) -> bool:
        if not table.kind.hidden_hands:
            return True
        hands = (self._hands.get(table.user_at(seat) or 0) for seat in table.awaited)
        return all(hand and hand.in_touch for hand in hands)

    async def _wake(self) -> None:
        self.follow()

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        self.busy = True
        self._link.tasks.spawn(self._work(work))

    async def _work(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            async with self._link.needing_the_store():
                await work()
        finally:
            self.busy = False
        if self._link.tables.live(self._link.table.id):
            self.follow()
            self._done()

    async def _remove(self) -> None:
        if reminder_id := self._link.posts.reminder_id:
            self._link.delete(reminder_id)
            await self._link.note(reminder_id=None)

    async def _ping(self, turn: int, notice: Notice | None) -> None:
        link, table, sent = self._link, self._link.table, None
        seats = table.waiting_for
        if notice is Notice.YOURS_TO_CLAIM:
            late = set(map(table.game.side_of, seats))
            seats = tuple(seat for seat in table.present if table.game.side_of(seat) not in late)
        await self._remove()
        if user_ids := await link.pingable(filter(None, map(table.user_at, seats))):
            try:
                async with link.channel.budget.slot(Urgency.AWAITED):
                    table, owner = link.table, link.owner
                    if table.turn != turn or table.over or table.pauses or not owner:
                        return
                    render = partial(views.ping, owner.as_if_seen(), user_ids, notice)
                    sent = await deliver(link.reader, {}, render, link.channel.send)
            except FAILURES as error:
                logger.warning("Table %d: no reminder was sent (%s)", table.id, describe(error))
                await link.cannot_post(fault_of(error))
                return
        await link.note(reminder_id=sent, reminder_turn=turn, warned=notice)
