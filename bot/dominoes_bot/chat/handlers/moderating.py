"""`/dominoes moderate`: voiding results and barring members, in the open."""

from functools import partial

import discord
from discord import app_commands

from dominoes_bot.chat.handlers import guests
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.club.outcome import outcome
from dominoes_bot.club.standings import Sanction
from dominoes_bot.model.table import Person, Table
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import MENU
from dominoes_bot.views import moderating as views
from dominoes_bot.views.names import tidy

_SANCTIONS = {"bar": Sanction.BARRED, "unlist": Sanction.UNLISTED, "readmit": None}

routes = Routes()


@routes.button(actions.Moderate, Right.MODERATE)
async def panel(context: Context, action: actions.Moderate) -> None:
    await context.reply.show(views.panel, await _latest(context, None))


@routes.button(actions.Members, Right.MODERATE)
async def members(context: Context, action: actions.Members) -> None:
    found = await context.store.moderation.members(context.club_id, action.page * MENU, MENU + 1)
    await context.reply.show(views.members, found[:MENU], action.page, len(found) > MENU)


@routes.button(actions.ShowMember, Right.MODERATE)
async def member(context: Context, action: actions.ShowMember) -> None:
    if action.user:
        await _show_member(context, (await context.member(action.user))[0])
    else:
        await _show_member(context, guests.picked(context.interaction, *action.entered).person)


@routes.button(actions.ShowResult, Right.MODERATE)
async def result(context: Context, action: actions.ShowResult) -> None:
    await context.reply.show(views.result, await _result(context, action.table))


@routes.button(actions.Rule, Right.MODERATE)
async def rule(context: Context, action: actions.Rule) -> None:
    moderation, club_id = context.store.moderation, context.club_id
    on = await (_person if action.ruling in _SANCTIONS else _voidable)(context, action)
    if not action.entered:
        await context.reply.ask(views.form(action))
        return
    (typed,) = action.entered
    if not (reason := tidy(typed, len(typed))):
        raise Refused(_("Give a reason."))
    rights.require_bot_can_post(context)
    if isinstance(on, Person):
        await moderation.sanction(club_id, on, _SANCTIONS[action.ruling])
        if action.ruling == "bar":
            await context.nights.withdraw(action.on, club_id)
    else:
        await moderation.void(on, action.ruling == "void")
        bests_of = [seat.user_id for seat in on.seats if on.kind.bests]
        context.tasks.spawn(moderation.recount(club_id, bests_of))
    await context.post(partial(views.note, action, context.person, on, reason))


async def _person(context: Context, action: actions.Rule) -> Person:
    if action.on == context.user_id:
        raise Refused(_("Another moderator must decide about you."))
    return (await context.member(action.on))[0]


async def _voidable(context: Context, action: actions.Rule) -> Table:
    table, voiding = await _result(context, action.on), action.ruling == "void"
    if table.voided == voiding:
        raise Refused(_("That has been done already."))
    seat = table.seat_of(context.user_id)
    if seat is not None and (seat in outcome(table).winners) != voiding:
        raise Refused(_("That would be in your own favour, so another moderator must decide."))
    return table


async def _result(context: Context, number: int) -> Table:
    table = await context.store.tables.load(number)
    if not (table and table.venue.club_id == context.club_id and table.over and table.state):
        raise Refused(_("This server has no result {number}.", number=number))
    return table


async def _show_member(context: Context, person: Person) -> None:
    assert person.user_id
    await context.recognise(person)
    found = await context.member(person.user_id)
    await context.reply.show(views.member, *found, await _latest(context, person.user_id))


async def _latest(context: Context, user_id: int | None) -> list[Table]:
    numbers = await context.store.moderation.results(context.club_id, user_id, MENU)
    return await context.store.tables.outlines(numbers)


@routes.command("moderate", "Moderators: void a result, or bar a member", Right.MODERATE)
@app_commands.rename(number="result", who="member")
@app_commands.describe(number="The number under a result", who="Whom to bar or readmit")
async def moderate_command(
    context: Context,
    number: app_commands.Range[int, 1, 2**53 - 1] | None = None,
    who: discord.User | None = None,
) -> None:
    if number:
        await result(context, actions.ShowResult(number))
    elif who:
        await _show_member(context, guests.person_of(who))
    else:
        await panel(context, actions.Moderate())
