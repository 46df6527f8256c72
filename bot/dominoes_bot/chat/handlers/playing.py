"""A game under way: its buttons, and the commands that find it or leave it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.handlers.opening import resume
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.table_context import TableContext, at_table
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.views import hand as views
from dominoes_bot.chat.views import questions, waiting
from dominoes_bot.chat.views.door import nothing_yet
from dominoes_bot.chat.views.status import table_info
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables import play, seating
from dominoes_bot.tables.refusals import Refused, Stale, too_late
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_engine import IllegalMove, Malformed

routes = Routes()


@routes.table_button(actions.ShowHand, Right.ANYONE, Need.PLAY)
async def show_hand(context: TableContext, action: actions.ShowHand) -> None:
    if context.table.seat_of(context.user_id) is None:
        await context.answer_board()
        await context.reply.show(waiting.no_seat, context.table)
    else:
        await context.show_hand(back=True)


@routes.table_button(actions.Watch, Right.ANYONE, Need.PLAY)
async def watch(context: TableContext, action: actions.Watch) -> None:
    await context.answer_board()
    await context.display.hand(context.user_id).answer(context.reply, views.hand)


@routes.table_button(actions.More, Right.ANYONE, Need.PLAY)
async def more(context: TableContext, action: actions.More) -> None:
    await context.show(views.more)


@routes.table_button(actions.LastHand, Right.ANYONE, Need.PLAY)
async def last_hand(context: TableContext, action: actions.LastHand) -> None:
    await context.show(views.last_hand)


@routes.table_button(actions.Move, Right.ANYONE, Need.PLAY)
async def move(context: TableContext, action: actions.Move) -> None:
    await context.change(play.pick, context.user_id, action.turn, action.choice)


@routes.table_button(actions.Focus, Right.ANYONE, Need.PLAY)
async def focus(context: TableContext, action: actions.Focus) -> None:
    play.on_turn(context.table, context.user_id, action.turn)
    await context.show_hand(focus=action.on)


@routes.table_button(actions.OpenForm, Right.ANYONE, Need.PLAY)
async def open_form(context: TableContext, action: actions.OpenForm) -> None:
    table = context.table
    seat = play.on_turn(table, context.user_id, table.turn)
    assert table.kind.typing
    await context.reply.ask(table.kind.typing.form(table.game.view(seat), table_info(table, seat)))


@routes.table_button(actions.Write, Right.ANYONE, Need.PLAY)
async def write(context: TableContext, action: actions.Write) -> None:
    """What cannot be read as a move is not a wrong one, and costs nothing."""
    assert context.table.kind.typing
    try:
        await context.change(play.write, context.user_id, action.turn, *action.entered)
    except (Malformed, IllegalMove) as error:
        raise Stale(context.table.kind.typing.word_error(error)) from None


@routes.table_button(actions.NextHand, Right.ANYONE, Need.PLAY)
async def next_hand(context: TableContext, action: actions.NextHand) -> None:
    await context.change(play.next_hand, context.user_id, action.turn)
    await context.keep_in_touch()


@routes.table_button(actions.Undo, Right.ANYONE, Need.PLAY)
async def undo(context: TableContext, action: actions.Undo) -> None:
    table = context.table
    if table.over or not table.undo_points:
        raise too_late()
    if action.turn is not None:
        await context.taking_part.undo(context, table, action.turn)
    else:
        await context.show(views.ask_about_help, _("Undo"), replace(action, turn=table.turn))


@routes.table_button(actions.Say, Right.ANYONE, Need.PLAY)
async def say(context: TableContext, action: actions.Say) -> None:
    await context.change(play.say, context.user_id, action.phrase)


@routes.table_button(actions.Claim, Right.ANYONE, Need.PLAY)
async def claim(context: TableContext, action: actions.Claim) -> None:
    await context.taking_part.claim(context, context.table)


@routes.table_button(actions.TakeSeatBack, Right.ANYONE, Need.PLAY)
async def take_back(context: TableContext, action: actions.TakeSeatBack) -> None:
    await context.change(play.take_back, context.user_id)
    await context.show_hand()


@routes.button(actions.AskToResign, Right.ANYONE, Need.PLAY)
async def ask_to_resign(context: Context, action: actions.AskToResign) -> None:
    table = await context.find_table(action.table)
    if table.stage is Stage.PLAYING:
        await _ask_to_resign(context, table)
    else:
        await context.taking_part.leave_unstarted(context, table)
        await context.reply.say(_("That game had not started, so you have simply left it."))


@routes.table_button(actions.Resign, Right.ANYONE, Need.PLAY)
async def resign(context: TableContext, action: actions.Resign) -> None:
    await context.taking_part.resign(context, context.table, action.cost)
    if context.table.seats_still(context.user_id):
        await _ask_to_resign(context, context.table, _("The game has moved on since I asked."))
    else:
        await context.reply.say(_("You resigned."))


@routes.button(actions.AskToClose, Right.MODERATE, Need.PLAY)
async def ask_to_close(context: Context, action: actions.AskToClose) -> None:
    table = await context.find_table(action.table)
    if _is_playing_at(context, table):
        await _ask_to_resign_instead(context, table)
    else:
        await context.reply.show(questions.closing, table)


@routes.button(actions.Close, Right.MODERATE, Need.PLAY)
async def close(context: Context, action: actions.Close) -> None:
    table = await context.find_table(action.table)
    if _is_playing_at(context, table):
        await _ask_to_resign_instead(context, table)
    else:
        await context.tables.change(table.id, seating.close_as_moderator, context.user_id)
        await context.reply.say(_("The table is closed."))


@routes.command("hand", "Open your hand again", Right.ANYONE, Need.PLAY)
async def hand_command(context: Context) -> None:
    own = await context.tables_here()
    dealt = [table for table in own if table.state] or own[:1]
    if table := await _one_of(context, dealt, _("Which game?"), actions.ShowHand):
        await at_table(context, table, partial(TableContext.show_hand, back=True))
        if not table.venue.is_online:
            (await context.displays.of(table)).board.send_again()


_BOARD = "Post a game's board again, at the bottom of the channel"


@routes.command("board", _BOARD, Right.ANYONE, Need.PLAY)
async def board_command(context: Context) -> None:
    tables = await context.tables_here() or await context.tables.public_in(context.channel_id)
    if table := await _one_of(context, tables, _("Which game?"), actions.Resume):
        await at_table(context, table, lambda seated: resume(seated, actions.Resume(table.id)))


@routes.command("resign", "Give up your game", Right.ANYONE, Need.PLAY)
async def resign_command(context: Context) -> None:
    own = await context.tables_here()
    if table := await _one_of(context, own, _("Resign from which game?"), actions.AskToResign):
        await ask_to_resign(context, actions.AskToResign(table.id))


_END = "Moderators: close a table in this channel, unrated"


@routes.command("end", _END, Right.MODERATE, Need.PLAY)
async def end_command(context: Context) -> None:
    tables = await context.tables.public_in(context.channel_id)
    if not tables:
        raise Refused(_("There is no table open in this channel."))
    if table := await _one_of(context, tables, _("Close which table?"), actions.AskToClose):
        await ask_to_close(context, actions.AskToClose(table.id))


def _is_playing_at(context: Context, table: Table) -> bool:
    return table.stage is Stage.PLAYING and table.seats_still(context.user_id)


async def _ask_to_resign_instead(context: Context, table: Table) -> None:
    note = _("You are playing at this table, so to close it is to resign.")
    await _ask_to_resign(context, table, note)


async def _ask_to_resign(context: Context, table: Table, note: str = "") -> None:
    cost = await context.taking_part.cost_of_resigning(context, table)
    await context.reply.show(questions.resigning, table, cost, note)


async def _one_of(
    context: Context, tables: list[Table], question: str, action: Callable[[int], actions.Action]
) -> Table | None:
    """Give the only table. With none or several, ask the person what they want, and give None."""
    if len(tables) == 1:
        return tables[0]
    if tables:
        await context.reply.show(questions.which_table, question, tables, action)
    else:
        await context.reply.show(nothing_yet, _("You have no game in this channel."))
    return None
