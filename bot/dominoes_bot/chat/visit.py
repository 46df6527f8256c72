"""A click that concerns one table."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack

from dominoes_bot.chat.access import Declined, missing_permissions
from dominoes_bot.chat.faults import Fault
from dominoes_bot.chat.reply import Reply
from dominoes_bot.model.table import Table
from dominoes_bot.tables.refusals import Refused, Why, seated
from dominoes_bot.tables.service import P, Step
from dominoes_bot.views import notices
from dominoes_bot.views import table as views
from dominoes_bot.views.language import N_

_SHOWN_ON_THE_HAND = (Why.TOO_LATE, Why.NOT_YOUR_TURN, Why.OVER, Why.SEAT_GIVEN_UP)


async def find_table(reply: Reply, table_id: str) -> Table:
    table = await reply.bot.tables.find(int(table_id))
    if table is None or table.place.server_id != reply.server_id:
        raise Declined(N_("I have no record of that game any more."))
    return table


class Visit:
    def __init__(self, reply: Reply, table: Table) -> None:
        self.reply = reply
        self.user_id = reply.user_id
        self.display = reply.bot.displays.of(table)
        self.on_board = reply.clicked_id is not None and reply.clicked_id == table.posts.board_id

    @property
    def table(self) -> Table:
        return self.display.table

    async def change(self, step: Step[P], *a: P.args, **k: P.kwargs) -> None:
        await self.reply.bot.tables.change(self.table.id, step, *a, **k)

    async def settle(self) -> None:
        """Answer the click itself, which must come before anything that follows up on it."""
        if self.on_board:
            await self.display.board.answer(self.reply)

    async def show_hand(self, note: str = "", focus: int | None = None) -> None:
        seated(self.table, self.user_id)
        await self.settle()
        await self.display.hand(self.user_id).answer(self.reply, views.hand, note, focus)

    async def keep_in_touch(self) -> None:
        """After a click on the board, open the person's hand unless they have a live one."""
        hand = self.display.hand(self.user_id)
        wanted = self.reply.plays_privately(self.table)
        await self.settle()
        await self.reply.acknowledge()
        if wanted and not self.reply.on_private and (self.table.state is None or not hand.token):
            hand.open_when_dealt(self.reply)

    async def run(self, handle: Callable[["Visit"], Awaitable[None]]) -> None:
        """Handle the click, and see that it is answered with how the table now stands."""
        reply, display = self.reply, self.display
        is_seated = self.table.seat_of(self.user_id) is not None
        missing = [] if self.table.over or self.table.solitaire else missing_permissions(reply)
        with ExitStack() as holds:
            if self.on_board:
                holds.enter_context(display.board.held())
            if is_seated:
                holds.enter_context(display.hand(self.user_id).held())
            newly_missing = missing and display.can_post
            if newly_missing:
                await display.cannot_post(Fault.NO_ACCESS)
            elif not missing:
                display.try_again()
            try:
                await handle(self)
            except Refused as refused:
                dealt = is_seated and self.table.state is not None
                await self.settle()
                if not (reply.on_private and dealt and refused.why in _SHOWN_ON_THE_HAND):
                    raise
                await self.show_hand(notices.REFUSALS[refused.why])
            if reply.on_private and not reply.told:
                await self.show_hand()
            await self.settle()
            if missing and (newly_missing or not reply.on_private):
                await reply.aside(notices.missing_permissions, missing)
