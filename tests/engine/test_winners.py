"""Who wins and who comes where, when people leave and when a match is a single hand."""

import pytest

from dominoes_engine.line import GAMES, OneHand
from dominoes_engine.record import Replay
from tests.engine.hub import positions as hub
from tests.engine.line.positions import deal, finish, standing_at, table


@pytest.mark.parametrize(
    ("left", "ranking"),
    [([], (2, 0, 3, 0)), ([1], (1, 3, 2, 0)), ([1, 3], (0, 3, 1, 2)), ([3, 1, 0], (1, 2, 0, 3))],
)
def test_those_who_stay_keep_their_order_and_the_first_to_leave_is_last(left, ranking):
    assert standing_at(table("block", 4), 20, 30, 10, 30).ranking(left) == ranking


@pytest.mark.parametrize(
    ("game", "scores", "left", "gave_up", "winners"),
    [
        ("block", (30, 20, 10), (0,), None, ()),
        ("block", (30, 20, 10), (0, 1), None, (2,)),
        ("block", (30, 20, 10), (0,), 1, (2,)),
        ("block", (100, 20, 10), (0,), None, (1,)),
        ("block", (30, 20, 20), (), 0, (1, 2)),
        ("partners", (30, 20), (0,), None, ()),
        ("partners", (30, 20), (0, 2), None, (1,)),
    ],
)
def test_a_record_is_won_by_the_best_side_that_stayed(game, scores, left, gave_up, winners):
    match = standing_at(table(game, 4 if game == "partners" else 3), *scores)
    replay = Replay(match, gave_up, left, start=match, log=())
    assert replay.winners == winners
    assert replay.winner == (winners[0] if len(winners) == 1 else None)


def test_in_a_hub_game_the_lowest_total_that_stayed_wins():
    match = hub.deal("mexican-train", "1|1", "4|4", "3|0", boneyard="0|0", rounds=1)
    match = hub.play(match, "0 draw")
    assert (match.scores, match.ranking([0]), match.winners_after([0])) == (
        (2, 8, 3),
        (2, 1, 0),
        (2,),
    )


@pytest.mark.parametrize(
    ("hands", "winners"), [(("", "2|1"), (0,)), (("6|5", "2|1"), (1,)), (("3|3", "5|1"), ())]
)
def test_a_match_of_one_hand_goes_to_its_winner_or_is_drawn(hands, winners):
    start = OneHand(GAMES["block"])
    assert deal(start, "6|6", "6|5").winners is None
    assert finish(start, *hands).winners == winners
