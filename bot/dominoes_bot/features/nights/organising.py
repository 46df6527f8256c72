"""The buttons of a night's organiser, which a moderator may press too."""

from functools import partial

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.features.nights import (
    actions,
    announcements,
    entries,
    panels,
    planning,
    play_by,
    questions,
    rulings,
)
from dominoes_bot.features.nights.asking import once_agreed
from dominoes_bot.features.nights.handlers import find
from dominoes_bot.features.nights.model import Night
from dominoes_bot.features.nights.rights import official, require_organiser
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

routes = Routes()


@routes.button(actions.StartNight)
async def start(context: Context, action: actions.StartNight) -> None:
    await context.feature(Nights).start(await theirs(context, action, or_if_orphaned=True))


@routes.button(actions.Manage)
async def manage(context: Context, action: actions.Manage) -> None:
    await context.reply.show(panels.panel, await theirs(context, action))


@routes.button(actions.AskToCancel)
async def ask_to_cancel(context: Context, action: actions.AskToCancel) -> None:
    await _cancel(context, actions.Organise(action.night, "cancel"))


@routes.button(actions.Organise)
async def organise(context: Context, action: actions.Organise) -> None:
    if action.step == "cancel":
        await _cancel(context, action)
    elif action.step == "computer":
        night = await theirs(context, action)
        night = await context.feature(Nights).change(night.id, entries.add_computer)
        await context.reply.show(panels.panel, night)
    else:
        await _pause(context, action, paused=action.step == "pause")


async def _cancel(context: Context, action: actions.Organise) -> None:
    night = await theirs(context, action)
    back = actions.Manage(night.id)
    if await once_agreed(context, action, planning.call_off, questions.cancelling, back):
        await context.post(partial(announcements.cancelled, context.person))


async def _pause(context: Context, action: actions.Organise, paused: bool) -> None:
    night = await theirs(context, action, or_if_orphaned=not paused)
    await context.feature(Nights).change(night.id, play_by.pause, paused, now())
    announcement = announcements.paused if paused else announcements.resumed
    await context.post(partial(announcement, context.person))


@routes.button(actions.Extend)
async def extend(context: Context, action: actions.Extend) -> None:
    night = await theirs(context, action)
    rights.require_bot_can_post(context)
    nights = context.feature(Nights)
    night = await nights.change(night.id, play_by.extend, action.days, action.round_ends)
    await context.post(partial(announcements.extended, context.person, night))


@routes.button(actions.ManageEntry)
async def manage_entry(context: Context, action: actions.ManageEntry) -> None:
    night = await theirs(context, action)
    await context.reply.show(panels.entry, night, entries.seed_numbered(night, action.entry))


@routes.button(actions.Award)
async def award(context: Context, action: actions.Award) -> None:
    night = await theirs(context, action)
    step = partial(rulings.award, number=action.entry, round_=action.round, by=official(context))
    ask = partial(questions.awarding, number=action.entry, round_=action.round)
    back = actions.ManageEntry(night.id, action.entry)
    if before := await once_agreed(context, action, step, ask, back):
        await context.post(
            partial(announcements.awarded, context.person, before, action.entry, action.round)
        )


@routes.button(actions.Remove)
async def remove(context: Context, action: actions.Remove) -> None:
    night = await theirs(context, action)
    step = partial(rulings.remove, number=action.entry, by=official(context))
    ask = partial(questions.removing, number=action.entry)
    back = actions.ManageEntry(night.id, action.entry)
    if before := await once_agreed(context, action, step, ask, back):
        await context.post(partial(announcements.removed, context.person, before, action.entry))


@routes.button(actions.Substitute)
async def substitute(context: Context, action: actions.Substitute) -> None:
    """This does not ask first, since whoever is replaced can be brought back the same way."""
    night = await theirs(context, action)
    seed = entries.seed_numbered(night, action.entry)
    is_free = action.slot >= len(night.entries[seed].members)
    if is_free or action.shown not in (None, panels.stamp(night, seed)):
        raise Refused(_("That entry has changed since."))
    person = await context.picked(*action.entered)
    who = action.entry, action.slot, person
    await context.feature(Nights).change(night.id, rulings.substitute, *who, official(context))
    await context.post(partial(announcements.substituted, context.person, night, *who))


async def theirs(context: Context, action: actions.AtNight, or_if_orphaned: bool = False) -> Night:
    """Find a button's night, if this person may run it."""
    night = await find(context, action)
    require_organiser(context, night, or_if_orphaned)
    return night
