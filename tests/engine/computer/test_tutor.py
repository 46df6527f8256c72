"""Every contrast is true of the real hands, which the tutor never saw."""

from itertools import permutations
from random import Random

from dominoes_engine import Tile
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.computer.tips import Point
from dominoes_engine.line import Play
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

TUTOR = LineTutor()


def is_true(contrast, before, move, rival):
    point, mine, theirs, number, other = contrast
    seat = before.to_act[0]
    events = [before.decide(seat, each)[0] for each in (move, rival)]
    hands = one, two = [before.apply(event).hand for event in events]

    def counted(count):
        return (mine, theirs) == tuple(map(count, hands))

    def hidden(hand):
        return [t for held in (*hand.held, hand.boneyard) for t in held if t not in hand.held[seat]]

    def dead(hand):
        return not any(map(hand.line.fits, [*hand.held[seat], *hidden(hand)]))

    def laid_by(who):
        turns = (turn for turn in before.hand.turns if turn.seat == who)
        return [turn.move.tile for turn in turns if isinstance(turn.move, Play)]

    first = next(iter(before.hand.turns), None)
    led = first and (first.seat, first.move.tile)
    only_open = number in one.line.numbers - two.line.numbers
    lacked = not any(number in tile for tile in one.held[other])
    partner = before.side_of(other) == before.side_of(seat)
    return {
        Point.SCORES: mine > theirs and [mine, theirs] == [event.points for event in events],
        Point.LOCKS: dead(one) and not dead(two) and mine == pips(one.held[seat]),
        Point.STAYS_OPEN: dead(two) and not dead(one) and theirs == pips(two.held[seat]),
        Point.STARVES: lacked and not partner and number in one.line.numbers - two.line.numbers,
        Point.STUCK: not (partner or any(map(one.line.fits, one.held[other]))),
        Point.SPARES_PARTNER: lacked and partner and number in two.line.numbers - one.line.numbers,
        Point.ANSWERS: mine > theirs and counted(lambda h: sum(map(h.line.fits, h.held[seat]))),
        Point.SHEDS_DOUBLE: move.tile.is_double and not rival.tile.is_double,
        Point.SHEDS_PIPS: move.tile.pips == mine > theirs == rival.tile.pips,
        Point.KEEPS_NUMBER: [t for t in before.hand.held[seat] if number in t] == [rival.tile],
        Point.REPLIES: mine < theirs and counted(lambda h: sum(map(h.line.fits, hidden(h)))),
        Point.LEADS_DOUBLE: partner and mine == len([t for t in one.held[seat] if number in t]),
        Point.LONG_NUMBER: only_open and mine == len([t for t in one.held[seat] if number in t]),
        Point.RESPECTS: partner and only_open and led == (other, Tile(number, number)),
        Point.HELPS: partner and only_open and any(number in tile for tile in laid_by(other)),
        Point.COVERS: not partner and number in two.line.numbers - one.line.numbers,
    }[point]


def test_every_contrast_between_any_two_moves_is_true():
    given = set()
    for start in TABLES.values():
        for match in positions(start, seed=8, hands=1):
            view = on_turn(match)
            for move, rival in permutations(plays(view)[:3], 2):
                for _weight, contrast in TUTOR.contrasts(view, move, rival):
                    assert is_true(contrast, match, move, rival), contrast
                    given.add(contrast.point)
    assert len(given) >= 15


def test_a_tip_sets_the_best_move_against_a_worse_one():
    tip = TUTOR.tip(on_turn(staged("block", HANDS, OPENING)[2]), Random(0))
    assert (str(tip.move), tip.contrast.point) == ("play 6|0 right", Point.LOCKS)
    assert tip.rival != tip.move and tip.gain > 0


def test_a_hint_says_when_you_can_go_out_and_what_each_of_two_equal_moves_does():
    match = staged("block", ["6|6 6|5", "6|1 4|4"], ["play 6|6", "play 6|1 left"])[2]
    assert TUTOR.tip(on_turn(match)).contrast.point is Point.GOES_OUT
    tips = [TUTOR.tip(on_turn(it), effort=0.05) for it in positions(TABLES["draw-2"], seed=1)]
    equal = [tip for tip in tips if tip.contrast.point is Point.EITHER]
    assert equal and all(tip.merits for tip in equal)
