"""The commands and buttons of the leaderboards, bests and statistics."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from dominoes_bot.chat import options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.guests import person_of
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.club.bests import Variant
from dominoes_bot.features.standings import actions, finale_views, leaderboard, rivalry, stats
from dominoes_bot.features.standings.model import Ranking, Rivalry
from dominoes_bot.features.standings.service import Standings
from dominoes_bot.games import KINDS
from dominoes_bot.games.commands import choices
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.tables.rights import Right

routes = Routes()


@routes.command("leaderboard", "The best players in this server", Right.ANYONE, Need.COSTLY)
@app_commands.describe(by="What to rank by", game="One game (default: all of them)")
@app_commands.choices(by=choices(leaderboard.ORDER_NAMES), game=options.ALL_GAMES)
async def leaderboard_command(context: Context, by: str = "wins", game: str = "") -> None:
    await _show(context, await context.feature(Standings).first_board(context, by, game), page=0)


@routes.button(actions.Leaderboard, Right.ANYONE, Need.COSTLY)
async def show_leaderboard(context: Context, action: actions.Leaderboard) -> None:
    await _show(context, _ranking(action), action.page)


@routes.button(actions.PostLeaderboard, Right.START_HERE, Need.COSTLY)
async def post_leaderboard(context: Context, action: actions.PostLeaderboard) -> None:
    standings = context.feature(Standings)
    board = replace(await standings.leaderboard(context, _ranking(action), action.page), own=None)
    await context.post(partial(leaderboard.posted, board, await standings.periods(context)))


@routes.button(actions.BestsLike, Right.ANYONE, Need.COSTLY)
async def bests_like(context: Context, action: actions.BestsLike) -> None:
    table = await context.find_table(action.table)
    await _show_bests(context, table.kind, Variant.of(table))


@routes.button(actions.PostBests, Right.START_HERE, Need.COSTLY)
async def post_bests(context: Context, action: actions.PostBests) -> None:
    variant = Variant.of(await context.find_table(action.table))
    ranking = await context.feature(Standings).leading_bests(context.club_id, variant)
    await context.post(partial(leaderboard.posted_bests, variant, ranking))


@routes.command("stats", "A player's record, streaks and rating", Right.ANYONE, Need.COSTLY)
@app_commands.describe(player="Whose (default: yours)", rival="Show their rivalry with")
async def stats_command(
    context: Context, player: discord.User | None = None, rival: discord.User | None = None
) -> None:
    person = person_of(player) if player else context.person
    await context.members.recognise(context.club_id, person)
    standings = context.feature(Standings)
    if rival:
        between = await standings.rivalry(context.club_id, person, person_of(rival))
        await context.reply.show(rivalry.shown, between)
    else:
        figures = await standings.stats(context.club_id, person, context.user_id)
        await context.reply.show(stats.stats, figures, context.user_id, context.venue.has_company)


@routes.button(actions.ShowRivalry, Right.ANYONE, Need.COSTLY)
async def show_rivalry(context: Context, action: actions.ShowRivalry) -> None:
    await context.reply.show(rivalry.shown, await _rivalry(context, action))


@routes.button(actions.PostRivalry, Right.START_HERE, Need.COSTLY)
async def post_rivalry(context: Context, action: actions.PostRivalry) -> None:
    await context.post(partial(rivalry.posted, await _rivalry(context, action)))


async def _rivalry(context: Context, action: actions.ShowRivalry) -> Rivalry:
    one = await context.members.find(context.club_id, action.one)
    other = await context.members.find(context.club_id, action.other)
    return await context.feature(Standings).rivalry(context.club_id, one.person, other.person)


@routes.button(actions.ShowSeason, Right.ANYONE, Need.COSTLY)
async def show_season(context: Context, action: actions.ShowSeason) -> None:
    table = await context.feature(Standings).season_table(context.club_id, action.season)
    await context.reply.show(finale_views.in_full, table, action.page)


@routes.button(actions.PostStats, Right.START_HERE, Need.COSTLY)
async def post_stats(context: Context, action: actions.PostStats) -> None:
    member = await context.members.find(context.club_id, action.user)
    figures = await context.feature(Standings).stats(context.club_id, member.person, action.user)
    await context.post(partial(stats.posted, figures))


def _ranking(action: actions.Leaderboard) -> Ranking:
    return Ranking(action.by, action.game, action.month, action.against)


async def _show(context: Context, ranking: Ranking, page: int) -> None:
    if ranking.game and KINDS[ranking.game].bests:
        await _show_bests(context, KINDS[ranking.game], None)
        return
    standings = context.feature(Standings)
    board = await standings.leaderboard(context, ranking, page)
    below = await standings.against_the_computer(context, board.ranking)
    periods = await standings.periods(context)
    await context.reply.show(leaderboard.shown, board, below, periods, context.venue.has_company)


async def _show_bests(context: Context, kind: AnyKind, variant: Variant | None) -> None:
    board = await context.feature(Standings).bests(context, kind, variant)
    await context.reply.show(leaderboard.shown_bests, kind, board, context.venue.has_company)
