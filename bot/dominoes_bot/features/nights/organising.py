"""The buttons of a night's organiser, which a moderator may press too."""

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.features.nights import actions, entries, panels, rounds
from dominoes_bot.features.nights.handlers import find
from dominoes_bot.features.nights.model import Night
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

routes = Routes()


@routes.button(actions.StartNight)
async def start(context: Context, action: actions.StartNight) -> None:
    await context.feature(Nights).start(await _theirs(context, action))


@routes.button(actions.Manage)
async def manage(context: Context, action: actions.Manage) -> None:
    await context.reply.show(panels.panel, await _theirs(context, action))


@routes.button(actions.AskToCancel)
async def ask_to_cancel(context: Context, action: actions.AskToCancel) -> None:
    await context.reply.show(panels.cancelling, await _theirs(context, action))


@routes.button(actions.Organise)
async def organise(context: Context, action: actions.Organise) -> None:
    night = await _theirs(context, action)
    nights = context.feature(Nights)
    if action.step == "cancel":
        await nights.change(night.id, rounds.cancel)
        await context.reply.say(_("This night was called off."))
        return
    if action.step == "computer":
        night = await nights.change(night.id, entries.add_computer)
    else:
        night = await nights.change(night.id, rounds.pause, paused=action.step == "pause")
    await context.reply.show(panels.panel, night)


@routes.button(actions.ManageEntry)
async def manage_entry(context: Context, action: actions.ManageEntry) -> None:
    night = await _theirs(context, action)
    await context.reply.show(panels.entry, night, entries.seed_numbered(night, action.entry))


@routes.button(actions.Award)
async def award(context: Context, action: actions.Award) -> None:
    night = await _theirs(context, action)
    night = await context.feature(Nights).change(
        night.id, rounds.award, action.entry, action.round, context.user_id
    )
    await context.reply.show(panels.panel, night)


@routes.button(actions.Remove)
async def remove(context: Context, action: actions.Remove) -> None:
    night = await _theirs(context, action)
    nights = context.feature(Nights)
    night = await nights.change(night.id, entries.remove, action.entry, context.user_id)
    await context.reply.show(panels.panel, night)


@routes.button(actions.Substitute)
async def substitute(context: Context, action: actions.Substitute) -> None:
    night = await _theirs(context, action)
    person = await context.picked(*action.entered)
    night = await context.feature(Nights).change(
        night.id, entries.substitute, action.entry, action.slot, person, context.user_id
    )
    await context.reply.show(panels.panel, night)


async def _theirs(context: Context, action: actions.AtNight) -> Night:
    """Find a button's night, if it is still on and this person may run it."""
    night = await find(context, action)
    if night.organiser.user_id != context.user_id and not context.is_moderator:
        raise Refused(_("That is for the organiser, or a moderator."))
    if night.over:
        raise Refused(_("That night is over."))
    return night
