"""Chicken Foot, by worked example."""

from functools import partial

import pytest

from dominoes_engine.hub.moves import Foul
from tests.engine.hub import positions
from tests.engine.hub.positions import offered, play
from tests.engine.playing import refused

deal = partial(positions.deal, "chicken-foot")


def ends(match):
    return sorted(tip.outer for tip in match.public().layout.tips)


def in_turn(written):
    return ", ".join(f"{n % 2} {move}" for n, move in enumerate(written.split(", ")))


def test_the_hub_takes_four_tiles_and_a_double_three():
    match = deal("9|1 9|7 4|4 8|4 4|0 6|6", "9|4 4|2 3|3", boneyard="9|5 6|3")
    match = play(match, "0 9|1 9, 1 9|4 9, 0 9|7 9")
    with refused(Foul.TOES_ARE_OWED):
        play(match, "1 4|2 4")
    match = play(match, "1 draw")
    assert match.forced == (1, match.parse("play 9|5 9"))
    match = play(match, "1 9|5 9")
    assert ends(match) == [1, 4, 5, 7]
    match = play(match, "0 4|4 4, 1 4|2 4, 0 4|0 4, 1 draw, 1 pass, 0 8|4 4")
    assert ends(match) == [0, 1, 2, 5, 7, 8]


def test_ends_that_show_one_number_are_one_move_on_the_earliest():
    match = deal("9|1 9|3 2|1 2|0 6|6", "9|2 9|4 4|3 7|7")
    match = play(match, in_turn("9|1 9, 9|2 9, 9|3 9, 9|4 9, 2|1 1, 4|3 4"))
    assert offered(match) == (0, ["2|0 2"])
    tips = play(match, "0 2|0 2").public().layout.tips
    assert [str(tip.tile) for tip in tips if tip.outer == 2] == ["2|1"]


@pytest.mark.parametrize("short_foot", [False, True])
def test_a_double_with_too_few_tiles_left_for_its_toes(short_foot):
    laid = "9|3 9, 9|0 9, 9|1 9, 9|2 9, 3|0 0, 3|1 1, 3|2 2, 4|3 3, 5|3 3, 7|3 3, 8|4 4, 8|3 8"
    laid += ", 3|3 3, 6|3 3"
    held = [move.split()[0] for move in laid.split(", ")]
    hands = " ".join([*held[::2], "7|6 4|4"]), " ".join([*held[1::2], "5|0"])
    match = play(deal(*hands, boneyard="1|1", short_foot=short_foot), in_turn(laid))
    assert match.public().layout.stranded != short_foot
    if short_foot:
        assert offered(match) == (0, ["7|6 7", "7|6 6"])
    else:
        assert play(match, "0 draw").points == ((23, 5),)


def test_going_out_on_a_double_and_the_cost_of_the_double_blank():
    match = deal("9|5 9|3 5|5", "9|1 4|3 0|0 2|1", "9|2 8|1 6|0")
    match = play(match, "0 9|5 9, 1 9|1 9, 2 9|2 9, 0 9|3 9, 1 4|3 3, 2 8|1 1, 0 5|5 5")
    assert match.points == ((0, 53, 6),)
