"""The questions and announcements of a night fit Discord in every language."""

from random import Random

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.features.nights import actions, announcements, questions, rounds
from dominoes_bot.features.nights.model import Entry, Format, Night
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Person
from dominoes_bot.model.venue import Venue
from tests.ui.test_fitting import every_language, too_long


def screens():
    people = [Person(n + 1, f"{n}".ljust(32, "_")) for n in range(8)]
    entered = tuple(Entry(n, (each,)) for n, each in enumerate(people))
    setup = ServerSettings().setup(KINDS["puerto-rican-500"])
    waiting = Night(Venue(1, 1), setup, people[0], Format.SWISS, 0, entries=entered, numbers=8)
    night = rounds.start(waiting, {}, Random(0), 0)
    number = night.entries[0].number
    for question in (
        questions.withdrawing(night, people[0].user_id),
        questions.removing(night, number),
        questions.awarding(night, number, 1),
        questions.cancelling(night),
    ):
        yes = actions.Remove(night.id, number, question.stamp)
        yield questions.asking(question, yes, actions.Manage(night.id), again=True)
    yield announcements.awarded(people[0], night, number, 1)
    yield announcements.substituted(people[0], night, number, 0, people[1])


@every_language
def test_questions_and_announcements_fit(language):
    assert too_long(screens(), language) == set()
