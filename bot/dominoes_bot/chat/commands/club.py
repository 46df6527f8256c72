"""Commands for help, the standings and settings."""

import discord
from discord import app_commands

from dominoes_bot.chat.buttons import club, matches
from dominoes_bot.chat.commands import options
from dominoes_bot.chat.opening import server_settings
from dominoes_bot.chat.reply import Reply
from dominoes_bot.model.results import PEOPLE
from dominoes_bot.model.table import Person
from dominoes_bot.store import club as stored
from dominoes_bot.views import club as views
from dominoes_bot.views import guide


@options.command(name="help", description="How to play here")
async def help_(reply: Reply) -> None:
    await reply.private(guide.help_screen)


@options.command(description="The rules of a game, with tips")
@app_commands.describe(game=options.GAME)
@app_commands.choices(game=options.ALL_GAMES)
async def rules(reply: Reply, game: str | None = None) -> None:
    await club.rules(reply, game or server_settings(reply).game)


@options.command(description="The best players in this server")
@app_commands.describe(by="What to rank by", game="One game (default: all of them)")
@app_commands.choices(by=options.choices(views.ORDER_NAMES), game=options.ALL_GAMES)
async def leaderboard(reply: Reply, by: str = "wins", game: str = "") -> None:
    await club.leaderboard(reply, "0", by, game, "", PEOPLE)


@options.command(description="A player's record, streaks and rating")
@app_commands.describe(player="Whose (default: yours)")
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    person = Person(player.id, player.display_name) if player else reply.person
    figures = await reply.bot.store.read(stored.stats, reply.server_id, person, reply.user_id)
    await reply.private(views.stats, figures, own=person.user_id == reply.user_id)


@options.command(description="Your finished matches, move by move")
async def history(reply: Reply) -> None:
    await matches.history(reply)


@options.command(description="Text mode, turn pings and privacy")
async def me(reply: Reply) -> None:
    await club.me(reply)


@options.command(description="Moderators: the default game, clock, language and channels")
@app_commands.rename(hand_size="hand-size")
@app_commands.describe(target=options.TARGET, hand_size=options.HAND_SIZE, spinner=options.SPINNER)
async def settings(
    reply: Reply,
    target: options.Target | None = None,
    hand_size: options.HandSize | None = None,
    spinner: bool | None = None,
) -> None:
    given = {"target": target, "hand_size": hand_size, "spinner": spinner}
    house = {name: value for name, value in given.items() if value is not None}
    await club.change_settings(reply, house=server_settings(reply).house | house)


COMMANDS: options.Commands = (leaderboard, stats, history, rules, help_, me, settings)
