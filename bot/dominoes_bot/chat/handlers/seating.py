"""The buttons of a challenge, a lobby, a queue and a rematch."""

from functools import partial

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.handlers.opening import open_draft, present
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.table_context import TableContext, at_table
from dominoes_bot.chat.views import guide, joining, waiting
from dominoes_bot.chat.views.hand import hand_or_seat
from dominoes_bot.model.table import Stage
from dominoes_bot.tables import newcomers, queue, seating
from dominoes_bot.tables.refusals import too_late
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _

routes = Routes()


@routes.table_button(actions.Accept)
async def accept(context: TableContext, action: actions.Accept) -> None:
    await context.taking_part.accept(context, context.table, context.require_ack)
    await context.keep_in_touch()


@routes.table_button(actions.Decline, Right.ANYONE)
async def decline(context: TableContext, action: actions.Decline) -> None:
    table = context.table
    is_called = table.stage is Stage.INVITING and table.seat_of(context.user_id) is not None
    if table.ticket and is_called:
        await context.answer_board()
        await context.reply.show(waiting.forfeiting, table)
    else:
        await context.change(seating.decline, context.user_id)


@routes.table_button(actions.Forfeit, Right.ANYONE)
async def forfeit(context: TableContext, action: actions.Forfeit) -> None:
    await context.change(seating.decline, context.user_id)
    await context.reply.say(_("You have forfeited the match."))


@routes.table_button(actions.Withdraw, Right.ANYONE)
async def withdraw(context: TableContext, action: actions.Withdraw) -> None:
    await context.change(seating.withdraw, context.user_id)


@routes.table_button(actions.Terms, Right.ANYONE)
async def terms(context: TableContext, action: actions.Terms) -> None:
    await context.answer_board()
    is_another_page = action.in_full is not None
    answer = context.reply.show if is_another_page else context.reply.send_private
    await answer(guide.table_rules, context.table, bool(action.in_full))


@routes.table_button(actions.Join)
async def join(context: TableContext, action: actions.Join) -> None:
    moved = await context.taking_part.join(context, context.table, action.side, context.require_ack)
    await context.keep_in_touch()
    for person in moved:
        await context.post(partial(waiting.swapped, context.person, person))


@routes.table_button(actions.JoinFromDoor)
async def join_from_the_door(context: TableContext, action: actions.JoinFromDoor) -> None:
    """The door gives way to a note, which becomes the person's hand at the deal."""
    if not context.can_see(context.table.venue.channel_id):
        raise too_late()
    await context.taking_part.join(context, context.table, None, context.require_ack)
    await context.display.hand(context.user_id).answer(context.reply, hand_or_seat)


@routes.table_button(actions.Invite)
async def invite(context: TableContext, action: actions.Invite) -> None:
    guests = [await context.picked(user_id) for user_id in action.entered]
    context.display.board.expect_guests()
    await context.opening.invite(context, action.table, guests)


@routes.table_button(actions.AskForSeat)
async def ask_for_seat(context: TableContext, action: actions.AskForSeat) -> None:
    table = context.table
    newcomers.require_may_ask(table, context.user_id)
    if action.seat is None:
        await context.answer_board()
        await context.reply.show(joining.which_seat, table)
        return
    await context.taking_part.ask_for_seat(context, table, action.seat)
    await context.display.hand(context.user_id).answer(context.reply, hand_or_seat)


@routes.table_button(actions.LetIn)
async def let_in(context: TableContext, action: actions.LetIn) -> None:
    await context.change(newcomers.answer, context.user_id, action.user, action.agrees)


@routes.table_button(actions.Leave, Right.ANYONE)
async def leave(context: TableContext, action: actions.Leave) -> None:
    await context.change(seating.leave, context.user_id)


@routes.table_button(actions.SeatComputer)
async def seat_computer(context: TableContext, action: actions.SeatComputer) -> None:
    await context.change(seating.seat_computer, context.user_id, action.seat, action.level)
    await context.keep_in_touch()


@routes.table_button(actions.Start)
async def start(context: TableContext, action: actions.Start) -> None:
    await context.require_ack()
    await context.change(seating.start, context.user_id)
    await context.keep_in_touch()


@routes.table_button(actions.GotNext)
async def got_next(context: TableContext, action: actions.GotNext) -> None:
    if any(seat.empty for seat in context.table.seats):  # so there is nothing to wait for
        await join(context, actions.Join(action.table))
        return
    await context.change(queue.call_next, context.person)
    await _show_place(context)


@routes.table_button(actions.Bring)
async def bring(context: TableContext, action: actions.Bring) -> None:
    partner = await context.picked(*action.entered)
    await context.change(queue.bring, context.user_id, partner)
    await _show_place(context)


@routes.table_button(actions.LeaveQueue, Right.ANYONE)
async def leave_queue(context: TableContext, action: actions.LeaveQueue) -> None:
    await context.change(queue.leave, context.user_id)
    await context.reply.say(_("You have left the line."))


@routes.table_button(actions.TakeOver)
async def take_over(context: TableContext, action: actions.TakeOver) -> None:
    await context.change(queue.take_over, context.user_id, action.seat)
    await context.show_hand()


@routes.button(actions.Rematch)
async def rematch(context: Context, action: actions.Rematch) -> None:
    table, is_new = await context.opening.rematch(context, action.table)
    if is_new:
        await present(context, table)
    else:
        await at_table(context, table, _take_up_rematch)


@routes.button(actions.InviteAgain)
async def invite_again(context: Context, action: actions.InviteAgain) -> None:
    await open_draft(context, await context.opening.draft_again(context, action.table))


@routes.button(actions.StepUp)
async def step_up(context: Context, action: actions.StepUp) -> None:
    await open_draft(context, await context.opening.draft_step_up(context, action.table))


async def _show_place(context: TableContext) -> None:
    await context.answer_board()
    await context.reply.show(waiting.place_in_queue, context.table, context.user_id)


async def _take_up_rematch(context: TableContext) -> None:
    if context.table.state:
        await context.show_hand()
        return
    await accept(context, actions.Accept(context.table.id))
    if context.table.state is None:  # their click was on an old message, which shows no change
        raise seating.already_in()
