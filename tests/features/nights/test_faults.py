"""A night goes on, and keeps one true message, though the database is slow or away."""

import asyncio

from dominoes_bot.features.nights import entries
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.model.seat import Person
from dominoes_bot.store import StoreError
from dominoes_bot.tables.live import RETRY
from tests.features.nights.test_nights import calls, entered, night
from tests.members import moves, seen


def once(monkeypatch, owner, name, instead):
    """Have the next call, and only that, go to `instead`, which is given the real one."""
    real = getattr(owner, name)

    async def next_call(*args):
        monkeypatch.setattr(owner, name, real)
        return await instead(real, *args)

    monkeypatch.setattr(owner, name, next_call)


async def slowly(real, *args):
    found = await real(*args)
    for _ in range(1000):  # turns of the loop, in which anything else can overtake it
        await asyncio.sleep(0)
    return found


async def test_the_next_round_opens_though_the_database_blinks_as_a_match_ends(club, monkeypatch):
    async def away(real, *args):
        raise StoreError("The database is away")

    people = await entered(club, 2, clock=600)
    await club.cy.tap(night(club), "Start")
    [(call, names)] = calls(club)
    for name in names:
        await people[name].tap(people[name].again(call), "Accept")
    once(monkeypatch, club.bot.store.open_tables, "in_channel", away)
    winner = next(people[name] for name in names if moves(people[name].hand))
    await winner.move()
    await winner.move()
    assert club.in_use() == [1]

    await club.wait(RETRY + 1)
    assert club.in_use() == [2]


async def test_a_slow_read_does_not_take_the_message_back_in_time(club, monkeypatch):
    await entered(club, 2)
    nights = club.bot.services.feature(Nights)

    async def enter_meanwhile():
        once(monkeypatch, nights._store, "load", slowly)
        ana = Person(club.ana.id, "Ana")
        await asyncio.gather(nights.boards.show(1), nights.change(1, entries.enter, ana))

    await club.run(enter_meanwhile())
    assert "Ana" in seen(night(club))
