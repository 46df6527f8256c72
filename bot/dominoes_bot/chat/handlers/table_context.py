"""A click that concerns one table, and is answered with how that table now stands."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Concatenate

from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.transport.admission import TurnedAway
from dominoes_bot.chat.transport.faults import Fault
from dominoes_bot.model.table import Table
from dominoes_bot.tables.refusals import Refused, Stale, seated
from dominoes_bot.tables.rights import ask_for_permissions
from dominoes_bot.tables.service import P, Step
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private
from dominoes_bot.views import hand as views


@dataclass
class TableContext(Context):
    display: Display
    on_board: bool

    @property
    def table(self) -> Table:
        return self.display.link.table

    async def change(self, step: Step[P], *a: P.args, **k: P.kwargs) -> None:
        def clicked(table: Table, now: float) -> Table:
            after = step(table, now, *a, **k)
            return after if after is table else replace(after, click=self.interaction.id)

        await self.tables.change(self.table.id, clicked)

    async def make_sure(self) -> None:
        """Before a change that is of use only if a hand can follow it."""
        if not await self.reply.acknowledge():
            raise TurnedAway

    async def settle(self) -> None:
        """Answer the click itself, which must come before anything that follows up on it."""
        if self.on_board:
            await self.display.board.answer(self.reply)

    async def show_hand(self, note: str = "", focus: int | None = None, back: bool = False) -> None:
        await self.show(views.hand, note, focus, back)

    async def show(
        self, view: Callable[Concatenate[Table, int, P], Private], *a: P.args, **k: P.kwargs
    ) -> None:
        """Answer in the place of the person's hand, which the next move puts back."""
        seated(self.table, self.user_id)
        if self.table.state is None:
            raise Refused(_("This game has not been dealt."))
        await self.settle()
        await self.display.hand(self.user_id).answer(self.reply, view, *a, **k)

    async def keep_in_touch(self) -> None:
        """After a click on the board, open the person's hand unless they have a live one."""
        hand, wanted = self.display.hand(self.user_id), self.plays_privately(self.table)
        await self.settle()
        await self.reply.acknowledge()
        if wanted and not self.reply.on_private and (self.table.state is None or not hand.token):
            hand.open_when_dealt(self.reply)


async def at_table(
    asked: Context, table: Table, handle: Callable[[TableContext], Awaitable[None]]
) -> None:
    reply, display = asked.reply, await asked.displays.of(table)
    on_board = reply.clicked_id is not None and reply.clicked_id == display.link.posts.board_id
    context = TableContext(**vars(asked), display=display, on_board=on_board)
    is_seated = table.seat_of(context.user_id) is not None
    here = asked.interaction.channel_id == table.venue.channel_id
    missing = [] if table.over or table.solitaire or not here else context.missing_permissions
    with ExitStack() as holds:
        if on_board or table.venue.tokens_only:  # where this click's token may have to post it
            holds.enter_context(display.board.held())
        if is_seated:
            holds.enter_context(display.hand(context.user_id).held())
            holds.enter_context(display.link.watched())
        if owner := display.link.owner:
            owner.give_back()
        newly_missing = missing and display.link.can_post
        if newly_missing:
            await display.link.cannot_post(Fault.NO_ACCESS)
        elif here and not missing:
            display.link.try_again()
        try:
            await handle(context)
        except Refused as refused:
            dealt = is_seated and context.table.state is not None
            await context.settle()
            away = dealt and context.table.seat_of(context.user_id) not in context.table.manned
            if not ((reply.on_private or away) and dealt and isinstance(refused, Stale)):
                raise
            await context.show_hand(str(refused))
        if reply.on_private and not reply.told and is_seated and context.table.state:
            await context.show_hand()
        await context.settle()
        if missing and (newly_missing or not reply.on_private):
            await reply.send_private(Private, ask_for_permissions(missing))
        await reply.finish()
        if is_seated and reply.on_private and context.table.turn == table.turn:
            display.hand(context.user_id).hold_still()
        if here:
            display.link.spare = reply.token
            if reply.clicked_id and not (reply.on_private or on_board):
                display.board.left_behind()
        display.show()
