"""The buttons of a night's organiser, which a moderator may press too."""

from random import SystemRandom

from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.night import find
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.model.night import Night
from dominoes_bot.nights import entries, rounds
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import organising as views

routes = Routes()


@routes.button(actions.StartNight)
async def start(context: Context, action: actions.StartNight) -> None:
    night = await _theirs(context, action)
    ratings = await context.store.nights.ratings(night)
    await context.nights.change(night.id, rounds.start, ratings, SystemRandom())


@routes.button(actions.Manage)
async def manage(context: Context, action: actions.Manage) -> None:
    await context.reply.show(views.panel, await _theirs(context, action))


@routes.button(actions.AskToCancel)
async def ask_to_cancel(context: Context, action: actions.AskToCancel) -> None:
    await context.reply.show(views.cancelling, await _theirs(context, action))


@routes.button(actions.Organise)
async def organise(context: Context, action: actions.Organise) -> None:
    night, change = await _theirs(context, action), context.nights.change
    if action.step == "cancel":
        await change(night.id, rounds.cancel)
        await context.reply.say(_("This night was called off."))
    elif action.step == "computer":
        await context.reply.show(views.panel, await change(night.id, entries.add_computer))
    else:
        night = await change(night.id, rounds.pause, action.step == "pause")
        await context.reply.show(views.panel, night)


@routes.button(actions.ManageEntry)
async def manage_entry(context: Context, action: actions.ManageEntry) -> None:
    night = await _theirs(context, action)
    await context.reply.show(views.entry, night, entries.seed_numbered(night, action.entry))


@routes.button(actions.Award)
async def award(context: Context, action: actions.Award) -> None:
    night, given = await _theirs(context, action), (action.entry, action.round, context.user_id)
    await context.reply.show(
        views.panel, await context.nights.change(night.id, rounds.award, *given)
    )


@routes.button(actions.Remove)
async def remove(context: Context, action: actions.Remove) -> None:
    night = await _theirs(context, action)
    night = await context.nights.change(night.id, entries.remove, action.entry, context.user_id)
    await context.reply.show(views.panel, night)


@routes.button(actions.Substitute)
async def substitute(context: Context, action: actions.Substitute) -> None:
    night, person = await _theirs(context, action), await context.picked(*action.entered)
    night = await context.nights.change(
        night.id, entries.substitute, action.entry, action.slot, person, context.user_id
    )
    await context.reply.show(views.panel, night)


async def _theirs(context: Context, action: actions.AtNight) -> Night:
    night = await find(context, action)
    if night.organiser.user_id != context.user_id and not context.is_moderator:
        raise Refused(_("That is for the organiser, or a moderator."))
    if night.over:
        raise Refused(_("That night is over."))
    return night
