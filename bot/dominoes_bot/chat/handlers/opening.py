"""Opening a table from a command or a click, and putting up its first messages."""

from collections.abc import Sequence
from functools import wraps

import discord
from discord import app_commands

from dominoes_bot.chat import guests, options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.table_context import TableContext
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, Fault, fault_of
from dominoes_bot.chat.views import hand as views
from dominoes_bot.chat.views import questions
from dominoes_bot.chat.views.pace import question as pace_question
from dominoes_bot.club.settings import DEFAULT_GAME, NO_HOUSE_RULES
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.model.kind import DEFAULT_LEVEL, AnyKind, HouseRules
from dominoes_bot.model.seat import Ending, Seat
from dominoes_bot.model.table import Setup, Table
from dominoes_bot.tables import pace, rights, seating
from dominoes_bot.tables.guests import Guest
from dominoes_bot.tables.refusals import Refused, game_over, seated
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _

routes = Routes()


@routes.command("vs-bot", "Play against the computer, right now")
@app_commands.describe(
    level=options.LEVEL,
    game=options.GAME,
    target=options.TARGET,
    players="Seats at the table",
    hands=options.HANDS,
)
@app_commands.choices(level=options.LEVELS, game=options.GAMES)
async def vs_bot(
    context: Context,
    level: str | None = None,
    game: str | None = None,
    target: options.Target | None = None,
    players: app_commands.Range[int, 2, 8] | None = None,
    hands: options.Hands | None = None,
) -> None:
    setup = ranked_setup(context, game, asked=HouseRules(target=target, hands=hands))
    await start(context, setup, computers(context, setup, level, players))


@routes.command("challenge", "Challenge a friend to a match")
@app_commands.rename(their_partner="their-partner")
@app_commands.describe(
    opponent="Who to play (default: whoever comes)",
    game=options.GAME,
    target=options.TARGET,
    clock=options.CLOCK,
    hands=options.HANDS,
    partner="Your partner, in a game for pairs",
    their_partner="Your opponent's partner",
)
@app_commands.choices(game=options.GAMES)
@app_commands.choices(clock=options.CLOCK_CHOICES)
async def challenge(
    context: Context,
    opponent: discord.User | None = None,
    game: str | None = None,
    target: options.Target | None = None,
    clock: int | None = None,
    hands: options.Hands | None = None,
    partner: discord.User | None = None,
    their_partner: discord.User | None = None,
) -> None:
    is_for_pairs = bool(partner or their_partner)
    game = game or _usual_challenge(context, is_for_pairs)
    setup = ranked_setup(context, game, clock, HouseRules(target=target, hands=hands))
    named = [opponent, partner, their_partner]  # in the order of their seats
    seats = [seat_for(context, guests.guest(each)) if each else Seat() for each in named]
    await start(context, setup, seating.challenged(setup, seats), named_a_clock=clock is not None)


def _usual_challenge(context: Context, is_for_pairs: bool) -> str:
    def suits(game: str) -> bool:
        setup = context.settings.setup(KINDS[game])
        return seating.has_partners(setup) if is_for_pairs else 2 in setup.kind.players

    return next(filter(suits, [*_usual_games(context), *RANKED]))


@routes.command("table", "Open a table for up to eight, with partners or computers")
@app_commands.rename(hand_size="hand-size")
@app_commands.describe(
    game=options.GAME,
    target=options.TARGET,
    clock=options.CLOCK,
    hand_size=options.HAND_SIZE,
    spinner=options.SPINNER,
    hands=options.HANDS,
)
@app_commands.choices(game=options.GAMES)
@app_commands.choices(clock=options.CLOCK_CHOICES)
async def lobby(
    context: Context,
    game: str | None = None,
    target: options.Target | None = None,
    clock: int | None = None,
    hand_size: options.HandSize | None = None,
    spinner: bool | None = None,
    hands: options.Hands | None = None,
) -> None:
    asked = HouseRules(target=target, hand_size=hand_size, spinner=spinner, hands=hands)
    setup = ranked_setup(context, game, clock, asked)
    await start(context, setup, seating.free_seats(setup), named_a_clock=clock is not None)


@routes.button(actions.Announce)
async def announce(context: Context, action: actions.Announce) -> None:
    await present(context, await context.opening.announce(context, action.table))


