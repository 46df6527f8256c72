"""The buttons that call players, and that choose to be called."""

from collections.abc import Collection
from functools import partial

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.features.calls import views
from dominoes_bot.features.calls.actions import CallMeFor, CallMeForAll, StopCalling
from dominoes_bot.features.calls.service import Calls
from dominoes_bot.games import RANKED
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions

routes = Routes()


@routes.button(actions.CallPlayers, Right.START_HERE)
async def call_players(context: Context, action: actions.CallPlayers) -> None:
    table = await context.find_table(action.table)
    if user_ids := await context.feature(Calls).call(context, table):
        await context.post(partial(views.call, table, user_ids))
    else:
        await context.reply.show(views.nobody_to_call)


@routes.button(actions.ShowCalls, Right.ANYONE)
async def show(context: Context, action: actions.ShowCalls) -> None:
    games = await context.feature(Calls).games(context)
    await context.reply.show(views.wishes, games, context.preferences.pings)


@routes.button(CallMeFor)
async def call_me_for(context: Context, action: CallMeFor) -> None:
    await _choose(context, action.entered)


@routes.button(CallMeForAll)
async def call_me_for_all(context: Context, action: CallMeForAll) -> None:
    await _choose(context, RANKED)


@routes.button(StopCalling, Right.ANYONE)
async def stop_calling(context: Context, action: StopCalling) -> None:
    await _choose(context, ())


async def _choose(context: Context, games: Collection[str]) -> None:
    await context.feature(Calls).choose(context, games)
    await show(context, actions.ShowCalls())
