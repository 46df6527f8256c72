from dataclasses import replace

import pytest

from dominoes_engine import Tile
from dominoes_engine.line import GAMES
from dominoes_engine.line.events import HandEnded
from dominoes_engine.line.rules import Scored
from dominoes_engine.line.scoring import Load, flourish, next_leader, settle
from tests.engine.line.positions import deal, finish, finished, lay, play, standing_at, table
from tests.engine.playing import tiles

# Seats 0 and 2 hold the lightest hand, but seats 1 and 3 the fewer pips: 2 + 12 against 4 + 6.
SPLIT = "1|1", "2|2", "6|6", "3|3"


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("draw", (22, 0, 0, 0)),
        ("block", (22, 0, 0, 0)),
        ("family-draw", (22, 0, 0, 0)),
        ("family-block", (22, 0, 0, 0)),
        ("all-fives", (20, 0, 0, 0)),
        ("partners", (10, 0)),
        ("puerto-rican", (22, 0)),
        ("jamaican", (1, 0)),
    ],
)
def test_going_out(game, points):
    match = finish(game, "", *SPLIT[1:], boneyard="5|5")
    assert match.scores == points and match.points == (points,)
    assert match.public().reveal.went_out == 0 and match.needs_deal


@pytest.mark.parametrize(
    ("game", "hands", "points"),
    [
        ("draw", ("6|6", "1|1 2|1"), (0, 12 - 5)),
        ("draw", ("6|6", "1|1 2|1", "4|4"), (0, 12 + 8 - 5, 0)),
        ("block", ("6|6", "1|1 2|1", "4|4"), (0, 12 + 8 - 5, 0)),
        ("family-draw", ("6|6", "1|1 2|1"), (5, 0)),
        ("family-draw", ("6|6", "1|1 2|1", "4|4"), (0, 0, 17)),
        ("family-block", ("6|6", "1|1 2|1", "4|4"), (0, 0, 17)),
        ("all-fives", ("6|6", "1|1 2|1", "4|4"), (0, 20, 0)),
        ("partners", SPLIT, (0, 14)),
        ("puerto-rican", SPLIT, (0, 24)),
        ("jamaican", SPLIT, (1, 0)),
    ],
)
def test_a_blocked_hand(game, hands, points):
    match = finish(game, *hands)
    assert match.scores == points and match.public().reveal.went_out is None


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"dominican"}))
def test_a_best_count_shared_by_two_sides_scores_nothing(game):
    match = finish(game, "2|2", "3|1", "5|5", "6|4")
    assert not any(match.scores) and match.results[-1].winner is None


def test_a_tie_for_second_place_spoils_nothing():
    assert finish("draw", "5|5", "1|1", "6|4").scores == (0, 18, 0)


@pytest.mark.parametrize(("last", "target_met"), [("1|0", True), ("", False)])
def test_the_first_side_to_reach_the_target_wins(last, target_met):
    match = finish(finish(table("draw", target=25), "", "6|6"), "", f"6|6 {last}")
    assert match.winners == ((0,) if target_met else None)
    assert match.needs_deal != target_met


def test_passing_the_target_wins_too():
    match = finish(table("draw", target=25), "6|6 6|5 6|4", "", by=1)
    assert (match.scores, match.winners) == ((0, 33), (1,))


@pytest.mark.parametrize(
    ("moves", "count", "points"),
    [
        (["5|5"], 10, 10),
        (["4|1"], 5, 5),
        (["6|3"], 9, 0),
        (["0|0"], 0, 0),
        (["2|4", "4|4 right"], 10, 10),
        (["2|4", "4|3 right"], 5, 5),
        (["3|5", "5|5 right"], 13, 0),
        (["5|5", "5|0 right"], 10, 10),  # the spinner still counts both halves
        (["5|5", "5|1 right", "5|4 left"], 5, 5),  # and now nothing, nor do its bare ends
        (["5|5", "5|1 right", "5|4 left", "5|3 top"], 8, 0),
        (["5|5", "5|1 right", "5|4 left", "5|3 top", "5|2 bottom"], 10, 10),
        (["5|5", "5|1 right", "5|3 left", "5|4 top", "3|3 left", "4|4 top"], 15, 15),
    ],
)
def test_all_fives_counts_the_ends(moves, count, points):
    seen = lay("all-fives", *moves).public()
    assert (seen.line.count, seen.turns[-1].points) == (count, points)


def test_all_fives_scores_at_once_and_no_other_game_does():
    assert lay("all-fives", "4|1", "1|1 right", "4|3 left").scores == (10, 0)
    assert lay("family-draw", "4|1", "1|1 right", "4|3 left").scores == (0, 0)


