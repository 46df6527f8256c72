"""The one way in for every command and click, and the one handler for every error."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, cast

import discord

from dominoes_bot.chat.handlers import (
    calendar,
    coaching,
    door,
    history,
    moderating,
    night,
    opening,
    organising,
    playing,
    seating,
    settings,
    standings,
)
from dominoes_bot.chat.handlers.context import Context, Services
from dominoes_bot.chat.handlers.routes import Route, Routes
from dominoes_bot.chat.transport.admission import Need, TurnedAway
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.transport.responder import Responder
from dominoes_bot.club.settings import Preferences
from dominoes_bot.club.standings import Sanction
from dominoes_bot.store import StoreError, if_possible
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, reading
from dominoes_bot.ui.screen import Private
from dominoes_bot.views import notices
from dominoes_engine import BadRules

logger = logging.getLogger(__name__)

ROUTES = Routes.joined(
    *(door.routes, opening.routes, seating.routes, playing.routes, standings.routes),
    *(history.routes, coaching.routes, settings.routes, night.routes, organising.routes),
    *(calendar.routes, moderating.routes),
)


async def click(services: Services, interaction: discord.Interaction) -> None:
    action = _action(cast(dict[str, Any], interaction.data))
    route = ROUTES.buttons[type(action)] if action else Route(_unknown, Right.ANYONE)
    await answer(services, interaction, route, action)


async def answer(
    services: Services, interaction: discord.Interaction, route: Route, *given: Any, **named: Any
) -> None:
    """Run a command or a click so that, if it is taken on, it is answered whatever happens."""
    reply = Responder(interaction, services.tasks, services.metrics, services.emojis)
    context = Context(
        **vars(services),
        interaction=interaction,
        reply=reply,
        preferences=Preferences(),
        barred=False,
    )
    admission, need = services.admission, route.need
    with reading(reply.reader):
        try:
            if not services.tasks.admit():
                raise Refused(_("I'm restarting. Your game is safe: try again in a moment."))
            with admission.one_costly(context.user_id) if need is Need.COSTLY else nullcontext():
                async with admission.turn(reply, need):
                    await _run(context, route, *given, **named)
        except TurnedAway:
            services.metrics.errors.labels("busy").inc()
        except Exception as error:
            await _explain(context, error)


async def _run(context: Context, route: Route, *given: Any, **named: Any) -> None:
    person, players = context.person, context.store.players
    lately = route.need is Need.PLAY and players.lately(context.user_id, (context.club_id, person))
    chosen, _renamed, sanction = lately or await context.recognise(person)
    context.preferences, context.barred = chosen, sanction is Sanction.BARRED
    with if_possible():
        if sanction is Sanction.UNLISTED:  # so they have not left after all
            await context.store.moderation.sanction(context.club_id, context.person, None)
        await context.store.servers.note_use(context.club_id)
    context.reply.reader = replace(context.reply.reader, text_mode=chosen.text_mode)
    rights.require(context, route.right)
    await route.handle(context, *given, **named)
    await context.reply.finish()


async def _unknown(context: Context, action: None) -> None:
    raise Refused(_("I don't know that button. Try `/dominoes help`."))


def _action(data: dict[str, Any]) -> actions.Action | None:
    picked = data.get("values", [])
    if data["custom_id"].startswith("menu:"):
        return actions.parse(picked[0], [])
    typed = [box["value"] for part in data.get("components", []) for box in _boxes(part)]
    return actions.parse(data["custom_id"], picked + typed)


def _boxes(part: dict[str, Any]) -> list[dict[str, Any]]:
    """A form comes back as rows of boxes, or as labels that each hold one."""
    return [part["component"]] if "component" in part else part.get("components", [])


async def _explain(context: Context, error: Exception) -> None:
    """Tell the person why nothing happened. Their hand, if they clicked it, stays as it is."""
    errors = context.metrics.errors
    if isinstance(error, Refused):
        text = str(error)
    elif isinstance(error, BadRules):
        text = notices.bad_rules(error)
    elif isinstance(error, StoreError):
        logger.error("%s", error)
        errors.labels("store").inc()
        text = _("I couldn't save that, so nothing changed. Try again.")
    elif isinstance(error, FAILURES):
        logger.warning("A click could not be answered (%s)", describe(error))
        errors.labels("discord").inc()
        if fault_of(error) is Fault.TOO_LATE:
            return
        text = _("Discord did not take my answer. Any game is safe: try `/dominoes hand`.")
    else:
        logger.error("A click failed", exc_info=error)
        errors.labels("bug").inc()
        text = _("Something went wrong on my side. Your games are safe: try `/dominoes hand`.")
    try:
        await context.reply.send_private(Private, text)
    except FAILURES as failure:
        logger.warning("An error could not be explained (%s)", describe(failure))
