"""Talk never buries a game, and a game never floods a channel."""

import pytest

from tests.members import labels, moves


def under(member, message):
    return sum(each.id > message.id for each in member.sees())


@pytest.mark.parametrize("players", [1, 2, 4])
async def test_on_your_turn_your_hand_is_near_the_bottom(club, players):
    if players == 1:
        people = [club.ana]
        await club.ana.slash("vs-bot", hands=2)
    elif players == 2:
        people = await club.duel(hands=2)
    else:
        people = await club.seat_four(game="block", hands=2)
    deepest, playing = 0, True
    while playing:
        await club.mod.actor.send(club.channel, "What a move!")
        for member in people:
            if moves(member.hand) or "Next hand" in labels(member.hand):
                deepest = max(deepest, under(member, member.hand))
            assert len(member.private()) == 1
        assert len(club.public()) == 1
        playing = await club.step(people) and "Rematch" not in labels(club.board)
    assert 0 < deepest <= 6
    assert under(club.mod, club.board) == 0 and "Rematch" in labels(club.board)


async def test_a_quiet_channel_gets_one_board_and_one_result(club):
    posted = set()
    people = await club.duel(hands=2)
    while await club.step(people):
        posted |= {message.id for message in (*club.public(), *club.ana.private())}
    board, result = club.public()
    assert posted == {board.id, result.id, club.ana.hand.id}
    assert (labels(board), labels(result)) == ([], ["Rematch", "Review"])


async def test_a_hand_never_moves_in_the_middle_of_its_turn(club):
    first, _ = await club.duel()
    hand = first.hand
    for _ in range(8):
        await club.mod.actor.send(club.channel, "Hurry up")
    await first.tap(await first.tap(hand, "More"), "Back")
    assert first.hand.id == hand.id


async def test_a_result_is_posted_once_across_a_restart(club):
    await club.finish(club.ana, club.ben)
    before = [message.id for message in club.public()]
    await club.restart()
    await club.ana.tap(club.board, "Review")
    assert [message.id for message in club.public()] == before
