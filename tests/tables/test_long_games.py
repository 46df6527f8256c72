"""A move a day: invitations, warnings, claims, and reveals that were slept through."""

import pytest

from tests.members import labels, moves, seen, text

HOUR, DAY = 3600, 86400


@pytest.mark.parametrize(("clock", "lasts"), [(DAY, DAY), (3 * DAY, 3 * DAY), (0, 7 * DAY)])
async def test_an_invitation_lasts_as_its_clock_suggests_and_can_be_sent_again(club, clock, lasts):
    await club.ana.slash("challenge", opponent=club.ben, clock=clock, game="block")
    await club.wait(lasts - 1)
    assert "Accept" in labels(club.board)
    await club.wait(2)
    assert "don't have a seat" in text(await club.cy.tap(club.board, "Send it again"))

    await club.ben.tap(club.board, "Send it again")
    assert club.pinged(club.board) == [club.ana.id]
    await club.ana.tap(club.board, "Accept")
    assert (club.table.kind.key, club.table.setup.clock or 0) == ("block", clock)


async def test_a_long_clock_warns_once_and_then_moves_with_a_label(club):
    first, second = await club.duel(clock=DAY)
    await club.wait(20 * HOUR - 60)
    assert "it's your turn in **Draw dominoes" in text(club.reminders()[0])
    await club.wait(61)
    (warning,) = club.reminders()
    assert "running out" in text(warning) and club.pinged(warning) == [first.id]
    await club.wait(4 * HOUR)
    assert f"⏱ {first.actor.name} ran out of time, so" in text(club.board)
    assert "⏱ Your time ran out" in text(await first.tap(club.board, "My hand"))
    assert club.pinged(club.reminders()[0]) == [second.id]


async def test_with_no_clock_the_waiting_side_may_claim_after_a_week(club):
    first, second = await club.duel(clock=0)
    await first.move()
    await second.move()
    await club.wait(6 * DAY + 1)
    assert "or the win can be claimed" in text(club.reminders()[0])
    assert "Claim the win" not in labels(club.board)
    await club.wait(DAY)
    (notice,) = club.reminders()
    assert club.pinged(notice) == [second.id]
    assert "only the others" in text(await first.tap(notice, "Claim the win"))
    await second.tap(notice, "Claim the win")
    assert f"{second.actor.name} wins!" in text(club.board)


async def test_a_move_takes_away_the_claim(club):
    first, second = await club.duel(clock=0)
    await club.wait(8 * DAY)
    stale = club.board
    await club.restart()
    await first.move()
    stale.id = club.board.id
    assert "did nothing" in text(await club.click_as_it_was(second, stale, "Claim the win"))


async def test_whoever_slept_through_a_reveal_sees_it_on_their_return(club):
    people = await club.duel(clock=DAY)
    while not club.table.game.needs_deal:
        await club.step(people)
    await club.ana.tap(club.ana.hand, "Next hand")
    await club.wait(8 * HOUR)
    await club.restart()

    assert "ended" not in text(await club.ana.tap(club.board, "My hand"))
    missed = await club.ben.tap(club.board, "My hand")
    assert "How hand 1 ended" in text(missed) and " scores " in seen(missed)
    await club.ben.tap(missed, "Next hand")
    assert moves(club.ana.hand) or moves(club.ben.hand)
    assert "ended" not in text(await club.ben.tap(club.board, "My hand"))
