"""A click that concerns one table, and is answered with how that table now stands.

The board is the table's public message, and a hand is a player's private one.
"""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Concatenate

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.transport.admission import TurnedAway
from dominoes_bot.chat.transport.faults import Fault
from dominoes_bot.chat.views import hand as views
from dominoes_bot.model.table import Table
from dominoes_bot.tables.refusals import Refused, Stale, seated
from dominoes_bot.tables.rights import ask_for_permissions
from dominoes_bot.tables.service import P, Step
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private


@dataclass
class TableContext(Context):
    display: Display
    on_board: bool  # the click was on the table's current board

    @property
    def table(self) -> Table:
        return self.display.state.table

    async def change(self, step: Step[P], *a: P.args, **k: P.kwargs) -> None:
        await self.tables.change_for(self, self.table.id, step, *a, **k)

    async def require_ack(self) -> None:
        """Stop unless Discord takes an answer to this click. Without one, no hand can follow."""
        if not await self.reply.acknowledge():
            raise TurnedAway

    async def answer_board(self) -> None:
        """Answer a click on the board. That must come before anything that follows up on it."""
        if self.on_board:
            await self.display.board.answer(self.reply)

    async def show_hand(self, note: str = "", focus: int | None = None, back: bool = False) -> None:
        await self.show(views.hand, note, focus, back)

    async def show(
        self, view: Callable[Concatenate[Table, int, P], Private], *a: P.args, **k: P.kwargs
    ) -> None:
        """Answer in the place of the person's hand, which the next move puts back."""
        seated(self.table, self.user_id)  # refuses anyone who has no seat
        if self.table.state is None:
            raise Refused(_("This game has not been dealt."))
        if not self.reply.on_private:
            await self.answer_board()
        await self.display.hand(self.user_id).answer(self.reply, view, *a, **k)

    async def keep_in_touch(self) -> None:
        """After a click on the board, open the person's hand unless they have a live one."""
        hand = self.display.hand(self.user_id)
        await self.answer_board()
        await self.reply.acknowledge()
        has_live_hand = self.table.state is not None and hand.token is not None
        if self.plays_privately(self.table) and not (self.reply.on_private or has_live_hand):
            hand.open_when_dealt(self.reply)


Handle = Callable[[TableContext], Awaitable[None]]


async def at_table(asked: Context, table: Table, handle: Handle) -> None:
    """Run a handler at a table, and bring all the table's messages up to date afterwards."""
    display = await asked.displays.of(table, asked.user_id)
    clicked_id = asked.reply.clicked_id
    on_board = clicked_id is not None and clicked_id == display.state.posts.board_id
    if on_board and table.venue.is_online:
        asked.reply.on_private = True  # that board is the person's hand, in their own DM
    context = TableContext(**vars(asked), display=display, on_board=on_board)
    is_seated = table.seat_of(context.user_id) is not None
    with ExitStack() as holds:
        if on_board or table.venue.tokens_only:  # this click's token may have to post the board
            holds.enter_context(display.board.held())
        if is_seated:
            holds.enter_context(display.hand(context.user_id).held())
            holds.enter_context(display.state.reporting_a_hang())
        if live := display.state.owner:
            live.give_back_time()
        permissions_wanted = await _update_access(context)
        await _answer(context, handle, is_seated)
        if permissions_wanted:
            await context.reply.send_private(Private, ask_for_permissions(permissions_wanted))
        await context.reply.finish()
        if is_seated and context.reply.on_private and context.table.turn == table.turn:
            display.hand(context.user_id).hold_still()
        _keep_token(context)
        display.show()


def _is_in_its_channel(context: TableContext) -> bool:
    return context.interaction.channel_id == context.display.state.channel.id


async def _update_access(context: TableContext) -> list[str]:
    """Stop or resume posting by the permissions that came with a click. List those to ask for."""
    state = context.display.state
    if not _is_in_its_channel(context):
        return []
    needs_the_channel = not (context.table.over or context.table.solitaire)
    missing = context.missing_permissions if needs_the_channel else []
    if not missing:
        state.try_again()
    elif state.can_post:
        await state.cannot_post(Fault.NO_ACCESS)
    elif context.reply.on_private:
        return []  # their hand says so already
    return missing


async def _answer(context: TableContext, handle: Handle, is_seated: bool) -> None:
    """Run the handler. Whoever clicked their hand gets it back, even if nothing was shown."""
    reply = context.reply
    try:
        await handle(context)
    except Refused as refused:
        await context.answer_board()
        if not (isinstance(refused, Stale) and is_seated and _gets_a_hand(context)):
            raise
        await context.show_hand(str(refused))
    if reply.on_private and not reply.told and is_seated and context.table.state:
        await context.show_hand()
    await context.answer_board()


def _gets_a_hand(context: TableContext) -> bool:
    """Tell whether a click that came too late is answered with the person's hand.

    It is if they clicked their hand, or if they are away, since the hand has the way back in.
    """
    table = context.table
    is_away = table.seat_of(context.user_id) not in table.manned
    return table.state is not None and (context.reply.on_private or is_away)


def _keep_token(context: TableContext) -> None:
    """Keep this click's token, to post for the table if the channel cannot be used."""
    if not _is_in_its_channel(context):
        return
    reply = context.reply
    context.display.state.spare = reply.token
    if reply.clicked_id and not (reply.on_private or context.on_board):
        context.display.board.left_behind()
