"""Messages that fall due while the database is away."""

from tests.members import moves


async def test_a_ping_that_could_not_be_looked_up_comes_when_it_is_back(club):
    first, _ = await club.duel()
    await club.bot.store.players.prefer(first.id, pings=True)  # so that it must be read again
    club.sql("ALTER TABLE preferences RENAME TO away")
    await club.wait(50)
    assert not club.reminders()
    club.sql("ALTER TABLE away RENAME TO preferences")
    await club.wait(30)
    assert [club.pinged(each) for each in club.reminders()] == [[first.id]] and moves(first.hand)
