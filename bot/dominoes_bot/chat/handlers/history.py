"""Looking back at finished games."""

import asyncio
from functools import partial

from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.club.records import match_record
from dominoes_bot.club.standings import PAGE
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.tables.shuffles import new_secret
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import daily
from dominoes_bot.views import history as views
from dominoes_bot.views.shuffle import proof
from dominoes_bot.views.table import shared
from dominoes_engine.shuffle import Shuffle

routes = Routes()


@routes.button(actions.History, Right.ANYONE, Need.COSTLY)
async def history(context: Context, action: actions.History) -> None:
    who = context.club_id, context.user_id
    found = await context.store.history.page(*who, action.page * PAGE, PAGE + 1)
    more = len(found) > PAGE
    await context.reply.show(views.matches, found[:PAGE], action.page, more)


@routes.button(actions.Step, Right.ANYONE, Need.COSTLY)
async def step(context: Context, action: actions.Step) -> None:
    await _step(context, action)


@routes.button(actions.StepTo, Right.ANYONE, Need.COSTLY)
async def step_to(context: Context, action: actions.StepTo) -> None:
    await _step(context, action)


async def _step(context: Context, action: actions.Step | actions.StepTo) -> None:
    outline = next(iter(await context.store.tables.outlines([action.table])), None)
    table, replay = await context.store.history.replay(context.own_finished(outline))
    to = action.position if isinstance(action, actions.Step) else replay.before(action.event)
    await context.reply.show(views.position, table, replay.positions, replay.deals, to)


@routes.button(actions.ShowShuffle, Right.ANYONE, Need.COSTLY)
async def shuffle(context: Context, action: actions.ShowShuffle) -> None:
    table = await context.find_table(action.table)
    pledged = await context.store.players.pledge(context.user_id, new_secret())
    await context.reply.send_private(proof, table, Shuffle(pledged))


@routes.button(actions.Download, Right.ANYONE, Need.COSTLY)
async def download(context: Context, action: actions.Download) -> None:
    table = await context.find_finished(action.table)
    record = await asyncio.to_thread(match_record, table, await context.store.tables.log(table))
    await context.reply.send_private(views.download, table, record)


@routes.button(actions.Share, need=Need.COSTLY)
async def share(context: Context, action: actions.Share) -> None:
    """Post the result, once: it becomes the board that a solitaire otherwise lacks."""
    rights.require(context, Right.START_HERE)
    found = await context.tables.find(action.table)
    own_try = found and found.day and found.over and found.includes(context.user_id)
    if found and own_try and found.venue.club_id != context.club_id:
        await context.post(partial(daily.shared, await context.as_if_here(found)))
        return
    table = context.own_finished(found)
    async with context.tables.one_at_a_time("share", table.id):
        link = (await context.displays.of(table)).link
        if link.posts.board_id:
            raise Refused(_("You have already shared that result."))
        render = partial(daily.shared if table.day else shared, table)
        posted = await context.reply.public(render, link.reader, context.channel)
        if not posted.forced_private:
            await link.note(board_id=posted.message_id)


@routes.command("history", "Your finished matches, move by move", Right.ANYONE, Need.COSTLY)
async def history_command(context: Context) -> None:
    await history(context, actions.History())
