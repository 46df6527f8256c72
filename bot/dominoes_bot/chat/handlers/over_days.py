"""What lets a game be played when people can: its pace, adjourning, and plans."""

from dataclasses import replace
from functools import partial

from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.table_context import TableContext
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.views import hand
from dominoes_bot.chat.views import pace as views
from dominoes_bot.chat.views.names import clock_name
from dominoes_bot.tables import pace, plans, play
from dominoes_bot.tables.refusals import seated
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _

routes = Routes()


@routes.table_button(actions.SetPace)
async def set_pace(context: TableContext, action: actions.SetPace) -> None:
    """The question may be answered after the deal, and then the answer is only remembered."""
    clock = pace.OVER_DAYS if action.over_days else context.settings.live_clock
    is_in_time = pace.may_be_chosen(context.table)
    if is_in_time or not context.reply.on_private:
        await context.change(pace.choose, context.user_id, clock)
    await context.members.prefer(context.user_id, clock=clock)
    if context.reply.on_private and is_in_time:
        await context.reply.dismiss()
    elif context.reply.on_private:
        await context.reply.say(_("Your next tables will have {clock}.", clock=clock_name(clock)))


@routes.table_button(actions.ComeBack, Right.ANYONE, Need.PLAY)
async def come_back(context: TableContext, action: actions.ComeBack) -> None:
    """The first to come back calls the others."""
    is_first = not pace.who_is_back(context.table, now())
    await context.change(pace.come_back, context.user_id)
    table = context.table
    await context.keep_in_touch()
    if not (is_first and table.adjourned):
        return
    seat = seated(table, context.user_id)
    others = list(filter(None, (table.user_at(each) for each in table.present if each != seat)))
    if table.venue.is_online:
        for user_id in others:
            state = (await context.displays.of(table, user_id)).state
            context.tasks.spawn(state.call([user_id], partial(views.is_back, table, seat)))
        return
    to_ping = await context.display.state.pingable(others)
    if to_ping and context.channel_id == table.venue.channel_id:
        render = partial(views.is_back, table, seat, to_ping)
        await context.reply.public(render, context.public_reader, context.channel)


@routes.table_button(actions.CarryOn, Right.ANYONE, Need.PLAY)
async def carry_on(context: TableContext, action: actions.CarryOn) -> None:
    await context.change(pace.carry_on_over_days, context.user_id)
    await context.keep_in_touch()


@routes.table_button(actions.WholeTable, Right.ANYONE, Need.PLAY)
async def whole_table(context: TableContext, action: actions.WholeTable) -> None:
    if context.table.seat_of(context.user_id) is not None:
        await context.show(hand.whole_table)
        return
    await context.answer_board()
    await context.reply.show(hand.whole_table, context.table, None)


@routes.table_button(actions.OpenPlan, Right.ANYONE, Need.PLAY)
async def open_plan(context: TableContext, action: actions.OpenPlan) -> None:
    await context.change(plans.open_plan, context.user_id)


@routes.table_button(actions.AddToPlan, Right.ANYONE, Need.PLAY)
async def add_to_plan(context: TableContext, action: actions.AddToPlan) -> None:
    await context.change(plans.add, context.user_id, action.step, action.place)


@routes.table_button(actions.ShortenPlan, Right.ANYONE, Need.PLAY)
async def shorten_plan(context: TableContext, action: actions.ShortenPlan) -> None:
    await context.change(plans.shorten, context.user_id, action.length)


@routes.table_button(actions.ClosePlan, Right.ANYONE, Need.PLAY)
async def close_plan(context: TableContext, action: actions.ClosePlan) -> None:
    await context.change(play.close_plan, context.user_id, action.is_followed)


@routes.table_button(actions.SuggestPlan, Right.ANYONE, Need.PLAY)
async def suggest_plan(context: TableContext, action: actions.SuggestPlan) -> None:
    if action.is_sure:
        await context.change(plans.take_suggestion, context.user_id)
    else:
        await context.show(hand.ask_about_help, _("Hint"), replace(action, is_sure=True))
