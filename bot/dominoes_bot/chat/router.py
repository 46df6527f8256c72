"""The one way in for every command and click, and the one handler for every error."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, cast

import discord

from dominoes_bot.chat.context import Context, Services
from dominoes_bot.chat.routes import Route, Routes
from dominoes_bot.chat.transport.admission import Need, TurnedAway
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.transport.responder import Responder
from dominoes_bot.chat.views import notices
from dominoes_bot.club.settings import Preferences
from dominoes_bot.store import StoreError
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, reading
from dominoes_bot.ui.screen import Private
from dominoes_engine import BadRules

logger = logging.getLogger(__name__)


async def click(services: Services, routes: Routes, interaction: discord.Interaction) -> None:
    action = _parse_action(cast(dict[str, Any], interaction.data))
    route = routes.buttons[type(action)] if action else Route(_refuse_unknown, Right.ANYONE)
    await answer(services, interaction, route, action)


async def answer(
    services: Services, interaction: discord.Interaction, route: Route, /, *a: Any, **k: Any
) -> None:
    """Run a command or a click. Unless the bot is too busy for it, it is always answered."""
    reply = Responder(interaction, services.tasks, services.metrics, services.emojis)
    context = Context(
        **vars(services),
        interaction=interaction,
        reply=reply,
        preferences=Preferences(),
        barred=False,
    )
    admission = services.admission
    is_costly = route.need is Need.COSTLY
    with reading(reply.reader):
        try:
            if not services.tasks.admit():
                raise Refused(_("I'm restarting. Your game is safe: try again in a moment."))
            with admission.one_costly(context.user_id) if is_costly else nullcontext():
                async with admission.turn(reply, route.need):
                    await _note_arrival(context, in_a_hurry=route.need is Need.PLAY)
                    rights.require(context, route.right)
                    await route.handle(context, *a, **k)
                    await reply.finish()
        except TurnedAway:
            services.metrics.errors.labels("busy").inc()
        except Exception as error:
            await _explain(context, error)


async def _note_arrival(context: Context, in_a_hurry: bool) -> None:
    """Record the person's visit, and fill in their preferences and whether they are barred."""
    known = await context.members.arrive(context.club_id, context.person, in_a_hurry)
    context.preferences = known.preferences
    context.barred = known.barred
    context.reply.reader = replace(context.reply.reader, text_mode=known.preferences.text_mode)


async def _refuse_unknown(context: Context, action: None) -> None:
    raise Refused(_("I don't know that button. Try `/dominoes help`."))


def _parse_action(data: dict[str, Any]) -> actions.Action | None:
    """Read what a button, menu or form asks for. Give None for an id that is not understood."""
    picked = data.get("values", [])
    if data["custom_id"].startswith("menu:"):  # whose options each carry an action
        return actions.parse(picked[0], [])
    boxes = [box for part in data.get("components", []) for box in _boxes(part)]
    typed = [box.get("value") or "" for box in boxes if box["custom_id"] != "ticks"]
    ticked = [key for box in boxes for key in box.get("values") or ()]
    return actions.parse(data["custom_id"], picked + typed + ticked)


def _boxes(part: dict[str, Any]) -> list[dict[str, Any]]:
    """List the boxes in a part of a form, which is a row of them or a label with one."""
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
