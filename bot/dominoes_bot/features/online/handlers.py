"""`/dominoes online`, and the buttons of a search."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from discord import app_commands

from dominoes_bot.chat import options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.handlers.opening import ranked_setup
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.faults import FAILURES, Fault, fault_of
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.features.online import actions, views
from dominoes_bot.features.online.model import Search
from dominoes_bot.features.online.seats import is_live
from dominoes_bot.features.online.service import Online
from dominoes_bot.games import RANKED
from dominoes_bot.model.venue import ClubKind
from dominoes_bot.tables.refusals import seated
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import NeverAgain, NewOpponent, ShowOnline
from dominoes_bot.ui.language import Reader

routes = Routes()


@routes.command("online", "Play someone from any server")
@app_commands.describe(game="Start a live search for this game")
@app_commands.choices(game=options.GAMES)
async def online_command(context: Context, game: str | None = None) -> None:
    if game is None:
        await lounge(context, ShowOnline())
        return
    search = await context.feature(Online).search_of(context.user_id)
    already = search.games if search and search.is_live else ()
    await _seek(context, [each for each in RANKED if each in (game, *already)], is_live=True)


@routes.button(ShowOnline, Right.ANYONE)
async def lounge(context: Context, action: ShowOnline) -> None:
    shown = await context.feature(Online).lounge(context.user_id)
    usual = ranked_setup(context, action.game).kind.key
    await context.reply.show(views.lounge, shown, shown.search.games if shown.search else [usual])


@routes.button(actions.TickGames, Right.ANYONE)
async def tick(context: Context, action: actions.TickGames) -> None:
    shown = await context.feature(Online).lounge(context.user_id)
    await context.reply.show(views.lounge, shown, action.entered)


@routes.button(actions.Seek)
async def seek(context: Context, action: actions.Seek) -> None:
    await _seek(context, actions.unpacked(action.games), action.is_live)


@routes.button(NewOpponent)
async def new_opponent(context: Context, action: NewOpponent) -> None:
    table = await context.find_table(action.table)
    await _seek(context, [table.kind.key], is_live(table))


@routes.button(actions.RefreshCard, Right.ANYONE)
async def refresh(context: Context, action: actions.RefreshCard) -> None:
    online = context.feature(Online)
    render = partial(views.ended, None)
    if search := await online.search_of(context.user_id):
        render = partial(views.card, search, await online.waiting())
    await context.reply.update(render, context.reply.reader)


@routes.button(actions.StopSearching, Right.ANYONE)
async def stop(context: Context, action: actions.StopSearching) -> None:
    online = context.feature(Online)
    search = await online.stop(context.user_id)
    if context.reply.on_private:
        await lounge(context, ShowOnline())
    else:
        await refresh(context, actions.RefreshCard())
    if search and search.card_id != context.reply.clicked_id:
        context.tasks.spawn(online.remove_card(search))


@routes.button(actions.FillSeats)
async def fill(context: Context, action: actions.FillSeats) -> None:
    await refresh(context, actions.RefreshCard())
    await context.feature(Online).want_computers(context.user_id)


@routes.button(actions.OnlineLeaderboard, Right.ANYONE)
async def leaderboard(context: Context, action: actions.OnlineLeaderboard) -> None:
    ranking = await context.feature(Online).leaderboard(context.user_id)
    await context.reply.show(views.leaderboard, ranking)


@routes.button(NeverAgain, Right.ANYONE)
async def never_again(context: Context, action: NeverAgain) -> None:
    table = await context.find_table(action.table)
    if action.seat is None:
        await context.reply.show(views.whom_to_avoid, table, seated(table, context.user_id))
        return
    await context.feature(Online).keep_apart(context, table, action.seat)
    await context.reply.show(views.avoiding, table, action.seat)


@routes.button(actions.AllowEveryone, Right.ANYONE)
async def allow_everyone(context: Context, action: actions.AllowEveryone) -> None:
    await context.feature(Online).allow_everyone(context.user_id)
    await lounge(context, ShowOnline())


async def _seek(context: Context, games: Sequence[str], is_live: bool) -> None:
    online = context.feature(Online)
    reply = context.reply
    search = await online.begin(context.user_id, games, is_live)
    if context.venue.kind is not ClubKind.OWN_DM:
        token = await reply.show(views.card_is_coming, search)
        # The DM may have to queue for Discord, and other clicks must not wait behind it.
        context.tasks.spawn(_send_card(online, search, token, reply.reader))
        return
    if reply.on_private:
        await reply.dismiss()
    render = partial(views.card, search, await online.waiting())
    posted = await reply.public(render, reply.reader, context.channel)
    assert posted.message_id
    await online.note_card(context, reply.reader.language, posted.message_id)


async def _send_card(online: Online, search: Search, token: Token, reader: Reader) -> None:
    """Send the first DM, and then say where it is, or how to let it through."""
    try:
        answer = partial(
            views.card_is_coming, search, await online.send_card(search, reader.language)
        )
    except FAILURES as error:
        answer = partial(views.no_dm, search, is_outage=fault_of(error) is Fault.OUTAGE)
    with suppress(*FAILURES):
        await deliver(reader, {}, answer, token.edit)
