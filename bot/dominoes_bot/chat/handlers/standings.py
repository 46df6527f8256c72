"""Leaderboards, bests and statistics."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context, person_of
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.club.bests import Variant
from dominoes_bot.club.results import COMPUTER, PEOPLE, month_of
from dominoes_bot.club.standings import PAGE, Ranking
from dominoes_bot.games import KINDS
from dominoes_bot.games.pastime import choices
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.ui import actions
from dominoes_bot.views import bests
from dominoes_bot.views import standings as views


async def leaderboard(context: Context, action: actions.Leaderboard) -> None:
    if action.game and KINDS[action.game].bests:
        await _bests(context, KINDS[action.game])
        return
    ranking = Ranking(action.by, action.game, action.month, action.against)
    if ranking.by == "rating":
        ranking = replace(ranking, game=ranking.game or context.settings.game, against=PEOPLE)
    if ranking.by == "points" and not views.has_points(ranking.game):
        ranking = replace(ranking, by="wins")
    read = partial(context.store.standings.leaderboard, context.club_id, context.user_id)
    board, apart = await read(ranking, action.page), None
    if ranking.against == PEOPLE and ranking.by != "rating":
        apart = await read(replace(ranking, against=COMPUTER), 0)
    await context.reply.show(views.leaderboard, board, apart, month_of(now()))


async def bests_like(context: Context, action: actions.BestsLike) -> None:
    table = await context.find_table(action.table)
    await _bests(context, table.kind, Variant.of(table))


async def _bests(context: Context, kind: AnyKind, variant: Variant | None = None) -> None:
    """By default, of the variant with the newest best."""
    stored, club_id = context.store.bests, context.club_id
    variants = await stored.variants(club_id, kind)
    shown = variant or next(iter(variants.values()), None)
    ranking = await stored.ranking(club_id, shown, PAGE, context.user_id) if shown else ()
    await context.reply.show(bests.leaderboard, kind, variants, shown, ranking)


@options.command("leaderboard", "The best players in this server")
@app_commands.describe(by="What to rank by", game="One game (default: all of them)")
@app_commands.choices(by=choices(views.ORDER_NAMES), game=options.ALL_GAMES)
async def leaderboard_command(context: Context, by: str = "wins", game: str = "") -> None:
    await leaderboard(context, actions.Leaderboard(0, by, game, "", PEOPLE))


@options.command("stats", "A player's record, streaks and rating")
@app_commands.describe(player="Whose (default: yours)")
async def stats_command(context: Context, player: discord.User | None = None) -> None:
    person = person_of(player) if player else context.person
    await context.recognise(person)
    figures = await context.store.standings.stats(context.club_id, person, context.user_id)
    await context.reply.show(views.stats, figures, own=person.user_id == context.user_id)


HANDLERS = leaderboard, bests_like
COMMANDS = leaderboard_command, stats_command
