"""Taking a step of a night only once its true cost has been agreed to."""

from collections.abc import Callable
from dataclasses import replace

from dominoes_bot.chat.context import Context
from dominoes_bot.features.nights import actions, questions
from dominoes_bot.features.nights.model import Night
from dominoes_bot.features.nights.questions import Question
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.ui.actions import Action

Costly = actions.LeaveNight | actions.Organise | actions.Award | actions.Remove


class _NotAgreed(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


async def once_agreed(
    context: Context,
    action: Costly,
    step: Callable[[Night], Night],
    ask: Callable[[Night], Question | None],
    back: Action,
) -> Night | None:
    """Take the step and give the night as it was before; or else ask, and give None."""
    seen: list[Night] = []

    def if_agreed(night: Night) -> Night:
        after = step(night)  # first, so that nobody is asked about what would be refused
        question = ask(night)
        if question and question.stamp != action.agreed:
            raise _NotAgreed(question)
        seen.append(night)
        return after

    try:
        await context.feature(Nights).change(action.night, if_agreed)
    except _NotAgreed as unasked:
        yes = replace(action, agreed=unasked.question.stamp)
        again = action.agreed is not None
        await context.reply.show(questions.asking, unasked.question, yes, back, again)
        return None
    return seen[0]
