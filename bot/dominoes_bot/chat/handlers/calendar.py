"""A moderator's seasons and time zone."""

import asyncio
from dataclasses import replace

from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.club.calendar import find_zone
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import calendar as views
from dominoes_bot.views.names import tidy

routes = Routes()


@routes.button(actions.ShowCalendar, Right.MODERATE)
async def show(context: Context, action: actions.ShowCalendar) -> None:
    seasons = await context.store.seasons.of(context.club_id)
    await context.reply.show(views.panel, seasons, context.settings.zone)


@routes.button(actions.SetCalendar, Right.MODERATE)
async def set_one(context: Context, action: actions.SetCalendar) -> None:
    if not action.entered:
        await context.reply.ask(views.form(action))
        return
    (typed,) = action.entered
    if action.field == "season":
        if not (name := tidy(typed, len(typed))):
            raise Refused(_("A season needs a name."))
        await context.store.seasons.turn(context.club_id, now(), name)
    elif zone := await asyncio.to_thread(find_zone, typed):
        await context.store.servers.change_settings(
            context.club_id, lambda s: replace(s, zone=zone)
        )
    else:
        raise Refused(_("I don't know that time zone. Write it like `America/New_York`."))
    await show(context, actions.ShowCalendar())


@routes.button(actions.EndSeason, Right.MODERATE)
async def end_season(context: Context, action: actions.EndSeason) -> None:
    await context.store.seasons.turn(context.club_id, now(), None)
    await show(context, actions.ShowCalendar())
