"""A game under way: its buttons, and the commands that find it or leave it."""

from functools import partial
from random import Random

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.opening import present
from dominoes_bot.chat.handlers.table_context import TableContext, at_table
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_bot.tables import play, seating
from dominoes_bot.tables.refusals import Refused, Stale
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import table as views
from dominoes_bot.views.status import table_info
from dominoes_engine import IllegalMove, Malformed


async def show_hand(context: TableContext, action: actions.ShowHand) -> None:
    await context.show_hand()


async def move(context: TableContext, action: actions.Move) -> None:
    await context.change(play.pick, context.user_id, action.turn, action.choice)


async def focus(context: TableContext, action: actions.Focus) -> None:
    play.on_turn(context.table, context.user_id, action.turn)
    await context.show_hand(focus=action.on)


async def open_form(context: TableContext, action: actions.OpenForm) -> None:
    table = context.table
    seat = play.on_turn(table, context.user_id, action.turn)
    assert table.kind.typing
    await context.reply.ask(table.kind.typing.form(table.game.view(seat), table_info(table, seat)))


async def write(context: TableContext, action: actions.Write) -> None:
    """What cannot be read as a move is not a wrong one, and costs nothing."""
    assert context.table.kind.typing
    try:
        await context.change(play.write, context.user_id, action.turn, *action.entered)
    except (Malformed, IllegalMove) as error:
        raise Stale(context.table.kind.typing.word_error(error)) from None


async def next_hand(context: TableContext, action: actions.NextHand) -> None:
    await context.change(play.next_hand, context.user_id, action.turn)
    await context.keep_in_touch()


async def hint(context: TableContext, action: actions.Hint) -> None:
    await context.change(play.take_hint, context.user_id, action.turn)
    table = context.table
    assert table.kind.coach
    view = table.game.view(play.on_turn(table, context.user_id, action.turn))
    ask = partial(table.kind.coach.hint, view, Random())
    advice = await context.workers.think(ask, partial(ask, DEFAULT_LEVEL))
    play.on_turn(context.table, context.user_id, action.turn)  # they may have moved meanwhile
    await context.display.hand(context.user_id).answer(context.reply, views.hinted_hand, advice)


async def resign(context: TableContext, action: actions.Resign) -> None:
    await context.change(play.resign, context.user_id)
    await context.reply.say(_("You resigned."))


async def take_back(context: TableContext, action: actions.TakeSeatBack) -> None:
    await context.change(play.take_back, context.user_id)
    await context.show_hand()


async def close(context: Context, action: actions.Close) -> None:
    context.check_moderator()
    table = await context.find_table(action.table)
    await context.tables.change(table.id, lambda table, now: table.closed(Ending.MODERATOR))
    await context.reply.say(_("The table is closed."))


@options.command("hand", "Open your hand again")
async def hand_command(context: Context) -> None:
    table = _own_table(context)
    await at_table(context, table, TableContext.show_hand)
    (await context.displays.of(table)).board.check()


@options.command("board", "Post your game's board again, at the bottom of the channel")
async def board_command(context: Context) -> None:
    table = _own_table(context)
    if not table.solitaire:
        context.check_can_post()
    (await context.displays.of(table)).link.try_again()
    await present(context, table)


@options.command("resign", "Give up your game")
async def resign_command(context: Context) -> None:
    table = _own_table(context)
    if table.stage is Stage.PLAYING:
        await context.reply.show(views.confirm_resigning, table)
    else:
        await context.tables.change(table.id, seating.walk_away, context.user_id)
        await context.reply.say(_("That game had not started, so you have simply left it."))


@options.command("end", "Moderators: close a table in this channel, unrated")
async def end_command(context: Context) -> None:
    context.check_moderator()
    here = context.tables.in_channel(context.venue.channel_id)
    if not (tables := [table for table in here if not table.solitaire]):
        raise Refused(_("There is no table open in this channel."))
    await context.reply.show(views.choose_to_close, tables)


def _own_table(context: Context) -> Table:
    """The person's most recently active table here; one under way comes before one waiting."""
    own = context.tables.in_channel(context.venue.channel_id, context.user_id)
    if not own:
        raise Refused(
            _(
                "You have no game in this channel. Start one with `/dominoes vs-bot` or"
                " `/dominoes challenge`."
            )
        )
    return next((each for each in own if each.stage is Stage.PLAYING), own[0])


HANDLERS = show_hand, move, focus, open_form, write, next_hand, hint, resign, take_back, close
COMMANDS = hand_command, board_command, resign_command, end_command