@pytest.mark.parametrize(("held", "points"), [("6|6 6|5 3|1", 25), ("6|6 6|5 3|2", 30), ("1|1", 0)])
def test_all_fives_rounds_to_the_nearest_five(held, points):
    assert finish("all-fives", "", held).scores == (points, 0)


def test_all_fives_rounds_the_total_and_not_each_hand():
    assert finish("all-fives", "", "1|1", "2|0").scores == (5, 0, 0)


def test_all_fives_points_include_those_scored_in_play():
    match = play(deal("all-fives", "5|5 6|6", "5|0"), "5|5", "5|0 left")
    assert match.points == ((10, 10 + 10),) and match.scores == (10, 20)


@pytest.mark.parametrize("kept", ["1|1", ""], ids=["mid-hand", "going out"])
def test_all_fives_ends_the_moment_the_target_is_reached(kept):
    match = finish(table("all-fives", target=25), "", "6|6 2|1")
    match = play(deal(match, f"5|5 {kept}", "6|6 5|4"), "5|5")
    assert (match.winners, match.scores, match.to_act) == ((0,), (25, 0), ())
    assert match.points == ((15, 0), (10, 0))


def jamaican(story):
    """Hands in which seat 0 or seat 1 goes out, or (t) that are tied."""
    match = table("jamaican")
    for hand in story:
        if hand == "t":
            match = finish(match, "2|2", "3|1", "5|5", "6|6")
        else:
            held = ("" if seat == int(hand) else tile for seat, tile in enumerate(SPLIT))
            match = finish(match, *held, by=int(hand))
    return match


@pytest.mark.parametrize(
    ("story", "points", "scores"),
    [
        ("00", (1, 0), (2, 0)),
        ("0t", (0, 0), (1, 0)),
        ("t1", (0, 2), (0, 2)),
        ("0t0", (2, 0), (3, 0)),
        ("0tt0", (2, 0), (3, 0)),
        ("t00", (1, 0), (3, 0)),
        ("0001", (0, 0), (0, 0)),
        ("0t1", (0, 0), (0, 0)),
        ("011", (0, 1), (0, 1)),
    ],
)
def test_six_love(story, points, scores):
    match = jamaican(story)
    assert (match.points[-1], match.scores) == (points, scores)


def test_six_in_a_row_wins_jamaican():
    assert jamaican("0111111").winners is None
    assert jamaican("01111111").winners == (1,)


def next_lead(match):
    """Who leads next, and whether it is forced. The 6|6 goes to seat 3."""
    (event,) = match.deal_these(list(map(tiles, ("1|0", "2|0", "3|0", "6|6"))), ())
    assert event.forced_lead in (None, Tile(6, 6))
    return "forced" if event.forced_lead and event.leader == 3 else event.leader


OUT = "1|1", "2|2", "", "3|3"
TIED = "2|2", "3|1", "5|5", "6|4"


@pytest.mark.parametrize(
    ("game", "hands", "by", "leader"),
    [
        *((game, OUT, 2, "forced") for game in ("draw", "block", "family-draw", "family-block")),
        ("all-fives", OUT, 2, 2),
        ("all-fives", SPLIT, 2, "forced"),
        ("partners", OUT, 2, 3),
        ("partners", TIED, 3, 0),
        ("puerto-rican", OUT, 2, 2),
        ("puerto-rican", SPLIT, 1, 1),
        ("puerto-rican", SPLIT, 0, 1),
        ("puerto-rican", SPLIT, 2, 3),
        ("jamaican", OUT, 2, 2),
        ("jamaican", ("6|6", "2|2", "1|1", "3|3"), 1, 2),
        ("jamaican", ("6|6", "2|2", "5|5", "3|1"), 3, 1),
        ("jamaican", TIED, 1, "forced"),
    ],
)
def test_who_leads_the_next_hand(game, hands, by, leader):
    assert next_lead(finish(game, *hands, by=by)) == leader


@pytest.mark.parametrize(
    ("game", "held", "leader"),
    [
        ("partners", "1|1", 1),  # follows the leader, not the last to play
        ("puerto-rican", "6|6", 2),  # seat 2 blocked it and won
        ("puerto-rican", "1|1", 3),  # and lost
        ("puerto-rican", "3|1", 0),  # a tie
    ],
)
def test_the_last_leader_and_the_last_to_play_are_told_apart(game, held, leader):
    match = deal(game, "0|0 2|2", held, "5|0 3|3", "4|2")
    assert next_lead(play(match, "0|0", "pass", "5|0 left")) == leader


@pytest.mark.parametrize(("story", "leader"), [("01", "forced"), ("0t", "forced"), ("011", 1)])
def test_jamaican_is_forced_at_love_all_and_after_a_tie(story, leader):
    assert next_lead(jamaican(story)) == leader


