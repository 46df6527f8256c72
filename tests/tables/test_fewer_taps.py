"""Forced moves, Undo, and the quick game."""

from dominoes_engine import catalogue
from tests.members import held, labels, moves, text


async def test_forced_moves_are_played_for_whoever_asks(club):
    me = await club.ana.slash("me")
    assert "wait for your tap" in text(me)
    await club.ana.tap(me, "Play forced moves for me")
    people, choices = await club.duel(hands=3), {0: set(), 1: set()}
    while "Rematch" not in labels(club.board):
        for seat in club.table.awaited:
            choices[seat].add(len(club.table.game.moves(seat)) > 1)
        await club.step(people)
    assert choices == {0: {True}, 1: {True, False}}


async def test_undo_states_its_cost_once_and_goes_back_to_the_last_choice(club):
    await club.ana.slash("vs-bot")
    await club.until_choice(club.ana)
    before, tiles = club.table.state, held(club.ana.hand)
    await club.ana.move()
    question = await club.ana.tap(await club.ana.tap(club.ana.hand, "More"), "Undo")
    assert "A loss still counts" in text(question)
    await club.ana.tap(question, "Back")
    assert not club.table.assisted

    await club.ask_for(club.ana, "Undo")
    assert (club.table.state, held(club.ana.hand)) == (before, tiles)
    await club.restart()
    assert club.table.state == before and club.table.assisted
    await club.ana.move()
    assert moves(await club.ana.tap(await club.ana.tap(club.ana.hand, "More"), "Undo"))
    assert club.table.state == before


async def test_a_double_tap_on_undo_takes_back_one_move(club):
    await club.ana.slash("vs-bot")
    await club.until_choice(club.ana)
    await club.ask_for(club.ana, "Hint")
    while len(club.table.undo_points) < 2:
        await club.step([club.ana])
    points = club.table.undo_points
    panel = await club.ana.tap(club.ana.hand, "More")
    await club.ana.tap(panel, "Undo")
    await club.click_as_it_was(club.ana, panel, "Undo")
    assert len(points) == 2 and club.table.undo_points == points[:1]


async def test_there_is_no_undo_between_people(club):
    first, second = await club.duel()
    await first.move()
    await second.move()
    assert labels(await first.tap(first.hand, "More")) == ["Rules", "Resign", "Back"]


async def test_a_quick_game_ends_after_its_hands_and_replays(club):
    await club.ana.slash("challenge", opponent=club.ben, hands=1)
    assert "1 hand" in text(club.board) and "Unrated" in text(club.board)
    await club.ben.tap(club.board, "Accept")
    await club.play_out(club.ana, club.ben)
    (saved,) = await club.records()
    assert saved["rules"]["hands"] == len(saved["hands"]) == 1
    assert f"{['Ana', 'Ben'][catalogue.replay(saved).winner]} wins!" in text(club.board)
