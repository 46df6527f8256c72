"""Commands that start a line game, or find the one you are in."""

import discord
from discord import app_commands

from dominoes_bot.chat import opening
from dominoes_bot.chat.access import Declined, check_can_post, check_in_server, check_moderator
from dominoes_bot.chat.commands import options
from dominoes_bot.chat.reply import Reply
from dominoes_bot.chat.visit import Visit
from dominoes_bot.model.catalog import KINDS
from dominoes_bot.model.choices import DEFAULT_GAME
from dominoes_bot.model.table import DEFAULT_LEVEL, Person, Seat, Stage, Table
from dominoes_bot.tables import seating
from dominoes_bot.views import table as views
from dominoes_bot.views.language import N_

_NO_GAME = N_(
    "You have no game in this channel. Start one with `/dominoes vs-bot` or `/dominoes challenge`."
)


@options.command(description="Challenge a friend to a match")
@app_commands.describe(
    opponent="Who to play", game=options.GAME, target=options.TARGET, clock=options.CLOCK
)
@app_commands.choices(game=[each for each in options.GAMES if 2 in KINDS[each.value].players])
@app_commands.choices(clock=options.CLOCK_CHOICES)
async def challenge(
    reply: Reply,
    opponent: discord.User,
    game: str | None = None,
    target: options.Target | None = None,
    clock: int | None = None,
) -> None:
    settings = opening.server_settings(reply)
    game = game or (settings.game if 2 in KINDS[settings.game].players else DEFAULT_GAME)
    await opening.start(reply, settings.setup(game, clock, target=target), [_seat(reply, opponent)])


def _seat(reply: Reply, opponent: discord.User | discord.Member) -> Seat:
    if opponent == reply.bot.user:
        return Seat(level=DEFAULT_LEVEL)
    if opponent.id == reply.user_id:
        raise Declined(N_("You can't challenge yourself, but I'll play you: `/dominoes vs-bot`."))
    if opponent.bot:
        raise Declined(N_("That bot doesn't play dominoes, but I do: `/dominoes vs-bot`."))
    check_in_server(reply)
    if not isinstance(opponent, discord.Member) or (
        opponent.resolved_permissions is not None and not opponent.resolved_permissions.view_channel
    ):
        raise Declined(N_("They can't see this channel, so they could not accept."))
    return Seat(Person(opponent.id, opponent.display_name))


@options.command(name="vs-bot", description="Play against the computer, right now")
@app_commands.describe(
    level=options.LEVEL, game=options.GAME, target=options.TARGET, players="Seats at the table"
)
@app_commands.choices(level=options.LEVELS, game=options.GAMES)
async def vs_bot(
    reply: Reply,
    level: str = DEFAULT_LEVEL,
    game: str | None = None,
    target: options.Target | None = None,
    players: app_commands.Range[int, 2, 4] | None = None,
) -> None:
    settings = opening.server_settings(reply)
    setup = settings.setup(game or settings.game, target=target)
    computers = (players or setup.kind.players[0]) - 1
    await opening.start(reply, setup, [Seat(level=level)] * computers)


@options.command(description="Open a table for up to four, with partners or computers")
@app_commands.rename(hand_size="hand-size")
@app_commands.describe(
    game=options.GAME,
    target=options.TARGET,
    clock=options.CLOCK,
    hand_size=options.HAND_SIZE,
    spinner=options.SPINNER,
)
@app_commands.choices(game=options.GAMES)
@app_commands.choices(clock=options.CLOCK_CHOICES)
async def table(
    reply: Reply,
    game: str | None = None,
    target: options.Target | None = None,
    clock: int | None = None,
    hand_size: options.HandSize | None = None,
    spinner: bool | None = None,
) -> None:
    settings = opening.server_settings(reply)
    house = {"target": target, "hand_size": hand_size, "spinner": spinner}
    setup = settings.setup(game or settings.game, clock, **house)
    await opening.start(reply, setup, seating.free_seats(setup))


@options.command(description="Open your hand again")
async def hand(reply: Reply) -> None:
    visit = Visit(reply, _own_table(reply))
    await visit.run(Visit.show_hand)
    visit.display.board.check()


@options.command(description="Post your game's board again, at the bottom of the channel")
async def board(reply: Reply) -> None:
    own = _own_table(reply)
    if not own.solitaire:
        check_can_post(reply)
    reply.bot.displays.of(own).try_again()
    await opening.present(reply, own)


@options.command(description="Give up your game")
async def resign(reply: Reply) -> None:
    own = _own_table(reply)
    if own.stage is Stage.PLAYING:
        await reply.private(views.confirm_resigning, own)
    else:
        await reply.bot.tables.change(own.id, seating.walk_away, reply.user_id)
        await reply.say(N_("That game had not started, so you have simply left it."))


@options.command(description="Moderators: close a table in this channel, unrated")
async def end(reply: Reply) -> None:
    check_moderator(reply)
    tables = [each for each in reply.bot.tables.in_channel(reply.channel_id) if not each.solitaire]
    if not tables:
        raise Declined(N_("There is no table open in this channel."))
    await reply.private(views.choose_to_close, tables)


def _own_table(reply: Reply) -> Table:
    """The person's most recently active table here; one under way comes before one waiting."""
    own = reply.bot.tables.in_channel(reply.channel_id, reply.user_id)
    if not own:
        raise Declined(_NO_GAME)
    return next((each for each in own if each.stage is Stage.PLAYING), own[0])


COMMANDS: options.Commands = (vs_bot, challenge, table, hand, board, resign, end)
