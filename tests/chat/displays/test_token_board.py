"""The passing of time where only tokens work. The stand-in's tests hold it to Discord's limits."""

import pytest

from dominoes_bot.chat.context import Context
from dominoes_bot.games import KINDS
from tests.members import labels, moves, text

DAY = 86400


@pytest.fixture(autouse=True)
def without_the_bot(monkeypatch):
    """SimCord has no installs by a person."""
    monkeypatch.setattr(Context, "tokens_only", True)


async def test_quick_moves_edit_one_board_and_a_slow_player_is_pinged_once(club):
    first, second = await club.duel(game="block")
    board = club.board.id
    await first.move()
    assert [each.id for each in club.public()] == [board]
    waiting = second if moves(second.hand) else first
    await waiting.tap(await waiting.tap(waiting.hand, "More"), "Back")
    await club.wait(46)
    (pinged,) = club.public()
    assert pinged.id != board and club.pinged(pinged) == [waiting.id]
    await club.wait(600)
    assert [each.id for each in club.public()] == [pinged.id]


async def test_after_a_quiet_hour_a_move_posts_a_board_that_pings(club):
    first, second = await club.duel(game="block")
    await club.wait(3600)
    before = len(club.public())
    while moves(first.hand):
        await first.move()
    assert len(club.public()) == before + 1
    latest = club.public()[-1]
    assert club.pinged(latest) == [second.id] and latest.attachments


async def test_nobody_loses_to_a_clock_that_they_could_not_be_warned_of(club):
    first, second = await club.duel(clock=30)
    while not all(seat.moved for seat in club.table.seats):
        await club.step([first, second])
    turn = club.table.turn
    await club.wait(60 * DAY)
    for member in (first, second):
        hand = await member.tap(club.public()[-1], "My hand")
        assert "Claim the win" not in labels(hand) and "time runs out" not in text(hand)
    assert club.table.turn == turn
    await club.wait(181 * DAY)
    assert club.sql("SELECT stage FROM tables") == [("closed",)] and not club.dump("results")[0]


async def test_every_game_is_dealt_and_takes_a_move(club):
    for game, kind in KINDS.items():
        await (club.ana.slash(game) if kind.command else club.ana.slash("vs-bot", game=game))
        turn = club.table.turn
        screen = club.ana.hand if kind.hidden_hands or club.table.solitaire else club.board
        for _tap in range(2):  # a tile, and perhaps its end
            if club.table.turn == turn:
                screen = await club.ana.tap(screen, labels(screen)[0])
        assert club.table.kind is kind and club.table.turn > turn and club.table.venue.tokens_only
        await club.ana.tap(await club.ana.slash("resign"), "Resign")
