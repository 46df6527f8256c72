"""Reviews, the puzzles that come of them, and the guided hand."""

import asyncio
from functools import partial
from random import Random

from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.handlers.table_context import TableContext
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.games import GUIDED_HAND, KINDS
from dominoes_bot.model.kind import Move, SeatView
from dominoes_bot.model.table import Table
from dominoes_bot.store.puzzles import Puzzle
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private
from dominoes_bot.views import puzzle as puzzles
from dominoes_bot.views import review as views
from dominoes_engine.computer.tips import Report
from dominoes_engine.match import Deal, HandByHand

AT_ONCE = 3  # games searched for a puzzle at one tap
_COACHED = [key for key, kind in KINDS.items() if kind.coach]

routes = Routes()


@routes.button(actions.Review, Right.ANYONE, Need.COSTLY)
async def review(context: Context, action: actions.Review) -> None:
    table = await context.find_finished(action.table)
    await context.reply.think()
    report = await _study(context, table)
    await context.reply.send_private(views.review, table, report)


@routes.table_button(actions.ReviewHand, Right.ANYONE, Need.COSTLY)
async def review_hand(context: TableContext, action: actions.ReviewHand) -> None:
    """It is over and its tiles have been shown, so this is no help with the match."""
    table = context.table
    finished = table.state and action.hand <= len(table.game.points) - bool(table.game.to_act)
    if not (finished and table.may_have_help):
        raise too_late()
    report = await _study(context, table, action.hand)
    await context.show(lambda table, seat: views.review(table, report))


async def _study(context: Context, table: Table, hand: int | None = None) -> Report[SeatView, Move]:
    """Its clear mistakes are kept, to be set as puzzles."""
    start, seat = table.setup.start(len(table.seats)), seated(table, context.user_id)
    assert table.kind.coach and isinstance(start, HandByHand)
    await context.reply.acknowledge()  # this takes seconds
    log, skip = await context.store.tables.log(table), set(table.seats[seat].made_for)
    if hand:
        deals = [number for number, event in enumerate(log) if isinstance(event, Deal)]
        log = log[: [*deals, len(log)][hand]]
        skip.update(range(deals[hand - 1]))
    study = partial(table.kind.coach.tutor.report, start, log, seat, Random(table.id), skip=skip)
    if (report := await context.workers.study(study)) is None:
        raise Refused(_("I'm too busy to review that now. Try again in a minute."))
    await context.store.puzzles.keep(table.id, seat, report.slips, now())
    if not hand:
        await context.store.puzzles.note_reviewed(table.id, seat)
    return report


@routes.button(actions.NextPuzzle, Right.ANYONE, Need.COSTLY)
async def next_puzzle(context: Context, action: actions.NextPuzzle) -> None:
    stored, who = context.store.puzzles, (context.club_id, context.user_id)
    unread = await stored.unreviewed(*who, _COACHED, AT_ONCE + 1)
    for table_id in unread[:AT_ONCE]:
        if await stored.next(*who, by=now()):
            break
        await _study(context, await context.find_finished(table_id))
    if puzzle := await stored.next(*who, by=now()):
        await context.reply.show(puzzles.asked, await _position(context, puzzle))
    else:
        await context.reply.show(puzzles.none_yet, len(unread) > AT_ONCE)


@routes.button(actions.ShowPuzzle, Right.ANYONE, Need.COSTLY)
async def show_puzzle(context: Context, action: actions.ShowPuzzle) -> None:
    position = await _position(context, await _own_puzzle(context, action))
    await context.reply.show(puzzles.asked, position, action.focus)


@routes.button(actions.Solve, Right.ANYONE, Need.COSTLY)
async def solve(context: Context, action: actions.Solve) -> None:
    puzzle = await _own_puzzle(context, action)
    position = await _position(context, puzzle)
    tried = None if action.choice is None else position.game.moves(position.seat)[action.choice]
    found = tried == position.tip.move
    await context.store.puzzles.tried(puzzle, found, now())
    if found or tried is None:
        await context.reply.show(puzzles.answered, position, found)
    else:
        await context.reply.show(puzzles.asked, position, missed=tried)


async def _own_puzzle(context: Context, action: actions.ShowPuzzle | actions.Solve) -> Puzzle:
    who = context.club_id, context.user_id
    if puzzle := await context.store.puzzles.find(*who, action.table, action.event):
        return puzzle
    raise Refused(_("I have no record of that game any more."))


async def _position(context: Context, puzzle: Puzzle) -> puzzles.Position:
    table = await context.find_table(puzzle.table_id)
    log, start = await context.store.tables.log(table), table.setup.start(len(table.seats))
    game = await asyncio.to_thread(start.fold, log[: puzzle.event])
    assert table.kind.coach and isinstance(game, HandByHand)
    made = game.recorded(log[puzzle.event])
    assert made
    tutor, view = table.kind.coach.tutor, game.view(seat := made[0])
    tip = tutor.against(
        view, game.parse(puzzle.better), tutor.as_listed(view, made[1]), puzzle.gain
    )
    return puzzles.Position(table, puzzle.event, game, seat, tip)


@routes.button(actions.Learn, Right.ANYONE, Need.COSTLY)
async def learn(context: Context, action: actions.Learn) -> None:
    await context.reply.show(_lesson, action)


@routes.button(actions.Answer, Right.ANYONE, Need.COSTLY)
async def answer(context: Context, action: actions.Answer) -> None:
    await context.reply.show(_lesson, action)


def _lesson(action: actions.Learn | actions.Answer) -> Private:
    screen = GUIDED_HAND(action)
    return Private(screen.text, screen.cards, screen.rows)
