"""Mexican Train, by worked example."""

from functools import partial

import pytest

from dominoes_engine import BadRules
from dominoes_engine.hub import Match
from dominoes_engine.hub.moves import Foul
from tests.engine.hub import positions
from tests.engine.hub.positions import offered, play
from tests.engine.playing import refused

deal = partial(positions.deal, "mexican-train")


def test_a_first_turn_is_on_ones_own_train_and_a_pass_marks_even_an_empty_one():
    match = play(deal("4|4", "12|5 12|1 0|0", boneyard="3|1 2|2 6|6"), "0 draw, 0 pass")
    assert match.public().layout.marked == {0}
    assert offered(match) == (1, ["12|5 train1", "12|1 train1"])
    with refused(Foul.FIRST_TURN):
        play(match, "1 12|5 train0")
    match = play(match, "1 12|5 train1, 0 draw, 0 pass")
    assert offered(match) == (1, ["12|1 mexican", "12|1 train0"])


def test_only_its_owner_unmarks_a_train():
    match = deal("12|5 8|2 0|0", "12|1 1|3 5|2 8|7", boneyard="9|9 10|10 11|11")
    match = play(match, "0 12|5 train0, 1 12|1 train1")
    with refused(Foul.MUST_DRAW):
        play(match, "0 pass")
    match = play(match, "0 draw, 0 pass, 1 5|2 train0")
    assert match.public().layout.marked == {0}
    match = play(match, "0 8|2 train0")
    assert not match.public().layout.marked
    with refused(Foul.NOT_MARKED):
        play(match, "1 8|7 train0")


def test_an_open_double_is_covered_first_by_whoever_can():
    match = deal("12|8 8|8 0|0", "12|1 8|3 1|1", boneyard="4|1 9|9")
    match = play(match, "0 12|8 train0, 1 12|1 train1, 0 8|8 train0, 0 draw")
    with refused(Foul.NO_DRAWING):
        play(match, "0 draw")
    match = play(match, "0 pass")
    assert (match.public().layout.marked, offered(match)) == ({0}, (1, ["8|3 train0"]))
    with refused(Foul.DOUBLE_IS_OPEN):
        play(match, "1 1|1 train1")


def test_a_drawn_double_earns_a_fresh_draw():
    match = deal("12|8 0|0", "12|1 2|2", boneyard="8|8 8|5 9|9")
    match = play(match, "0 12|8 train0, 1 12|1 train1, 0 draw, 0 8|8 train0, 0 draw")
    assert match.forced == (0, match.parse("play 8|5 train0"))


def test_the_last_tile_of_its_number_is_a_double_that_never_opens():
    run = "9|6 6|0 1|0 6|1 6|2 3|2 6|3 6|4 5|4 6|5 7|6 8|7 8|6 6|6"
    match = deal(f"{run} 1|1", "9|5 2|2", boneyard="3|3", set=9, chain=True)
    match = play(match, ", ".join(f"0 {tile} train0" for tile in run.split()))
    layout = match.public().layout
    assert (layout.open_double, layout.marked, offered(match)) == (None, set(), (1, ["9|5 train1"]))


def test_going_out_even_on_a_double_ends_the_hand():
    match = deal("12|9 9|9", "12|1 12|11", "12|2 0|0 3|1")
    match = play(match, "0 12|9 train0, 1 12|1 train1, 2 12|2 train2, 0 9|9 train0")
    assert match.points == ((0, 23, 4),) and match.needs_deal


def test_a_round_of_passes_is_no_block_if_its_marks_allow_a_play():
    match = play(deal("12|5 7|7 9|1", "12|9 3|3"), "0 12|5 train0, 1 12|9 train1, 0 pass, 1 pass")
    assert offered(match) == (0, ["9|1 train1"])
    assert play(match, "0 9|1 train1").points == ((14, 6),)


def test_the_last_draw_can_block_a_hand_with_no_pass():
    assert play(deal("1|1", "2|2", boneyard="3|3"), "0 draw").points == ((8, 4),)


def test_a_chain_goes_on_and_then_ends_without_a_draw():
    match = deal("12|5 5|5 5|3 3|2 0|0", "12|1 1|0 4|4", boneyard="2|1", chain=True)
    match = play(match, "0 12|5 train0, 0 5|5 train0, 0 5|3 train0, 0 3|2 train0")
    assert match.to_act == (1,) and not match.public().layout.marked


def test_with_a_chain_a_turn_that_begins_on_a_double_is_not_a_first_turn():
    match = deal("12|5 5|5 0|0", "5|3 12|1 1|4 9|9", boneyard="2|2 6|6 8|8", chain=True)
    match = play(match, "0 12|5 train0, 0 5|5 train0, 0 draw, 0 pass, 1 5|3 train0, 0 draw, 0 pass")
    assert offered(match) == (1, ["12|1 train1"])
    assert offered(play(match, "1 12|1 train1")) == (1, ["4|1 train1"])


@pytest.mark.parametrize(("blank", "points"), [(0, 4), (25, 29), (50, 54)])
def test_a_held_double_blank_costs_what_the_house_says(blank, points):
    match = play(deal("12|9", "0|0 3|1", blank=blank), "0 12|9 train0")
    assert match.points == ((0, points),)


@pytest.mark.parametrize(
    ("house", "players"),
    [({"hand_size": 7}, 8), ({"hand_size": 21}, 4), ({"set": 9, "hand_size": 15}, 3)],
)
def test_a_hand_size_that_can_be_dealt_is_dealt_and_recorded(house, players):
    match = Match.start("mexican-train", house, players)
    assert match.rules.hand_size(players) == house["hand_size"]
    assert match.house_rules.items() >= house.items()


@pytest.mark.parametrize(
    ("house", "players"),
    [({"hand_size": 6}, 2), ({"hand_size": 22}, 2), ({"hand_size": 19}, 5), ({"blank": 10}, 2)],
)
def test_any_other_is_refused(house, players):
    with pytest.raises(BadRules):
        Match.start("mexican-train", house, players)


def test_a_first_tile_on_the_mexican_train_is_no_chain():
    match = deal("12|5 5|3 12|2 0|0", "12|1 4|4", chain=True, mexican_first=True)
    assert "12|5 mexican" in offered(match)[1]
    assert play(match, "0 12|5 mexican").to_act == (1,)
    assert offered(play(match, "0 12|5 train0")) == (0, ["5|3 train0"])


def test_a_first_double_on_the_mexican_train_ends_with_its_cover():
    match = deal("12|5 0|0", "5|5 5|3 3|2 12|1", chain=True, mexican_first=True)
    match = play(match, "0 12|5 mexican, 1 5|5 mexican, 1 5|3 mexican")
    assert match.to_act == (0,)