@routes.table_button(actions.Resume, Right.ANYONE)
async def resume(context: TableContext, action: actions.Resume) -> None:
    """Bring an existing table down to where the conversation is."""
    table = context.table
    if table.over:
        raise game_over()
    if table.solitaire:
        seated(table, context.user_id)
    elif context.display.state.channel.id != context.channel_id:
        raise Refused(_("That game is in {channel}.", channel=f"<#{table.venue.channel_id}>"))
    else:
        rights.require_bot_can_post(context)
    await present(context, table)


def ranked_setup(
    context: Context,
    game: str | None = None,
    clock: int | None = None,
    asked: HouseRules = NO_HOUSE_RULES,
) -> Setup:
    kind = KINDS[game or _usual_games(context)[0]]
    return context.preferences.setup(kind, context.settings, clock, asked)


def _usual_games(context: Context) -> list[str]:
    """List the games to fall back on, in order of precedence. A pastime is never one."""
    games = (context.preferences.game, context.settings.game, DEFAULT_GAME)
    return [game for game in games if game and KINDS[game].standings]


def computers(
    context: Context, setup: Setup, level: str | None = None, players: int | None = None
) -> list[Seat]:
    """Seat computers round the person: as asked, or else as they last chose."""
    computer = Seat(level=level or context.preferences.level or DEFAULT_LEVEL)
    return [computer] * ((players or context.preferences.seats_for(setup)) - 1)


def seat_for(context: Context, guest: Guest) -> Seat:
    """Seat whoever was challenged. To challenge the bot itself is to play the computer."""
    me = context.interaction.client.user
    if me and guest.person.user_id == me.id:
        return Seat(level=context.preferences.level or DEFAULT_LEVEL)
    guest.require_can_be_challenged(by=context)
    return Seat(guest.person)


async def start(
    context: Context, setup: Setup, others: Sequence[Seat], named_a_clock: bool = False
) -> None:
    """Open a table. Someone who has never chosen a pace is asked, while the table fills."""
    table = await open_draft(context, context.opening.draft(context, setup, others))
    if pace.may_be_chosen(table) and not named_a_clock and context.preferences.clock is None:
        await context.reply.send_private(pace_question, table, context.settings.live_clock)


async def start_pastime(context: Context, kind: AnyKind, **given: object) -> None:
    """Start a game that has a command of its own, with that command's options."""
    assert kind.command
    draft = context.opening.draft_pastime(context, kind, kind.command.request(now(), **given))
    for opener in context.openers:
        if await opener(context, draft):
            return
    await open_draft(context, draft)


async def open_draft(context: Context, draft: Table) -> Table:
    """Open a table and show it, or else ask whether to resume the same game."""
    table, already_playing = await context.opening.open(context, draft)
    if already_playing:
        await context.reply.show(questions.resume_or_start, already_playing, table)
    else:
        await present(context, table)
    return table


async def present(context: Context, table: Table) -> None:
    """Answer with the table's board, and open the asker's hand now or at the deal."""
    display = await context.displays.of(table, context.user_id)
    hand = display.hand(context.user_id)
    try:
        with hand.held():
            if table.solitaire:
                await hand.answer(context.reply, views.hand)
            else:
                await _present_board(context, table, display)
    finally:
        if table.venue.tokens_only and context.reply.answered:
            display.state.spare = context.reply.token
        display.show()


async def _present_board(context: Context, table: Table, display: Display) -> None:
    reply = context.reply
    hand = display.hand(context.user_id)
    is_seated = table.seat_of(context.user_id) is not None
    has_tiles = is_seated and table.state is not None
    with display.board.held():
        if reply.on_private:
            await reply.dismiss()
        try:
            await display.board.post(reply)
        except FAILURES as error:  # the board will still be tried through the channel
            if fault_of(error) is Fault.TOO_LATE or not has_tiles:
                raise
            await hand.answer(reply, views.hand)
            return
    if not display.board.forced_private:
        if is_seated and context.plays_privately(table):
            hand.open_when_dealt(reply)
    elif has_tiles:
        await hand.answer(reply, views.hand)
    elif table.state is None:  # Discord has kept the invitation from those who were to accept it
        await context.tables.close_if_open(table.id, Ending.WITHDRAWN)


def _add_own_commands() -> None:
    """Give each pastime its subcommand, whose options are those of its `request`."""

    def add(kind: AnyKind) -> None:
        assert kind.command

        @wraps(kind.command.request)
        async def handle(context: Context, **given: object) -> None:
            await start_pastime(context, kind, **given)

        routes.command(kind.key, kind.command.description)(handle)

    for kind in KINDS.values():
        if kind.command:
            add(kind)


_add_own_commands()
