"""Looking back at finished games."""

import asyncio
from functools import partial
from random import Random

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.club.records import match_record
from dominoes_bot.club.standings import PAGE
from dominoes_bot.tables.refusals import Refused, seated
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import history as views
from dominoes_bot.views.table import shared


async def history(context: Context, action: actions.History) -> None:
    who = context.club_id, context.user_id
    found = await context.store.history.page(*who, action.page * PAGE, PAGE + 1)
    more = len(found) > PAGE
    await context.reply.show(views.matches, found[:PAGE], action.page, more)


async def step(context: Context, action: actions.Step) -> None:
    outline = next(iter(await context.store.tables.outlines([action.table])), None)
    table, replay = await context.store.history.replay(context.own_finished(outline))
    await context.reply.show(views.position, table, replay.positions, replay.deals, action.position)


async def download(context: Context, action: actions.Download) -> None:
    table = await context.find_finished(action.table)
    record = await asyncio.to_thread(match_record, table, await context.store.tables.log(table))
    await context.reply.send_private(views.download, table, record)


async def review(context: Context, action: actions.Review) -> None:
    table = await context.find_finished(action.table)
    assert table.kind.coach
    start, log = table.setup.start(len(table.seats)), await context.store.tables.log(table)
    await context.reply.think()
    seat = seated(table, context.user_id)
    skip = table.seats[seat].made_for
    study = partial(table.kind.coach.review, start, log, seat, Random(), skip=skip)
    if (mistakes := await context.workers.study(study)) is None:
        raise Refused(_("I'm too busy to review that now. Try again in a minute."))
    await context.reply.send_private(views.review, table, mistakes)


async def share(context: Context, action: actions.Share) -> None:
    """Post the result, once: it becomes the board that a solitaire otherwise lacks."""
    table = await context.find_finished(action.table)
    context.check_can_start()
    async with context.tables.one_at_a_time("share", table.id):
        link = (await context.displays.of(table)).link
        if link.posts.board_id:
            raise Refused(_("You have already shared that result."))
        token = await context.reply.public(partial(shared, table), link.reader)
        await link.note(board_id=token.message_id)


@options.command("history", "Your finished matches, move by move")
async def history_command(context: Context) -> None:
    await history(context, actions.History())


HANDLERS = history, step, download, review, share
COMMANDS = (history_command,)
