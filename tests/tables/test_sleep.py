"""Tables that leave memory while nothing happens, and time that the bot's absence gives back."""

from dominoes_bot.model.seat import Ending
from dominoes_bot.tables import play
from tests.members import labels, moves, text

HOUR, DAY = 3600, 86400


def edits(club):
    return sum(each.method == "PATCH" for each in club.env.http_requests)


async def test_an_idle_table_leaves_memory_and_plays_on_when_touched(club):
    first, second = await club.duel(clock=0)
    await club.wait(HOUR / 2)
    assert not len(club.bot.tables)
    assert "Draw dominoes · " in text(await first.slash("play"))
    assert not len(club.bot.tables)

    await first.tap(club.board, "My hand")
    await first.move()
    assert f"{first.actor.name} played" in text(club.board)
    assert club.pinged(club.reminders()[0]) == [second.id]


async def test_talk_buries_the_board_of_a_sleeping_table_too(club):
    first, _ = await club.duel(clock=0)
    old = club.board
    await club.wait(HOUR / 2)
    for _ in range(6):
        await club.cy.actor.send(club.channel, "chatter")
    await first.slash("hand")
    await first.move()
    assert club.board.id != old.id


async def test_nothing_is_kept_of_a_channels_talk_once_its_last_table_is_over(club):
    talk = club.bot.services.displays.talk
    first, _ = await club.duel()
    await club.cy.actor.send(club.channel, "chatter")
    assert talk.under(club.channel.id, club.board.id)

    await club.run(club.bot.tables.change(club.table.id, play.resign, first.id))
    await club.cy.actor.send(club.channel, "chatter")
    assert not talk.under(club.channel.id, 0)


async def test_a_restart_loads_no_idle_table_and_edits_no_board(club):
    await club.duel(clock=DAY)
    await club.cy.slash("vs-bot")
    await club.wait(HOUR)
    before = edits(club)
    await club.restart()
    assert (len(club.bot.tables), edits(club)) == (0, before)


async def test_a_long_clock_outlasts_restarts_less_the_time_that_the_bot_was_down(club):
    await club.duel(clock=DAY)
    await club.wait(10 * HOUR)
    await club.restart(down_for=20 * HOUR)
    await club.wait(14 * HOUR - 60)
    assert "missed" not in text(club.board)
    assert len(club.reminders()) == 1 and "running out" in text(club.reminders()[0])
    await club.wait(61)
    assert "missed 1" in text(club.board)


async def test_an_invitation_does_not_lapse_while_the_bot_is_down(club):
    await club.ana.slash("challenge", opponent=club.ben)
    await club.restart(down_for=HOUR)
    await club.ben.tap(club.board, "Accept")
    assert moves(club.ben.hand) or "Refresh" in labels(club.ben.hand)


async def test_a_sleeping_table_is_closed_with_its_channel(club):
    await club.ana.slash("vs-bot")
    await club.wait(HOUR)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (await club.stored(1)).ending is Ending.CHANNEL_GONE


async def test_forget_me_reaches_a_sleeping_table(club):
    await club.duel(clock=0)
    await club.wait(HOUR / 2)
    await club.run(club.forget(club.ana))
    assert "Former player" in text(club.board) and "Ana" not in text(club.board)
