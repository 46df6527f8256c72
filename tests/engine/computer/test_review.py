"""A review of a line game finds real mistakes, and only from what the seat could see."""

import pickle
from dataclasses import replace
from functools import cache

import pytest

from dominoes_engine.computer import choose
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.computer.tips import Point, Report
from dominoes_engine.computer.verdict import TRIFLE
from dominoes_engine.line import GAMES, Match
from tests.engine.computer.positions import HANDS, OPENING, TABLES, on_turn, staged
from tests.engine.playing import played_out

TUTOR = LineTutor()
LOCK, MISS = "play 6|0 right", "play 6|0 left"


@cache
def review_after(last, other_hand=HANDS[1]):
    start, log, _ = staged("block", [HANDS[0], other_hand], [*OPENING, last])
    return TUTOR.report(start, log, 0, effort=0.2)


def test_a_review_prices_a_missed_lock():
    report = review_after(MISS)
    (missed,) = (slip for slip in report.slips if str(slip.tip.rival) == MISS)
    assert missed.view == on_turn(staged("block", HANDS, OPENING)[2])
    assert (str(missed.tip.move), missed.tip.contrast.point) == (LOCK, Point.LOCKS)
    assert missed.tip.gain > TRIFLE
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_review_does_not_know_what_the_other_hand_held():
    assert review_after(MISS, "6|5 6|4 3|2 6|1 0|0 2|0 3|0 4|0") == review_after(MISS)
    assert review_after(MISS).slips


def test_a_hint_and_a_review_never_disagree():
    start = replace(TABLES["partners-4"], rules=TABLES["partners-4"].rules.house(hands=3))
    _, log = played_out(start, seed=2)
    slips = {slip.event: slip.tip for slip in TUTOR.report(start, log, 0, effort=0.2).slips}
    assert slips
    for choice in TUTOR.choices(start, log, [0]):
        hint = TUTOR.tip(choice.view, effort=0.2)
        if slip := slips.get(choice.event):
            assert slip.move == hint.move != choice.played and hint.gain
        else:
            assert hint.rival != choice.played or not hint.gain


def test_accuracy_needs_real_choices_and_tells_good_play_from_random():
    few = staged("block", HANDS, OPENING[:3])[:2]
    assert TUTOR.report(*few, 0, effort=0.1).accuracy is None
    start = Match(GAMES["block"].house(target=60))

    def pick(match, seat, rng):
        return choose(match.view(seat), "easy" if seat else "expert", rng, effort=0.1)

    log = played_out(start, 1, pick)[1]
    expert, easy = (TUTOR.report(start, log, seat, effort=0.1) for seat in (0, 1))
    assert (expert.slips, expert.accuracy) == ((), 1) and easy.accuracy < 0.7
    split = TUTOR.split(start, log, 0, effort=0.1)
    first, *_, last = TUTOR.course(start, log, 0)
    assert first == 0.5 and last in (0, 1) and split.own > 0 and split.others > 0
    assert sum(split) == pytest.approx(last - first)


def test_a_move_gets_one_verdict_however_much_is_reviewed_with_it():
    start, log, _ = staged("block", HANDS, [*OPENING, MISS])
    (alone,) = TUTOR.report(start, log, 0, 0.2, skip=range(len(log) - 2)).slips
    assert review_after(MISS).choices > 1 and alone in review_after(MISS).slips


@pytest.mark.parametrize("table", ["draw-2", "all-fives-3", "jamaican-4"])
def test_a_review_of_random_play_gives_the_costliest_first(table):
    start = replace(TABLES[table], rules=TABLES[table].rules.house(hands=3))
    _, log = played_out(start, seed=1)
    slips = TUTOR.report(start, log, 1, effort=0.3).slips
    costs = [slip.tip.gain for slip in slips]
    assert costs
    assert costs == sorted(costs, reverse=True)
    for slip in slips:
        assert slip.view.seat == 1
        assert slip.tip.rival != slip.tip.move in slip.view.moves


def test_two_ways_to_the_same_position_get_the_same_review():
    hands = ["2|2 6|5 6|0 4|1", "6|2 2|1 3|3 0|0"]

    def costs(seat, *moves):
        start, log, _ = staged("block", hands, [f"play {move}" for move in moves])
        return [slip.tip.gain for slip in TUTOR.report(start, log, seat, 0.5).slips]

    assert costs(0, "1|4") == costs(0, "4|1") != []
    assert costs(1, "2|2", "2|1 left") == costs(1, "2|2", "2|1 right") != []


def test_a_match_without_a_decision_has_an_empty_review():
    start, log, _ = staged("block", HANDS, [])
    assert TUTOR.report(start, log, 0) == Report((), choices=0, accuracy=None)
