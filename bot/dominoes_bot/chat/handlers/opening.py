"""Opening a table from a command or a click, and putting up its first messages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import wraps

import discord
from discord import app_commands

from dominoes_bot.chat.handlers import guests, options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.handlers.table_context import TableContext
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, Fault, fault_of
from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import DEFAULT_LEVEL, AnyKind, Command, HouseRules, Options, Request
from dominoes_bot.model.table import Ending, Seat, Setup, Table
from dominoes_bot.tables import rights, seating
from dominoes_bot.tables.refusals import Refused, game_over, seated
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import daily, questions
from dominoes_bot.views import hand as views

routes = Routes()


async def start(context: Context, setup: Setup, others: Sequence[Seat]) -> None:
    await open_draft(context, seating.draft(context.venue, setup, context.person, others, now()))


async def open_draft(context: Context, draft: Table) -> None:
    """Unless the asker has that very game here already."""
    rights.require(context, Right.START_HERE)
    tables, draft = context.tables, replace(draft, click=context.interaction.id)
    async with tables.one_at_a_time("start", context.user_id):
        own = await context.tables_here()
        existing = next((table for table in own if seating.same_game(table, draft)), None)
        table = await (tables.hold(draft) if existing else tables.open(draft))
    if existing:
        await context.reply.show(questions.resume_or_start, existing, table)
    else:
        await present(context, table)


async def present(context: Context, table: Table) -> None:
    """Answer with the table's board, and open the asker's hand now or at the deal."""
    reply, display = context.reply, await context.displays.of(table)
    hand, seated_here = display.hand(context.user_id), table.seat_of(context.user_id) is not None
    try:
        with hand.held():
            if table.solitaire:
                await hand.answer(reply, views.hand)
                return
            with display.board.held():
                if reply.on_private:
                    await reply.dismiss()
                try:
                    await display.board.post(reply)
                except FAILURES as error:  # the channel route is still to be tried
                    if fault_of(error) is Fault.TOO_LATE or not (table.state and seated_here):
                        raise
                    await hand.answer(reply, views.hand)
                    return
            if display.board.forced_private:
                await _unshared(context, table)
            elif seated_here and context.plays_privately(table):
                hand.open_when_dealt(reply)
    finally:
        if table.venue.tokens_only and reply.answered:
            display.link.spare = reply.token
        display.show()


async def _unshared(context: Context, table: Table) -> None:
    """Discord has kept the board from the others, which matters only if they were to play."""
    if table.state is None:
        await context.tables.close_if_open(table.id, Ending.WITHDRAWN)
    elif table.seat_of(context.user_id) is not None:
        display = await context.displays.of(table)
        await display.hand(context.user_id).answer(context.reply, views.hand)


@routes.command("challenge", "Challenge a friend to a match")
@app_commands.describe(
    opponent="Who to play",
    game=options.GAME,
    target=options.TARGET,
    clock=options.CLOCK,
    hands=options.HANDS,
)
@app_commands.choices(game=[each for each in options.GAMES if 2 in KINDS[each.value].players])
@app_commands.choices(clock=options.CLOCK_CHOICES)
async def challenge(
    context: Context,
    opponent: discord.User,
    game: str | None = None,
    target: options.Target | None = None,
    clock: int | None = None,
    hands: options.Hands | None = None,
) -> None:
    settings = context.settings
    game = game or (settings.game if 2 in KINDS[settings.game].players else DEFAULT_GAME)
    setup = settings.setup(KINDS[game], clock, HouseRules(target, hands=hands))
    await start(context, setup, [seat_for(context, guests.guest(opponent))])


def seat_for(context: Context, guest: guests.Guest) -> Seat:
    me = context.interaction.client.user
    if me and guest.person.user_id == me.id:
        return Seat(level=DEFAULT_LEVEL)
    if guest.person.user_id == context.user_id:
        raise Refused(_("You can't challenge yourself, but I'll play you: `/dominoes vs-bot`."))
    if guest.is_bot:
        raise Refused(_("That bot doesn't play dominoes, but I do: `/dominoes vs-bot`."))
    if not context.venue.has_company:
        raise Refused(
            _("Challenge them in a server or in a chat with them. Here, try `/dominoes vs-bot`.")
        )
    guest.check_can_come(in_server=context.club_id > 0)
    return Seat(guest.person)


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
    level: str = DEFAULT_LEVEL,
    game: str | None = None,
    target: options.Target | None = None,
    players: app_commands.Range[int, 2, 8] | None = None,
    hands: options.Hands | None = None,
) -> None:
    kind = KINDS[game or context.settings.game]
    setup = context.settings.setup(kind, asked=HouseRules(target, hands=hands))
    await start(context, setup, [Seat(level=level)] * ((players or kind.players[0]) - 1))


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
    kind = KINDS[game or context.settings.game]
    setup = context.settings.setup(kind, clock, HouseRules(target, hand_size, spinner, hands))
    await start(context, setup, seating.free_seats(setup))


async def start_pastime(context: Context, kind: AnyKind, **given: object) -> None:
    assert kind.command
    await _start_request(context, kind, kind.command.request(now(), **given))


@routes.button(actions.Today)
async def today(context: Context, action: actions.Today) -> None:
    kind = KINDS[action.game]
    assert kind.daily
    await _start_request(context, kind, kind.daily.at(now()), action.again)


async def _start_request(
    context: Context, kind: AnyKind, asked: Request[Options], again: bool = False
) -> None:
    setup = replace(context.settings.setup(kind), options=asked.options)
    seats = asked.players or 1 + len(seating.free_seats(setup))
    others = [Seat(level=asked.level)] * (seats - 1)
    draft = seating.draft(context.venue, setup, context.person, others, now())
    if not draft.day:
        await open_draft(context, draft)
        return
    rights.require(context, Right.START_HERE)
    async with context.tables.one_at_a_time("daily", context.user_id):
        await context.store.dailies.join(context.venue, context.person)
        first = await context.store.dailies.first_try(context.user_id, setup)
        if first and first.over and not again:
            tried = await context.tables.find(first.table_id)
            assert tried
            await context.reply.show(daily.done, await context.as_if_here(tried), now())
        elif first and not first.over and first.club_id == context.club_id:
            await present(context, await context.find_table(first.table_id))
        else:
            if not await context.store.dailies.seed(kind.key, draft.day):
                await context.reply.acknowledge()  # finding the day's deal takes a few seconds
            await open_draft(context, draft)


def _add_own_command(kind: AnyKind, command: Command[Options]) -> None:
    handle = wraps(command.request)(lambda context, **given: start_pastime(context, kind, **given))
    routes.command(kind.key, command.description)(handle)


for _kind in KINDS.values():
    if _kind.command:
        _add_own_command(_kind, _kind.command)


@routes.button(actions.Announce)
async def announce(context: Context, action: actions.Announce) -> None:
    """Start a new game after all, beside the one that could have been resumed."""
    draft = await context.find_table(action.table)
    seated(draft, context.user_id)
    rights.require(context, Right.START_HERE)
    await present(context, await context.tables.announce(draft, context.interaction.id))


@routes.table_button(actions.Resume, Right.ANYONE)
async def resume(context: TableContext, action: actions.Resume) -> None:
    """Bring an existing table down to where the conversation is."""
    table = context.table
    if table.over:
        raise game_over()
    if table.solitaire:
        seated(table, context.user_id)
    elif table.venue.channel_id != context.venue.channel_id:
        channel = f"<#{table.venue.channel_id}>"
        raise Refused(_("That game is in {channel}.", channel=channel))
    else:
        rights.require_bot_can_post(context)
    await present(context, table)
