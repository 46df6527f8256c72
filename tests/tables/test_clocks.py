"""Turn clocks, reminders, and tables that nobody comes back to."""

import pytest

from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Stage
from tests.members import labels, moves, seen, text

DAY = 86400


@pytest.mark.parametrize(("clock", "after"), [(180, 45), (30, 10), (0, 45)])
async def test_the_player_on_turn_is_pinged_once_and_the_ping_is_removed(club, clock, after):
    first, _ = await club.duel(clock=clock)
    await club.wait(after - 1)
    assert not club.reminders()
    await club.wait(2)
    (reminder,) = club.reminders()
    assert club.pinged(reminder) == [first.id]
    await club.restart()
    await club.wait(after + 1)
    assert [each.id for each in club.reminders()] == [reminder.id]

    await first.tap(reminder, "My hand")
    await first.move()
    assert reminder.id not in [each.id for each in club.reminders()]


async def test_after_a_restart_the_ping_is_immediate_and_the_turn_starts_afresh(club):
    first, _ = await club.duel()
    await club.wait(40)
    await club.restart()
    assert club.pinged(club.reminders()[0]) == [first.id]
    await club.wait(170)
    assert "missed" not in text(club.board)
    await club.wait(11)
    assert "missed 1 of 3" in text(club.board)


async def test_pings_can_be_turned_off(club):
    for member in (club.ana, club.ben):
        await member.tap(await member.slash("me"), "Turn pings off")
    await club.duel()
    await club.wait(170)
    assert not club.reminders()


async def sit_out(club, absent, others, turns):
    """The others play on while one member lets that many turns run out."""
    while turns:
        if moves(absent.hand):
            await club.wait(31)
            turns -= 1
        elif club.table.game.needs_deal:
            await club.wait(21)
        else:
            await club.step(others)


async def test_three_time_outs_in_a_row_forfeit_and_only_an_own_move_resets_them(club):
    first, second = await club.duel(clock=30)
    await sit_out(club, first, [second], 2)
    assert "missed 2 of 3" in text(club.board)
    while not moves(first.hand):
        await second.move()
    await first.move()
    assert "missed" not in text(club.board)

    await sit_out(club, first, [second], 2)
    await first.tap(club.board, "My hand")
    await sit_out(club, first, [second], 1)
    assert f"{second.actor.name} wins!" in text(club.board)
    assert "ran out of time three turns in a row" in text(club.board)
    assert not club.reminders()


async def test_the_next_hand_is_dealt_after_twenty_seconds(club):
    await club.duel(target=500)
    while "Next hand" not in labels(club.board):
        await club.step([club.ana, club.ben])
    await club.wait(19)
    assert "Hand 1" in text(club.board)
    await club.wait(2)
    assert "Hand 2" in text(club.board)


async def test_one_person_has_no_clock_but_a_month_closes_the_table(club):
    await club.ana.slash("vs-bot")
    table = club.table
    await club.wait(30 * DAY - 60)
    assert club.table.state == table.state
    (warning,) = club.reminders()
    assert "move within a day in **Draw dominoes to 100\\: Ana, Dotty**" in text(warning)
    await club.wait(61)
    assert "Ana never came back" in text(club.board)
    assert len(club.public()) == 1
    stored = await club.stored(table.id)
    assert (stored.stage, stored.ending) == (Stage.FINISHED, Ending.IDLE)


async def test_a_moderator_can_close_a_table(club):
    await club.duel()
    assert "for moderators" in text(await club.ana.slash("end"))
    await club.cy.slash("vs-bot")
    choice = await club.mod.slash("end")
    question = await club.mod.tap(choice, "2 · 0–0 · Draw dominoes to 100: Ana, Ben")
    await club.mod.tap(question, "Close the table")
    assert "A moderator closed" in text(club.ana.hand)
    await club.mod.tap(await club.mod.slash("end"), "Close the table")
    assert "no table open" in text(await club.mod.slash("end"))


async def test_the_computer_stands_in_for_an_absent_player_who_can_come_back(club):
    ana, *others = await club.seat_four(game="partners", clock=30)
    await sit_out(club, ana, others, 3)
    assert "Ana is away; the computer stands in" in text(club.board)
    assert not moves(ana.hand)

    await ana.tap(club.board, "Take my seat back")
    assert "stands in" not in text(club.board)
    while not moves(ana.hand):
        await club.step([ana, *others])
    assert "Your turn" in seen(ana.hand)


async def test_someone_who_never_came_forfeits_a_match_that_does_not_count(club):
    first, second = await club.duel(clock=30)
    await sit_out(club, first, [second], 3)
    assert "does not count" in text(club.board)
    assert "No results yet" in text(await second.slash("leaderboard"))


async def test_resigning_is_a_loss_even_if_a_moderator_then_closes_the_table(club):
    people = await club.seat_four(game="partners", clock=0)
    await club.concede(club.ana, people)
    await club.mod.tap(await club.mod.slash("end"), "Close the table")
    assert "Closed at" in text(await club.ben.slash("history"))
    standings = text(await club.ana.slash("leaderboard"))
    assert "**Ana** (you) · 0 wins, 1 loss" in standings
    assert "Ben" not in standings
