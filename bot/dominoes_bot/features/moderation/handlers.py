"""`/dominoes moderate` and its panels."""

from functools import partial

import discord
from discord import app_commands

from dominoes_bot.chat import guests
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.views.history import PAGE
from dominoes_bot.chat.views.names import tidy
from dominoes_bot.features.moderation import actions, views
from dominoes_bot.features.moderation.service import Moderation
from dominoes_bot.model.seat import Person, Sanction
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import AllResults
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import MENU

_SANCTIONS = {"bar": Sanction.BARRED, "unlist": Sanction.UNLISTED, "readmit": None}

routes = Routes()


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
        await _show_someone(context, guests.person_of(who))
    else:
        await panel(context, actions.Moderate())


@routes.button(actions.Moderate, Right.MODERATE)
async def panel(context: Context, action: actions.Moderate) -> None:
    latest = await context.feature(Moderation).latest_results(context.club_id, None, MENU)
    await context.reply.show(views.panel, latest)


@routes.button(AllResults, Right.MODERATE, Need.COSTLY)
async def all_results(context: Context, action: AllResults) -> None:
    moderation = context.feature(Moderation)
    found = await moderation.all_results(context.club_id, action.page * PAGE, PAGE + 1)
    await context.reply.show(views.all_results, found[:PAGE], action.page, more=len(found) > PAGE)


@routes.button(actions.Members, Right.MODERATE)
async def members(context: Context, action: actions.Members) -> None:
    found = await context.feature(Moderation).members(context.club_id, action.page * MENU, MENU + 1)
    await context.reply.show(views.members, found[:MENU], action.page, more=len(found) > MENU)


@routes.button(actions.ShowMember, Right.MODERATE)
async def member(context: Context, action: actions.ShowMember) -> None:
    if action.user:
        await _show_member(context, action.user)
    else:
        await _show_someone(context, guests.picked(context.interaction, *action.entered).person)


@routes.button(actions.ShowResult, Right.MODERATE)
async def result(context: Context, action: actions.ShowResult) -> None:
    table = await context.feature(Moderation).result(context.club_id, action.table)
    await context.reply.show(views.result, table)


@routes.button(actions.Rule, Right.MODERATE)
async def rule(context: Context, action: actions.Rule) -> None:
    """The button asks for a reason, and the form comes back here with it."""
    if action.ruling in _SANCTIONS:
        await _rule_on_person(context, action)
    else:
        await _rule_on_result(context, action)


async def _rule_on_person(context: Context, action: actions.Rule) -> None:
    person = await context.feature(Moderation).to_sanction(context, action.on)
    if reason := await _reason(context, action):
        await context.members.sanction(context.club_id, person, _SANCTIONS[action.ruling])
        await context.post(partial(views.note, action, context.person, person, reason))


async def _rule_on_result(context: Context, action: actions.Rule) -> None:
    moderation = context.feature(Moderation)
    voiding = action.ruling == "void"
    table = await moderation.to_void(context, action.on, voiding)
    if reason := await _reason(context, action):
        await moderation.void(table, voiding)
        await context.post(partial(views.note, action, context.person, table, reason))


async def _reason(context: Context, action: actions.Rule) -> str | None:
    """Give the reason that was typed, if it can be posted. If none was, ask and give None."""
    if not action.entered:
        await context.reply.ask(views.form(action))
        return None
    (typed,) = action.entered
    reason = tidy(typed, longest=len(typed))
    if not reason:
        raise Refused(_("Give a reason."))
    rights.require_bot_can_post(context)
    return reason


async def _show_someone(context: Context, person: Person) -> None:
    assert person.user_id
    context.feature(Moderation).look_up(context.club_id, person)
    await _show_member(context, person.user_id)


async def _show_member(context: Context, user_id: int) -> None:
    person, sanction = await context.feature(Moderation).member(context.club_id, user_id)
    latest = await context.feature(Moderation).latest_results(context.club_id, user_id, MENU)
    await context.reply.show(views.member, person, sanction, latest)
