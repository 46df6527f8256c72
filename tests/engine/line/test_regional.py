"""The Caribbean's games and the newer house rules, by worked example. Pips are given by seat."""

import pytest

from dominoes_engine import BadRecord, catalogue, record
from dominoes_engine.errors import Refusal
from dominoes_engine.line import GiveLead, HandResult
from dominoes_engine.line.moves import Foul
from dominoes_engine.line.rules import Scored
from dominoes_engine.line.scoring import Load, awarded, next_leader, settle
from tests.engine.line.positions import (
    deal,
    finish,
    finished,
    lay,
    play,
    standing_at,
    table,
    written,
)
from tests.engine.playing import dealt, played_out, refused, tiles

CAPICUA, CHUCHAZO = Scored.CAPICUA, Scored.CHUCHAZO


def settled(game, pips, scores=None, house=None, **how):
    """Each side's points, and who leads next. No pips stands for having gone out."""
    rules, how = table(game, **house or {}).rules, finished(**how)
    scores = scores or (0,) * len(rules.sides(len(pips)))
    end = settle(rules, [Load(min(n, 1), n) for n in pips], scores, how)
    after = awarded(scores, end)
    hands = tuple(tiles("1|0") if n else () for n in pips)
    facts = how.leader, how.last_to_play, end.winner, end.award, end.wiped, end.items, end.seat
    return list(after), next_leader(rules, HandResult(hands, after, after, *facts))


@pytest.mark.parametrize(
    ("pips", "how", "points", "leader"),
    [
        ((0, 14, 30, 9), {}, [23, 0], 0),
        ((5, 12, 40, 13), {}, [25, 0], 0),
        ((5, 12, 40, 13), {"house": {"side_block": True}}, [0, 45], 1),
        ((8, 8, 20, 30), {"leader": 3}, [0, 0], 0),
        ((9, 4, 20, 4), {}, [0, 29], 1),
        ((5, 12, 20, 13), {"leader": 1, "house": {"side_block": True}}, [0, 0], 2),
    ],
)
def test_cuban(pips, how, points, leader):
    assert settled("cuban", pips, **how) == (points, leader)


@pytest.mark.parametrize(
    ("pips", "how", "points", "leader"),
    [
        ((9, 12, 30, 2), {}, [53, 0], 0),
        ((9, 9, 30, 2), {"leader": 3}, [0, 50], 3),
        ((9, 12, 30, 2), {"last_to_play": 2}, [0, 53], 3),
        ((9, 12, 30, 2), {"house": {"side_block": True}}, [0, 53], 3),
        ((9, 12, 5, 2), {"leader": 2, "house": {"side_block": True}}, [28, 0], 2),
        ((10, 0, 4, 6), {"flourish": CAPICUA, "house": {"bonus": 30}}, [0, 50], 1),
        ((10, 0, 4, 6), {"flourish": CAPICUA, "house": {"bonus": 0}}, [0, 20], 1),
        ((10, 0, 4, 6), {"flourish": CHUCHAZO}, [0, 20], 1),
    ],
)
def test_dominican(pips, how, points, leader):
    assert settled("dominican", pips, **how) == (points, leader)


@pytest.mark.parametrize(("lead", "points"), [("5|3", (0, 45)), ("5|5", (0, 20))])
def test_a_capicua_needs_both_ends_to_be_the_tiles_two_numbers(lead, points):
    hands = f"6|4 {lead}", "5|3", "4|0", "4|2"
    match = play(deal("dominican", *hands), lead, "5|3 left")
    assert match.points == (points,)


@pytest.mark.parametrize(
    ("lead", "score", "bonus"), [("6|6", 0, 25), ("6|4", 0, 50), ("6|4", 149, 50), ("6|4", 150, 0)]
)
def test_a_salida(lead, score, bonus):
    start = standing_at(table("dominican"), score, 0)
    match = play(deal(start, f"{lead} 1|1", "2|2", "6|3 0|0", "3|3"), lead, "pass", "6|3 left")
    assert match.scores == (score + bonus, 0)


@pytest.mark.parametrize(("score", "bonuses"), [(0, (25, 25, 50)), (150, (25, 25, 25))])
def test_a_pase_corrido_is_paid_at_each_third_pass_unless_it_would_win(score, bonuses):
    start = standing_at(table("dominican"), score, 0)
    match, seen = deal(start, "6|4 6|5 5|4 1|1", "2|2", "0|0", "3|3"), []
    for moves in (["6|4", *["pass"] * 3], ["6|5 left", "pass", "pass"], ["pass"]):
        match = play(match, *moves)
        seen.append(match.points[-1])
    assert seen == [(bonus, 0) for bonus in bonuses]


@pytest.mark.parametrize(
    ("pips", "how", "points", "leader"),
    [
        ((0, 10, 5, 15), {"hand_number": 1}, [130, 0], 0),
        ((0, 10, 5, 15), {"hand_number": 2, "flourish": CAPICUA}, [205, 0], 0),
        ((0, 10, 5, 15), {"hand_number": 5, "flourish": CHUCHAZO}, [130, 0], 0),
        ((10, 4, 10, 6), {"hand_number": 3, "flourish": CHUCHAZO}, [0, 80], 1),
        ((10, 4, 10, 6), {"hand_number": 3, "house": {"block_bonus": True}}, [0, 180], 1),
        ((5, 4, 5, 6), {"hand_number": 4, "leader": 3}, [0, 0], 3),
    ],
)
def test_puerto_rican_500(pips, how, points, leader):
    assert settled("puerto-rican-500", pips, **how) == (points, leader)


