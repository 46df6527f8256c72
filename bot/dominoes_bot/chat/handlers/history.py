"""Looking back at finished games, and sharing one."""

from functools import partial

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.views import animation
from dominoes_bot.chat.views import history as views
from dominoes_bot.chat.views.history import PAGE
from dominoes_bot.chat.views.table import shared
from dominoes_bot.model.kind import AnyGame
from dominoes_bot.model.table import Table
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions

routes = Routes()


@routes.command("history", "Your finished matches, move by move", Right.ANYONE, Need.COSTLY)
async def history_command(context: Context) -> None:
    await history(context, actions.History())


@routes.button(actions.History, Right.ANYONE, Need.COSTLY)
async def history(context: Context, action: actions.History) -> None:
    found = await context.archive.matches(context, skip=action.page * PAGE, size=PAGE + 1)
    more = len(found) > PAGE
    is_moderator = context.in_server and context.is_moderator
    await context.reply.show(views.matches, found[:PAGE], action.page, more, is_moderator)


@routes.button(actions.Step, Right.ANYONE, Need.COSTLY)
async def step(context: Context, action: actions.Step) -> None:
    table, replay = await context.archive.replay(context, action.table)
    await context.reply.show(views.position, table, replay, action.position)


@routes.button(actions.StepTo, Right.ANYONE, Need.COSTLY)
async def step_to(context: Context, action: actions.StepTo) -> None:
    table, replay = await context.archive.replay(context, action.table)
    await context.reply.show(views.position, table, replay, replay.before(action.event))


@routes.button(actions.Animate, Right.ANYONE, Need.COSTLY)
async def animate(context: Context, action: actions.Animate) -> None:
    table, last, gif = await _animated(context, action, context.reply.reader.language)
    company = context.venue.has_company
    await context.reply.show(animation.preview, table, action.hand, last, gif, company)


@routes.button(actions.ShareAnimation, Right.START_HERE, Need.COSTLY)
async def share_animation(context: Context, action: actions.ShareAnimation) -> None:
    table, last, gif = await _animated(context, action, context.public_reader.language)
    await context.post(partial(animation.shared, table, action.hand, last, gif))


async def _animated(
    context: Context, action: actions.Animate, language: str
) -> tuple[Table, AnyGame, bytes]:
    """Give the table, the hand's last position and the GIF."""
    table, replay = await context.archive.replay(context, action.table)
    positions = replay.of_hand(action.hand)
    gif = await context.archive.draw(animation.drawing(table, positions, language))
    return table, positions[-1], gif


@routes.button(actions.ShowShuffle, Right.ANYONE, Need.COSTLY)
async def shuffle(context: Context, action: actions.ShowShuffle) -> None:
    table = await context.find_table(action.table)
    following = await context.archive.next_shuffle(context)
    await context.reply.send_private(views.shuffle, table, following)


@routes.button(actions.Download, Right.ANYONE, Need.COSTLY)
async def download(context: Context, action: actions.Download) -> None:
    table = await context.archive.finished(context, action.table)
    await context.reply.send_private(views.download, table, await context.archive.record(table))


@routes.button(actions.Share, Right.START_HERE, Need.COSTLY)
async def share(context: Context, action: actions.Share) -> None:
    table = await context.archive.to_share(context, action.table)
    async with context.tables.one_at_a_time("share", table.id):
        await context.archive.require_unshared(context, table)
        if table.venue.club_id == context.club_id:
            await _share_at_home(context, table)
        else:
            await _share_elsewhere(context, table)


async def _share_at_home(context: Context, table: Table) -> None:
    """The post becomes the board that a solitaire otherwise lacks."""
    state = (await context.displays.of(table)).state
    posted = await context.reply.public(partial(shared, table), state.reader, context.channel)
    if not posted.forced_private:
        await state.note(board_id=posted.message_id)


async def _share_elsewhere(context: Context, table: Table) -> None:
    posted = await context.post(partial(shared, await context.archive.as_if_here(context, table)))
    if not posted.forced_private:
        await context.archive.note_shared_here(context, table)
