"""The coach's buttons."""

from dataclasses import replace

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.table_context import TableContext
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.chat.transport.faults import FAILURES, Fault, fault_of
from dominoes_bot.chat.views.hand import ask_about_help
from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.features.coaching import course, puzzle, review, tips
from dominoes_bot.features.coaching.actions import (
    ShowCourse,
    ShowExercise,
    ShowPuzzle,
    Solve,
    SolveExercise,
)
from dominoes_bot.features.coaching.service import Attempt, Coaching, Position
from dominoes_bot.games import LESSONS
from dominoes_bot.tables import play
from dominoes_bot.tables.refusals import no_record
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private

routes = Routes()


@routes.table_button(actions.Hint, Right.ANYONE, Need.PLAY)
async def hint(context: TableContext, action: actions.Hint) -> None:
    table = context.table
    play.on_turn(table, context.user_id, action.turn or table.turn)  # refuses anyone else
    has_confirmed = action.turn is not None  # only the button that confirms carries a turn
    if not (table.assisted or has_confirmed):
        await context.show(ask_about_help, _("Hint"), replace(action, turn=table.turn))
        return
    coaching = context.feature(Coaching)
    with context.admission.one_costly(context.user_id):
        tip = await coaching.hint(context, table)
        try:
            await context.show(tips.hinted, tip)
        except FAILURES as error:
            if fault_of(error) is not Fault.OUTAGE:  # after which it may have arrived all the same
                await coaching.hint_was_refused(table)
            raise


@routes.button(actions.Review, Right.ANYONE, Need.COSTLY)
async def review_match(context: Context, action: actions.Review) -> None:
    table = await context.archive.finished(context, action.table)
    if action.page is None:
        await context.reply.think()
    report = await context.feature(Coaching).review_match(context, table)
    answer = context.reply.send_private if action.page is None else context.reply.show
    await answer(review.review, table, report, action.page or 0, hand=None)


@routes.table_button(actions.ReviewHand, Right.ANYONE, Need.COSTLY)
async def review_hand(context: TableContext, action: actions.ReviewHand) -> None:
    await context.reply.acknowledge()  # since this takes seconds
    report = await context.feature(Coaching).review_hand(context, context.table, action.hand)
    await context.show(lambda table, seat: review.review(table, report, action.page, action.hand))


@routes.button(actions.NextPuzzle, Right.ANYONE, Need.COSTLY)
async def next_puzzle(context: Context, action: actions.NextPuzzle) -> None:
    game = context.preferences.game or context.settings.game
    found = await context.feature(Coaching).next_puzzle(context, game, context.reply.acknowledge)
    await context.reply.show(puzzle.asked, found)


@routes.button(ShowCourse, Right.ANYONE, Need.COSTLY)
async def show_course(context: Context, action: ShowCourse) -> None:
    table = await context.archive.finished(context, action.table)
    await context.reply.acknowledge()  # since this takes seconds
    found = await context.feature(Coaching).course(context, table)
    await context.reply.show(course.shown, table, found)


@routes.button(ShowExercise, Right.ANYONE, Need.COSTLY)
async def show_exercise(context: Context, action: ShowExercise) -> None:
    await context.reply.show(puzzle.asked, await _exercise(context, action), action.focus)


@routes.button(SolveExercise, Right.ANYONE, Need.COSTLY)
async def solve_exercise(context: Context, action: SolveExercise) -> None:
    await _show_attempt(context, Attempt.at(await _exercise(context, action), action.choice))


async def _exercise(context: Context, action: ShowExercise | SolveExercise) -> Position:
    position = await context.feature(Coaching).exercise(action.game, action.seed)
    if position is None:
        raise no_record()
    return position


@routes.button(ShowPuzzle, Right.ANYONE, Need.COSTLY)
async def show_puzzle(context: Context, action: ShowPuzzle) -> None:
    position = await context.feature(Coaching).puzzle(context, action.table, action.event)
    await context.reply.show(puzzle.asked, position, action.focus)


@routes.button(Solve, Right.ANYONE, Need.COSTLY)
async def solve(context: Context, action: Solve) -> None:
    coaching = context.feature(Coaching)
    attempt = await coaching.solve(context, action.table, action.event, action.choice)
    await _show_attempt(context, attempt)


async def _show_attempt(context: Context, attempt: Attempt) -> None:
    if attempt.is_right or attempt.move is None:
        await context.reply.show(puzzle.answered, attempt.position, attempt.is_right)
    else:
        await context.reply.show(puzzle.asked, attempt.position, missed=attempt.move)


@routes.button(actions.Learn, Right.ANYONE, Need.COSTLY)
async def learn(context: Context, action: actions.Learn) -> None:
    """Teach the game that is selected. Older messages have this button in mid-lesson too."""
    is_beginning = action == actions.Learn()
    selected = context.preferences.game or context.settings.game
    game = selected if is_beginning else DEFAULT_GAME
    await context.reply.show(_lesson, actions.InLesson(game, action.step, action.focus))


@routes.button(actions.InLesson, Right.ANYONE, Need.COSTLY)
async def in_lesson(context: Context, action: actions.InLesson) -> None:
    await context.reply.show(_lesson, action)


@routes.button(actions.Answer, Right.ANYONE, Need.COSTLY)
async def answer(context: Context, action: actions.Answer) -> None:
    await context.reply.show(_lesson, action)


def _lesson(action: actions.InLesson | actions.Answer) -> Private:
    screen = LESSONS.get(action.game, LESSONS[DEFAULT_GAME]).screen(action)
    return Private(screen.text, screen.cards, screen.rows)
