"""Leaderboards, bests and statistics."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.guests import person_of
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.club.bests import Variant
from dominoes_bot.club.calendar import month_of
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.club.standings import PAGE, Leaderboard, Ranking
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.commands import choices
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.tables import rights
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.views import bests, stats
from dominoes_bot.views import standings as views

routes = Routes()


@routes.button(actions.Leaderboard, Right.ANYONE, Need.COSTLY)
async def leaderboard(context: Context, action: actions.Leaderboard) -> None:
    if action.game and KINDS[action.game].bests:
        await _bests(context, KINDS[action.game])
        return
    board, periods = await _read(context, action), await _periods(context)
    apart, ranking = None, board.ranking
    if ranking.against == PEOPLE and ranking.by != "rating":
        beside = context.club_id, context.user_id, replace(ranking, against=COMPUTER), 0
        apart = await context.store.standings.leaderboard(*beside)
    await context.reply.show(views.leaderboard, board, apart, periods, context.venue.has_company)


@routes.button(actions.PostLeaderboard, need=Need.COSTLY)
async def post_leaderboard(context: Context, action: actions.PostLeaderboard) -> None:
    rights.require(context, Right.START_HERE)
    board = replace(await _read(context, action), own=None)
    await context.post(partial(views.posted, board, await _periods(context)))


async def _read(context: Context, action: actions.Leaderboard) -> Leaderboard:
    ranking = Ranking(action.by, action.game, action.month, action.against)
    if ranking.by == "rating":
        ranking = replace(ranking, against=PEOPLE)
    if ranking.by in ("rating", "points") and not ranking.game:  # which are each game's own
        games = filter(views.has_points, _games(context)) if ranking.by == "points" else None
        each = [replace(ranking, game=game) for game in games or _games(context)]
        ranking = await context.store.standings.first_played(context.club_id, each) or each[0]
    if ranking.by == "points" and not views.has_points(ranking.game):
        ranking = replace(ranking, by="wins")
    who = context.club_id, context.user_id
    return await context.store.standings.leaderboard(*who, ranking, action.page)


def _games(context: Context) -> list[str]:
    return sorted(RANKED, key=lambda game: game != context.settings.game)


async def _periods(context: Context) -> views.Periods:
    seasons = await context.store.seasons.of(context.club_id)
    return views.Periods(month_of(now(), context.settings.zone), seasons)


@routes.button(actions.BestsLike, Right.ANYONE, Need.COSTLY)
async def bests_like(context: Context, action: actions.BestsLike) -> None:
    table = await context.find_table(action.table)
    await _bests(context, table.kind, Variant.of(table))


@routes.button(actions.PostBests, need=Need.COSTLY)
async def post_bests(context: Context, action: actions.PostBests) -> None:
    rights.require(context, Right.START_HERE)
    variant = Variant.of(await context.find_table(action.table))
    ranking = await context.store.bests.ranking(context.club_id, variant, PAGE, 0)
    await context.post(partial(bests.posted, variant, ranking))


async def _bests(context: Context, kind: AnyKind, variant: Variant | None = None) -> None:
    """By default, of the variant with the newest best."""
    stored, club_id = context.store.bests, context.club_id
    variants = await stored.variants(club_id, kind)
    shown = variant or next(iter(variants.values()), None)
    if kind.daily and not variant and (not shown or shown.day):  # whose tries may be elsewhere
        asked = kind.daily.at(now())
        todays = Variant(kind, asked.options, asked.players or 1)
        shown = todays if await stored.ranking(club_id, todays, 1, 0) else shown
    ranking = await stored.ranking(club_id, shown, PAGE, context.user_id) if shown else ()
    await context.reply.show(
        bests.leaderboard, kind, variants, shown, ranking, context.venue.has_company
    )


@routes.button(actions.PostStats, need=Need.COSTLY)
async def post_stats(context: Context, action: actions.PostStats) -> None:
    rights.require(context, Right.START_HERE)
    person, _sanction = await context.member(action.user)
    figures = await context.store.standings.stats(context.club_id, person, action.user)
    await context.post(partial(stats.posted, figures))


@routes.command("leaderboard", "The best players in this server", Right.ANYONE, Need.COSTLY)
@app_commands.describe(by="What to rank by", game="One game (default: all of them)")
@app_commands.choices(by=choices(views.ORDER_NAMES), game=options.ALL_GAMES)
async def leaderboard_command(context: Context, by: str = "wins", game: str = "") -> None:
    """It opens on the first of the likely boards that has anyone on it."""
    seasons = await context.store.seasons.of(context.club_id)
    periods = [each.period for each in seasons[:1] if each.ended is None] + [""]
    likely = [
        Ranking("wins", game, month, them) for them in (PEOPLE, COMPUTER) for month in periods
    ]
    played = await context.store.standings.first_played(context.club_id, likely)
    if not (played or game):
        game = await context.store.bests.latest_game(context.club_id) or ""
    opening = played or likely[0]
    await leaderboard(context, actions.Leaderboard(0, by, game, opening.month, opening.against))


@routes.command("stats", "A player's record, streaks and rating", Right.ANYONE, Need.COSTLY)
@app_commands.describe(player="Whose (default: yours)")
async def stats_command(context: Context, player: discord.User | None = None) -> None:
    person = person_of(player) if player else context.person
    await context.recognise(person)
    figures = await context.store.standings.stats(context.club_id, person, context.user_id)
    await context.reply.show(
        stats.stats, figures, person.user_id == context.user_id, context.venue.has_company
    )
