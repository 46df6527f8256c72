"""Asking for the day's deal."""

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.handlers.opening import open_draft, present
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.club.calendar import start_of
from dominoes_bot.features.daily import views
from dominoes_bot.features.daily.service import DailyDeals
from dominoes_bot.games import KINDS
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions

routes = Routes()


@routes.button(actions.Today)
async def today(context: Context, action: actions.Today) -> None:
    kind = KINDS[action.game]
    assert kind.daily
    asked = kind.daily.at(start_of(action.day) if action.day else now())
    draft = context.opening.draft_pastime(context, kind, asked)
    await _open(context, draft, for_practice=action.again)


async def open_if_daily(context: Context, draft: Table) -> bool:
    """A game's own command can ask for the day's deal too."""
    if draft.has_set_deal:
        await _open(context, draft, for_practice=False)
    return draft.has_set_deal


async def _open(context: Context, draft: Table, for_practice: bool) -> None:
    deals = context.feature(DailyDeals)
    async with context.tables.one_at_a_time("daily", context.user_id):
        first = await deals.ask_for(context, draft, for_practice)
        if first and first.over and not for_practice:
            tried = await context.archive.to_share(context, first.table_id)
            here = await context.archive.as_if_here(context, tried)
            await context.reply.show(views.done, here, now())
        elif first and not first.over and first.club_id == context.club_id:
            await present(context, await context.find_table(first.table_id))
        else:
            if not await deals.is_found(draft):
                await context.reply.acknowledge()
            await open_draft(context, draft)
