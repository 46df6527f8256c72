"""What a move spends of Discord's global limit: pytest -s benchmarks/pings.py

Every turn waits for its ping. This one counts and does not time, so it runs the bot under SimCord,
whose clock lets tokens expire.
"""

from math import inf
from operator import attrgetter

from tests.chat.displays.slow_play import play_slowly, under_the_global_limit
from tests.features.online import strangers

pytest_plugins = ["tests.conftest"]


async def report(club, name, sitting_down, hand_of):
    await club.env.settle()
    before = len(under_the_global_limit(club))
    people = await sitting_down()
    seated = len(under_the_global_limit(club))
    made = await play_slowly(club, people, hand_of, most_moves=inf)
    spent = len(under_the_global_limit(club)) - seated
    print(f"\n{name}: {seated - before} requests to sit down, and {spent} in {made} moves")
    assert made


async def test_in_a_server(club):
    await report(club, "In a server", club.duel, attrgetter("hand"))


async def test_online(club):
    async def sit_down():
        people = strangers.strangers(club, 2)
        await strangers.seat(club, people)
        return [each.dm for each in people]

    def hand_of(person):
        return next(each for each in reversed(person.sees()) if not club.is_ping(each))

    await report(club, "Online", sit_down, hand_of)
