"""The one way in for every click, and the one handler for every error."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, cast

from dominoes_bot.chat.access import Declined
from dominoes_bot.chat.buttons import club, matches, pastimes, table
from dominoes_bot.chat.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.reply import Interaction, Reply
from dominoes_bot.chat.visit import Visit, find_table
from dominoes_bot.store import StoreError
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.views import notices
from dominoes_bot.views.language import N_
from dominoes_engine import BadRules

logger = logging.getLogger(__name__)

_TABLE_BUTTONS = table.BUTTONS | pastimes.TABLE_BUTTONS
_BUTTONS = matches.BUTTONS | club.BUTTONS | pastimes.BUTTONS


async def answer(interaction: Interaction, handle: Callable[[Reply], Awaitable[None]]) -> None:
    """Run a command or a click so that, whatever happens, it is answered."""
    reply = Reply(interaction)
    try:
        if not reply.bot.tasks.admit():
            raise Declined(N_("I'm restarting. Your game is safe: try again in a moment."))
        await handle(reply)
        await reply.acknowledge()
    except Exception as error:
        await handle_error(reply, error)


async def route(reply: Reply) -> None:
    verb, *args = _action(cast(dict[str, Any], reply.interaction.data))
    if handle := _TABLE_BUTTONS.get(verb):
        visit = Visit(reply, await find_table(reply, args[0]))
        await visit.run(lambda visit: handle(visit, *args[1:]))
    elif verb in _BUTTONS:
        await _BUTTONS[verb](reply, *args)
    else:
        raise Declined(N_("I don't know that button. Try `/dominoes help`."))


def _action(data: dict[str, Any]) -> list[str]:
    """The verb and its arguments: from the id, and then whatever was picked or typed."""
    parts, picked = data["custom_id"].split(":"), data.get("values", [])
    typed = [box["value"] for row in data.get("components", []) for box in row["components"]]
    return [*picked[0].split(":")] if parts[0] == "menu" else [*parts, *picked, *typed]


async def handle_error(reply: Reply, error: BaseException) -> None:
    """Tell the person why nothing happened. Their hand, if they clicked it, stays as it is."""
    try:
        if isinstance(error, Refused):
            await reply.aside(notices.refusal, error.why)
        elif isinstance(error, Declined):
            await reply.aside(error.notice)
        elif isinstance(error, BadRules):
            await reply.aside(notices.bad_rules, error)
        elif isinstance(error, StoreError):
            logger.error("%s", error)
            reply.bot.metrics.errors.labels("store").inc()
            await reply.aside(
                notices.say, N_("I couldn't save that, so nothing changed. Try again.")
            )
        elif isinstance(error, FAILURES):
            logger.warning("A click could not be answered (%s)", describe(error))
            reply.bot.metrics.errors.labels("discord").inc()
            if fault_of(error) is not Fault.TOO_LATE:
                await reply.acknowledge()
        else:
            logger.error("A click failed", exc_info=error)
            reply.bot.metrics.errors.labels("bug").inc()
            await reply.aside(
                notices.say,
                N_("Something went wrong on my side. Your games are safe: try `/dominoes hand`."),
            )
    except (*FAILURES, StoreError) as failure:
        logger.warning("An error could not be explained (%s)", describe(failure))
        await reply.acknowledge()
