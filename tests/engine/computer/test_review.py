"""A review of a line game finds real mistakes, and only from what the seat could see."""

import pickle
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from dominoes_engine.computer import PLAYERS
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.computer.tips import Point, Report
from dominoes_engine.line import GAMES, Match
from tests.engine.computer.positions import HANDS, OPENING, TABLES, on_turn, staged
from tests.engine.playing import played_out

TUTOR = LineTutor()
LOCK, MISS = "play 6|0 right", "play 6|0 left"


@cache
def review_after(last, other_hand=HANDS[1]):
    start, log, _ = staged("block", [HANDS[0], other_hand], [*OPENING, last])
    return TUTOR.report(start, log, 0, Random(0), effort=0.2)


def test_a_review_prices_a_missed_lock():
    report = review_after(MISS)
    (missed,) = (slip for slip in report.slips if str(slip.tip.rival) == MISS)
    assert missed.view == on_turn(staged("block", HANDS, OPENING)[2])
    assert (str(missed.tip.move), missed.tip.contrast.point) == (LOCK, Point.LOCKS)
    assert missed.tip.gain > 1
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_review_does_not_know_what_the_other_hand_held():
    assert review_after(MISS, "6|5 6|4 3|2 6|1 0|0 2|0 3|0 4|0") == review_after(MISS)
    assert review_after(MISS).slips


def test_accuracy_counts_the_choices_that_were_not_slips():
    right, wrong = review_after(LOCK), review_after(MISS)
    assert right.choices == wrong.choices and right.sound == wrong.sound + 1


def test_a_move_gets_one_verdict_however_much_is_reviewed_with_it():
    start, log, _ = staged("block", HANDS, [*OPENING, MISS])
    (alone,) = TUTOR.report(start, log, 0, Random(0), 0.2, skip=range(len(log) - 2)).slips
    assert review_after(MISS).choices > 1 and alone in review_after(MISS).slips


@pytest.mark.parametrize("table", ["draw-2", "all-fives-3", "jamaican-4"])
def test_a_review_of_random_play_gives_the_costliest_first(table):
    start = replace(TABLES[table], rules=TABLES[table].rules.house(hands=3))
    _, log = played_out(start, seed=1)
    slips = TUTOR.report(start, log, 1, Random(0), effort=0.15).slips
    costs = [slip.tip.gain for slip in slips]
    assert 1 <= len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    for slip in slips:
        assert slip.view.seat == 1
        assert slip.tip.rival != slip.tip.move in slip.view.moves


def test_a_review_finds_no_fault_with_the_expert():
    start = Match(GAMES["block"].house(target=25))

    def pick(match, seat, rng):
        return PLAYERS["medium" if seat else "expert"](match.view(seat), rng)

    report = TUTOR.report(start, played_out(start, 1, pick)[1], 0, Random(0), effort=0.5)
    assert report.slips == () and report.choices > 0


def test_two_ways_to_the_same_position_get_the_same_review():
    hands = ["2|2 6|5 6|0 4|1", "6|2 2|1 3|3 0|0"]

    def costs(seat, *moves):
        start, log, _ = staged("block", hands, [f"play {move}" for move in moves])
        return [slip.tip.gain for slip in TUTOR.report(start, log, seat, Random(0), 0.5).slips]

    assert costs(0, "1|4") == costs(0, "4|1") != []
    assert costs(1, "2|2", "2|1 left") == costs(1, "2|2", "2|1 right") != []


def test_a_match_without_a_decision_has_an_empty_review():
    start, log, _ = staged("block", HANDS, [])
    assert TUTOR.report(start, log, 0, Random(0)) == Report((), choices=0, sound=0)
