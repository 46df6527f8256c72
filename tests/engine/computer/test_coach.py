"""Every reason is true, and a review finds real mistakes only."""

import pickle
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from dominoes_engine.computer import PLAYERS, Reason, hint, review
from dominoes_engine.computer import reasons as why
from dominoes_engine.computer.facts import advise
from dominoes_engine.line import GAMES, Draw, Match, Pass
from dominoes_engine.tiles import pips
from tests.engine.computer.positions import (
    HANDS,
    OPENING,
    TABLES,
    on_turn,
    plays,
    positions,
    staged,
)
from tests.engine.playing import played_out


def numbers(tiles):
    return {number for tile in tiles for number in tile}


def is_true(reason, before, move):
    """Check a reason against the real hands, which the coach never saw."""
    seat, moves = before.to_act[0], on_turn(before).moves
    if reason == why.OnlyMove():
        return moves == (move,)
    played = before.decide(seat, move)[0]
    hand = before.apply(played).hand
    kept, line, ends = hand.held[seat], hand.line, list(hand.line.ends.values())
    hidden = [t for held in (*hand.held, hand.boneyard) for t in held if t not in kept]
    ours = before.sides[before.side_of(seat)]
    match reason:
        case why.GoesOut():
            return not kept
        case why.Scores(points):
            return points == played.points > 0
        case why.LocksLine(left):
            return left == pips(kept) and not any(map(line.fits, [*kept, *hidden]))
        case why.Starves(other, lacked, drew):
            stuck = (other, Draw() if drew else Pass())
            faced = numbers(turn.facing for turn in hand.turns if (turn.seat, turn.move) == stuck)
            shown = faced & set(ends) - numbers(hand.held[other])
            return other not in ours and lacked and set(lacked) <= shown
        case why.SparesPartner(other, number):
            covered = before.hand.line.numbers - line.numbers - numbers(hand.held[other])
            return other in ours and other != seat and number in covered
        case why.ShowsSuit(number, count, held):
            return count == ends.count(number) > 0 and held == sum(number in t for t in kept) > 0
        case why.ShedsDouble(number):
            return move.tile == (number, number)
        case why.ShedsPips(shed):
            weights = sorted(play.tile.pips for play in plays(on_turn(before)))
            return shed == move.tile.pips == weights[-1] > weights[0]
        case why.KeepsVariety(count):
            others = [
                len(numbers({*kept, move.tile} - {play.tile})) for play in plays(on_turn(before))
            ]
            return count == len(numbers(kept)) > min(others)
        case why.LeavesEnds(left, held, unseen):
            fit = sum(map(line.fits, kept)), sum(map(line.fits, hidden))
            return set(left) == set(ends) and (held, unseen) == fit


def test_every_reason_for_every_move_is_true():
    given = set()
    for start in TABLES.values():
        for match in positions(start, seed=8):
            view = on_turn(match)
            for move in view.moves[:3]:
                reasons = advise(view, move).reasons
                assert 1 <= len(reasons) <= 3
                assert all(is_true(reason, match, move) for reason in reasons), reasons
                given.update(map(type, reasons))
    assert given == set(get_args(Reason))


def test_a_hint_says_what_sets_its_move_apart():
    _, _, match = staged("block", HANDS, OPENING)
    advice = hint(on_turn(match), Random(0))
    assert (str(advice.move), advice.reasons) == ("play 6|0 right", (why.LocksLine(5),))


def test_a_review_prices_a_missed_lock():
    start, log, _ = staged("block", HANDS, [*OPENING, "play 6|0 left"])
    mistakes = review(start, log, 0, Random(0), effort=0.3)
    missed = next(it for it in mistakes if str(it.played) == "play 6|0 left")
    assert missed.view == on_turn(staged("block", HANDS, OPENING)[2])
    assert missed.better.move != missed.played
    assert pickle.loads(pickle.dumps(mistakes)) == mistakes


def test_a_review_does_not_know_what_the_other_hand_held():
    other = [HANDS[0], "6|5 6|4 3|2 6|1 0|0 2|0 3|0 4|0"]
    reviews = [
        review(*staged("block", hands, [*OPENING, "play 6|0 left"])[:2], 0, Random(0), 0.2)
        for hands in (HANDS, other)
    ]
    assert reviews[0] == reviews[1] != ()


@pytest.mark.parametrize("table", ["draw-2", "all-fives-3", "jamaican-4"])
def test_a_review_of_random_play_gives_the_costliest_first(table):
    start = TABLES[table]
    start = replace(start, rules=start.rules.house(target=2 if table == "jamaican-4" else 100))
    _, log = played_out(start, seed=1)
    mistakes = review(start, log, 1, Random(0), effort=0.25)
    costs = [mistake.cost for mistake in mistakes]
    assert 1 <= len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    for mistake in mistakes:
        assert mistake.view.seat == 1
        assert mistake.played != mistake.better.move in mistake.view.moves


def test_a_review_finds_no_fault_with_the_expert():
    start = Match(GAMES["block"].house(target=25))

    def pick(match, seat, rng):
        return PLAYERS["medium" if seat else "expert"](match.view(seat), rng)

    assert review(start, played_out(start, 1, pick)[1], 0, Random(0), effort=0.5) == ()


def test_two_ways_to_the_same_position_get_the_same_review():
    hands = ["2|2 6|5 6|0 4|1", "6|2 2|1 3|3 0|0"]

    def costs(seat, *moves):
        start, log, _ = staged("block", hands, [f"play {move}" for move in moves])
        return [mistake.cost for mistake in review(start, log, seat, Random(0))]

    assert costs(0, "1|4") == costs(0, "4|1") != []
    assert costs(1, "2|2", "2|1 left") == costs(1, "2|2", "2|1 right") != []


def test_a_match_without_a_decision_has_an_empty_review():
    start, log, _ = staged("block", HANDS, [])
    assert review(start, log, 0, Random(0)) == ()