def test_bonuses_are_itemised():
    (result,) = finish("puerto-rican-500", "", "6|4", "4|1", "6|5 3|1").results
    assert result.items[3:] == ((Scored.EARLY_HAND, 100), (CHUCHAZO, 100))
    assert result.points == (230, 0)


@pytest.mark.parametrize(
    ("scores", "pips", "how", "after", "leader"),
    [
        ((5, 2, 0), (0, 9, 9), {}, [6, 2, 0], 0),
        ((5, 2, 0), (9, 0, 9), {}, [5, 3, 0], 1),
        ((5, 2, 0), (9, 9, 0), {}, [0, 0, 0], None),
        ((5, 2, 0), (9, 9, 0), {"house": {"reset": False}}, [5, 2, 1], 2),
        ((3, 1, 0, 0), (9, 9, 0, 9), {}, [3, 1, 1, 0], 2),
        ((4, 1, 0), (7, 7, 20), {}, [4, 1, 0], None),
        ((4, 1, 0), (0, 7, 20), {"after_tie": True}, [6, 1, 0], 0),
    ],
)
def test_cut_throat(scores, pips, how, after, leader):
    assert settled("cut-throat", pips, scores, **how) == (after, leader)


def test_three_play_cut_throat_without_the_double_blank():
    hand = dealt(table("cut-throat", 3)).hand
    assert len(set(sum(hand.held, ())) - set(tiles("0|0"))) == 27 and not hand.boneyard


def test_first_to_six_scores_every_win():
    assert settled("jamaican", (9, 0, 9, 9), (5, 0), house={"reset": False}) == ([5, 1], 1)
    assert settled("jamaican", (9, 0, 9, 9), (5, 0)) == ([0, 0], None)


@pytest.mark.parametrize(
    ("house", "score", "pips", "award"),
    [
        ({}, 0, 28, 30),
        ({"rounding": "down"}, 0, 28, 25),
        ({"rounding": "none"}, 0, 28, 28),
        ({"first_score": 15}, 0, 12, 0),
        ({"first_score": 15}, 0, 13, 15),
        ({"first_score": 15, "rounding": "down"}, 0, 14, 0),
        ({"first_score": 15}, 15, 4, 5),
    ],
)
def test_all_fives_rounding_and_first_score(house, score, pips, award):
    assert settled("all-fives", (0, pips), (score, 0), house=house) == ([score + award, 0], 0)


def test_a_first_score_holds_in_play_too():
    match = lay(table("all-fives", first_score=10), "5|5", "5|0 left", "5|4 right", "4|1 right")
    assert match.scores == (10, 10)
    assert lay(table("all-fives", first_score=10), "4|1").scores == (0, 0)


def test_the_reserve_is_never_drawn_or_scored():
    start = table("draw", reserve=2)
    match = play(deal(start, "0|0 1|1", "2|2", boneyard="3|3 4|0 5|0"), "0|0")
    assert match.public().boneyard == 1
    assert play(match, "draw").points == ((8, 0),)


def test_the_winner_leads_even_after_winning_nothing():
    assert settled("draw", (5, 0), house={"winner_leads": True}) == ([0, 5], 1)
    assert settled("block", (5, 5), house={"winner_leads": True}) == ([0, 0], None)
    match = play(deal(table("block", winner_leads=True), "0|0", "1|1", leader=1), "1|1")
    assert (match.scores, dealt(match).to_act, dealt(match).hand.forced_lead) == (
        (0, 0),
        (1,),
        None,
    )


def test_a_free_lead_may_be_given_to_the_partner_once():
    assert GiveLead() not in dealt(table("cuban")).moves(dealt(table("cuban")).to_act[0])
    match = deal("cuban", "9|9 1|1", "2|2", "8|7", "3|3", leader=0)
    given = match.play(0, GiveLead())
    assert (given.hand.leader, written(given.moves(2))) == (2, ["8|7"])
    with refused(Foul.LEAD_IS_KEPT):
        given.play(2, GiveLead())
    with refused(Refusal.OUT_OF_TURN):
        match.play(2, GiveLead())
    with refused(Foul.LEAD_IS_KEPT):
        deal(table("jamaican", 4, partner_lead=False), "1|1", "2|2", "4|4", "3|3").play(
            0, GiveLead()
        )


def test_a_record_shows_a_given_lead_only_by_who_led():
    def generous(game, seat, rng):
        return game.moves(seat)[-1]

    start = table("cuban", target=200)
    match, log = played_out(start, pick=generous)
    kept = record.write(start, log, "ABCD")
    assert "lead-given" in [event.kind for event in log] and "give" not in str(kept)
    assert catalogue.replay(kept).match == match
    kept["rules"]["partner_lead"] = False
    with pytest.raises(BadRecord, match=r"hand 2, move 1 .*another seat's turn"):
        catalogue.replay(kept)
