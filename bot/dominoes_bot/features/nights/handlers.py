"""The buttons of those who play in a night."""

from functools import partial

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.table_context import TableContext, at_table
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.views import guide
from dominoes_bot.features.nights import actions, calls, entries, matches, questions, views
from dominoes_bot.features.nights.asking import once_agreed
from dominoes_bot.features.nights.model import Night, Phase
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private

routes = Routes()


@routes.button(actions.Enter)
async def enter(context: Context, action: actions.Enter) -> None:
    night = await find(context, action)
    night = await context.feature(Nights).change(night.id, entries.enter, context.person)
    if night.phase is Phase.ENTRIES:  # when the night's message shows their name
        return
    if night.seed_of(context.user_id) in night.field:
        said = _("You are in. I'll ping you for your next match.")
    else:
        said = _("You are in as soon as someone else enters to partner you.")
    await context.reply.send_private(Private, said)


@routes.button(actions.Confirm)
async def confirm(context: Context, action: actions.Confirm) -> None:
    night = await find(context, action)
    await context.feature(Nights).change(night.id, entries.confirm, context.person)
    await context.reply.send_private(Private, _("You are in. I'll ping you for your next match."))


@routes.button(actions.MyMatch, Right.ANYONE)
async def my_match(context: Context, action: actions.MyMatch) -> None:
    night = await find(context, action)
    tables = await context.feature(Nights).tables_of(night)
    await context.reply.show(matches.my_match, night, tables, context.user_id, action.ticket, now())


@routes.button(actions.OfferToPlay, Right.START_HERE)
async def offer(context: Context, action: actions.OfferToPlay) -> None:
    """The other players are told. If it begins the match, the answer is the person's hand."""
    night = await find(context, action)
    await context.reply.acknowledge()
    nights = context.feature(Nights)
    night, table = await nights.offer(night.id, action.ticket, context.user_id, action.how)
    fixture = night.fixture(action.ticket)
    assert fixture
    seated = (each.user_id for each in night.seated(fixture) if each)
    if others := [each for each in seated if each and each != context.user_id]:
        to_ping = [each for each in others if (await context.members.preferences(each)).pings]
        render = partial(calls.offered, night, fixture, context.person, action.how, others, to_ping)
        await context.reply.public(render, context.public_reader, context.channel)
    if table:
        await at_table(context, await context.find_table(table.id), TableContext.show_hand)
    elif context.reply.on_private:
        await my_match(context, actions.MyMatch(night.id, action.ticket))


@routes.button(actions.PickPartner)
async def pick_partner(context: Context, action: actions.PickPartner) -> None:
    await context.reply.show(views.pick_partner, await find(context, action))


@routes.button(actions.AskPartner)
async def ask_partner(context: Context, action: actions.AskPartner) -> None:
    night = await find(context, action)
    (partner_id,) = action.entered
    partner = await context.picked(partner_id)
    await context.feature(Nights).change(night.id, entries.ask, context.person, partner)
    ping = (await context.members.preferences(partner_id)).pings
    await context.post(partial(views.asking, night, context.person, partner_id, ping))


@routes.button(actions.Agree)
async def agree(context: Context, action: actions.Agree) -> None:
    if action.partner != context.user_id:
        raise Refused(_("That question is for someone else."))
    night = await find(context, action)
    nights = context.feature(Nights)
    night = await nights.change(night.id, entries.agree, action.asker, context.person)
    await context.reply.update(partial(views.agreed, night, context.user_id), context.public_reader)


@routes.button(actions.LeaveNight, Right.ANYONE)
async def leave(context: Context, action: actions.LeaveNight) -> None:
    night = await find(context, action)
    step = partial(entries.leave, user_id=context.user_id)
    ask = partial(questions.withdrawing, user_id=context.user_id)
    back = actions.NightStandings(night.id)
    if await once_agreed(context, action, step, ask, back) and context.reply.on_private:
        await context.reply.say(
            _("You have withdrawn. A match under way is still yours to finish.")
        )


@routes.button(actions.NightStandings, Right.ANYONE)
async def standings(context: Context, action: actions.NightStandings) -> None:
    night = await find(context, action)
    await context.reply.show(views.standings, night, context.user_id, action.page)


@routes.button(actions.NightRules, Right.ANYONE)
async def rules(context: Context, action: actions.NightRules) -> None:
    await context.reply.show(guide.terms, (await find(context, action)).setup)


async def find(context: Context, action: actions.AtNight) -> Night:
    """Find a button's night, and keep the click's token if it came from the night's message."""
    nights = context.feature(Nights)
    night = await nights.find(context, action.night)
    if not night.over and night.phase is not Phase.DRAFT:
        await nights.boards.of(night).keep_token(context.reply)
    return night