@pytest.mark.parametrize(
    ("game", "hands", "after_tie", "items"),
    [
        ("draw", ["", "5|4", "3|0"], False, [("pips", 9), ("pips", 3)]),
        ("draw", ["2|1", "5|4", "6|0"], False, [("pips", 9), ("pips", 6), ("own_pips", -3)]),
        ("all-fives", ["", "6|6 5|4 4|3"], False, [("pips", 28), ("rounding", 2)]),
        ("all-fives", ["", "6|6 5|4 4|2"], False, [("pips", 27), ("rounding", -2)]),
        ("puerto-rican", ["", "1|0", "2|0", "3|0"], False, [("pips", n) for n in (1, 2, 3)]),
        ("jamaican", ["", "1|0", "2|0", "3|0"], True, [("hand", 1), ("after_tie", 1)]),
    ],
)
def test_an_award_is_itemised(game, hands, after_tie, items):
    loads = [Load.of(tiles(hand)) for hand in hands]
    end = settle(GAMES[game], loads, (0,) * len(hands), finished(after_tie=after_tie))
    assert list(end.items) == items
    assert end.award == sum(points for _, points in items)


def test_a_quick_game_ends_after_its_hands_and_the_best_score_wins():
    match = finish(table("block", hands=2), "", "2|1")
    assert match.winners is None
    assert finish(match, "3|1", "", by=1).winners == (1,)


def test_a_quick_game_goes_on_while_the_best_score_is_shared():
    level = finish(finish(table("block", hands=2), "", "2|1"), "3|0", "", by=1)
    assert level.scores == (3, 3) and level.needs_deal
    assert finish(level, "", "1|1").winners == (0,)


def test_a_quick_game_still_ends_at_the_target():
    assert finish(table("block", target=25, hands=5), "", "6|6 6|5 5|5").winners == (0,)


def settled(game, pips, scores, house=None, **how):
    loads = [Load(min(held, 1), held) for held in pips]
    return settle(GAMES[game].house(**house or {}), loads, scores, finished(**how))


def test_a_tie_and_a_wipe_award_nothing():
    assert settled("block", (6, 6), (0, 0)) == HandEnded(None, None, award=0, wiped=False)
    assert settled("jamaican", (0, 1, 2, 3), (0, 4)) == HandEnded(0, 0, award=0, wiped=True)


@pytest.mark.parametrize(
    ("rounding", "pips", "items"),
    [
        ("none", 1, [("pips", 1), ("too_few", -1)]),
        ("nearest", 9, [("pips", 9), ("rounding", 1), ("too_few", -10)]),
        ("nearest", 2, [("pips", 2), ("rounding", -2)]),
    ],
)
def test_an_award_too_small_for_a_first_score_is_taken_off_again(rounding, pips, items):
    end = settled("all-fives", (0, pips), (0, 0), {"first_score": 15, "rounding": rounding})
    assert (end.award, list(end.items)) == (0, items)


def test_a_side_that_has_scored_needs_no_least_count_in_play():
    match = standing_at(table("all-fives", first_score=15), 20, 0)
    assert lay(match, "3|2").scores == (25, 0)


@pytest.mark.parametrize(("hand", "bonus"), [(1, 100), (2, 75), (3, 50), (4, 25), (5, 0)])
def test_each_early_hand_has_its_bonus(hand, bonus):
    assert settled("puerto-rican-500", (0, 1, 2, 3), (0, 0), hand_number=hand).award == 6 + bonus


def test_a_bonus_that_the_game_does_not_pay_is_not_listed():
    end = settled("dominican", (0, 1, 2, 3), (0, 0), flourish=Scored.CHUCHAZO)
    assert [item.scored for item in end.items] == [Scored.PIPS] * 3


@pytest.mark.parametrize(
    ("tile", "ends", "called"),
    [
        ("5|3", [3, 5], Scored.CAPICUA),
        ("5|3", [5, 5], None),
        ("5|3", [5, 3, 3, 3], None),
        ("5|5", [5, 5], None),
        ("0|0", [0, 4], Scored.CHUCHAZO),
    ],
)
def test_what_a_last_tile_is_called(tile, ends, called):
    assert flourish(Tile.parse(tile), ends) is called


@pytest.mark.parametrize(("kept", "leader"), [("2|1", 2), ("", 0)], ids=["blocked", "went out"])
def test_a_hand_that_was_stored_without_its_items_or_seat_still_has_them(kept, leader):
    """Release 1.0.0 stored neither."""
    match = deal("jamaican", f"0|0 {kept}", "6|6", "1|1", "5|5")
    played, ended = match.decide(0, match.parse("play 0|0"))
    (result,) = match.fold([played, replace(ended, items=(), seat=None)]).results
    assert list(result.items) == [("hand", 1)]
    assert next_leader(match.rules, result) == leader
