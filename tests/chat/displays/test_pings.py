"""Pings and boards go by token, outside Discord's global limit, and else through the channel."""

from operator import attrgetter

import pytest

from tests.chat.displays.slow_play import PINGED_AFTER, play_slowly, under_the_global_limit
from tests.features.online import strangers
from tests.members import moves, text

FOLLOW_UP = "POST", "/webhooks/*"


async def test_a_live_table_outlasts_its_tokens_without_the_global_limit(club):
    people = await club.duel()
    first_board = club.board
    before = len(under_the_global_limit(club))
    await play_slowly(club, people, attrgetter("hand"), most_moves=22)
    assert under_the_global_limit(club)[before:] == []
    assert [each.id for each in club.public()] == [club.board.id] != [first_board.id]
    assert all(person.hand.id > club.board.id for person in people)


async def test_an_online_table_pings_by_token(club):
    people = strangers.strangers(club, 2)
    await strangers.seat(club, people)
    before = len(under_the_global_limit(club))
    await play_slowly(club, [each.dm for each in people], strangers.hand, most_moves=3)
    assert under_the_global_limit(club)[before:] == []


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (400, 40094)])
async def test_a_ping_that_its_token_cannot_send_goes_through_the_channel(club, status, code):
    first, _ = await club.duel()
    club.env.inject_error(*FOLLOW_UP, status=status, code=code)
    await club.wait(PINGED_AFTER)
    assert [club.pinged(each) for each in club.reminders()] == [[first.id]]
    await first.move()
    assert not club.reminders()


async def test_a_ping_that_outlasts_its_token_is_still_removed(club):
    first, second = await club.duel(clock=0)
    await club.wait(3600)
    assert club.reminders()
    await first.move()
    assert [club.pinged(each) for each in club.reminders()] == [[second.id]]


async def test_after_a_restart_the_first_move_gives_the_board_a_token(club):
    first, second = await club.duel()
    await club.restart()
    await second.tap(second.hand, "Refresh")
    await first.move()
    before = len(under_the_global_limit(club))
    mover = second if moves(second.hand) else first
    await mover.move()
    assert under_the_global_limit(club)[before:] == []
    assert f"{mover.actor.name} played" in text(club.board)
