"""The buttons of a challenge, a lobby and a rematch."""

from dataclasses import replace

from dominoes_bot.chat.handlers import opening
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.opening import open_draft, present
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.handlers.table_context import TableContext, at_table
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.club import ladder
from dominoes_bot.model.table import Ending, Seat, Table
from dominoes_bot.tables import limits, queue, rights, seating
from dominoes_bot.tables.refusals import too_late
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import guide, waiting

routes = Routes()


@routes.table_button(actions.Accept)
async def accept(context: TableContext, action: actions.Accept) -> None:
    await _check_room(context)
    await context.make_sure()
    await context.change(seating.accept, context.person)
    await context.keep_in_touch()


@routes.table_button(actions.Decline, Right.ANYONE)
async def decline(context: TableContext, action: actions.Decline) -> None:
    await context.change(seating.decline, context.user_id)


@routes.table_button(actions.Withdraw, Right.ANYONE)
async def withdraw(context: TableContext, action: actions.Withdraw) -> None:
    await context.change(seating.withdraw, context.user_id)


@routes.table_button(actions.Terms, Right.ANYONE)
async def terms(context: TableContext, action: actions.Terms) -> None:
    await context.settle()
    await context.reply.send_private(guide.rules_screen, context.table.setup)


@routes.table_button(actions.Join)
async def join(context: TableContext, action: actions.Join) -> None:
    await _check_room(context)
    await context.make_sure()
    await context.change(seating.join, context.person, action.side)
    await context.keep_in_touch()


@routes.table_button(actions.Leave, Right.ANYONE)
async def leave(context: TableContext, action: actions.Leave) -> None:
    await context.change(seating.leave, context.user_id)


@routes.table_button(actions.SeatComputer)
async def seat_computer(context: TableContext, action: actions.SeatComputer) -> None:
    await context.change(seating.seat_computer, context.user_id, action.seat, action.level)
    await context.keep_in_touch()


@routes.table_button(actions.Start)
async def start(context: TableContext, action: actions.Start) -> None:
    await context.make_sure()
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


@routes.table_button(actions.LeaveLine, Right.ANYONE)
async def leave_line(context: TableContext, action: actions.LeaveLine) -> None:
    await context.change(queue.leave, context.user_id)
    await context.reply.say(_("You have left the line."))


@routes.table_button(actions.TakeOver)
async def take_over(context: TableContext, action: actions.TakeOver) -> None:
    await context.change(queue.take_over, context.user_id, action.seat)
    await context.show_hand()


async def _show_place(context: TableContext) -> None:
    await context.settle()
    await context.reply.show(waiting.place_in_line, context.table, context.user_id)


@routes.button(actions.Rematch)
async def rematch(context: Context, action: actions.Rematch) -> None:
    """Offer a rematch; or take up the one that someone has already offered."""
    tables, first = context.tables, await context.find_finished(action.table)
    finished = await context.find_finished(await context.store.history.latest_rematch(first.id))
    draft = seating.rematch(finished, now(), context.person)
    async with tables.one_at_a_time("rematch", finished.id):
        rematches = await context.store.open_tables.rematches_of(finished.id)
        offered = next(iter(await tables.look_at(rematches)), None)
        if not offered:
            rights.require(context, Right.START_HERE)
            table = await tables.open(_here(context, draft))
    await (at_table(context, offered, _take_up) if offered else present(context, table))


@routes.button(actions.InviteAgain)
async def invite_again(context: Context, action: actions.InviteAgain) -> None:
    lapsed = await context.find_table(action.table)
    if lapsed.ending is not Ending.LAPSED:
        raise too_late()
    draft = seating.rematch(lapsed, now(), context.person)
    await open_draft(context, _here(context, draft))


@routes.button(actions.StepUp)
async def step_up(context: Context, action: actions.StepUp) -> None:
    """The same game against the next computer, who is then the person's usual opponent."""
    table = await context.find_finished(action.table)
    if not (level := ladder.above(ladder.opponent(table) or "expert")):
        raise too_late()
    await context.store.players.prefer(context.user_id, level=level)
    await opening.start(context, table.setup, [Seat(level=level)] * (len(table.seats) - 1))


def _here(context: Context, draft: Table) -> Table:
    return replace(seating.held_at(context.venue, draft), click=context.interaction.id)


async def _take_up(context: TableContext) -> None:
    if context.table.state:
        await context.show_hand()
        return
    await accept(context, actions.Accept(context.table.id))
    if context.table.state is None:
        raise seating.already_in()


async def _check_room(context: TableContext) -> None:
    seat = context.table.seat_of(context.user_id)
    if seat is None or not context.table.seats[seat].ready:
        await limits.check_room(context.store.players, context.user_id)
