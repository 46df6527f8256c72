"""The one story of line and hub games: every turn since the reader's last tap, in order."""

import re
from dataclasses import replace
from random import Random

import pytest

from dominoes_bot.games import KINDS
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, reading
from dominoes_engine.moves import Play
from tests.engine.hub import positions as hub
from tests.engine.line import positions as line
from tests.engine.playing import dealt


def news(match, reader=None, **around):
    info = replace(TableInfo.example(match.players), **around)
    own = None if reader is None else match.view(reader)
    return KINDS[match.game].view.news(match.public(), info, own)


def test_five_trains_are_told_turn_by_turn_with_the_passes_in_their_places():
    hands = "12|1 1|2", "12|2 9|9", "8|8 7|7", "12|4 9|8", "12|5 9|7"
    match = hub.deal("mexican-train", *hands, boneyard="0|0 3|3")
    match = hub.play(match, "0 12|1 train0, 1 12|2 train1, 2 draw, 2 pass")
    match = hub.play(match, "3 12|4 train3, 4 12|5 train4")
    since_ana = "Ben played 12|2. Carla drew 1, then passed. Dev played 12|4. Eva played 12|5."
    assert news(match, reader=0) == news(match) == since_ana
    assert news(match, reader=2) == (
        "Ana played 12|1. Ben played 12|2. You drew 0|0. You had to pass."
        " Dev played 12|4. Eva played 12|5."
    )


def test_a_seat_that_is_stuck_for_rounds_is_told_them_all():
    match = line.deal("block", "6|6 1|1", "6|5 5|4 4|3 2|2")
    match = line.play(match, "6|6", "6|5 left", "pass", "5|4 left", "pass")
    assert news(match, 0) == "Ben played 6|5. You had to pass. Ben played 5|4. You had to pass."


def test_a_turn_of_two_tiles_that_ran_out_of_time_is_plural():
    match = hub.deal("mexican-train", "12|3 3|3 6|3 9|9", "12|1 2|1 8|8")
    match = hub.play(match, "0 12|3 train0, 1 12|1 train1, 0 3|3 train0, 0 6|3 train0")
    late = frozenset({1, 2})
    assert news(match, 1, late=late) == (
        "⏱ Ana ran out of time, so 3|3 and 6|3 were played for them."
    )
    assert news(match, 0, late=late) == (
        "Ben played 12|1. ⏱ Your time ran out, so 3|3 and 6|3 were played for you."
    )
    with reading(Reader("es")):
        assert "se jugaron 3|3 y 6|3" in news(match, 1, late=late)


def test_a_match_that_was_given_up_demands_nothing():
    match = hub.deal("chicken-foot", "9|1 2|2", "9|2 3|3", boneyard="4|4")
    assert news(match) == "The 9|9 needs 4 more toes."
    assert news(match, over=True) == ""


def test_a_very_long_wait_keeps_its_latest_turns():
    stuck = [f"{n}|{n}" for n in range(8)]
    boneyard = " ".join(f"{high}|{low}" for high in range(1, 12) for low in range(high))
    match = hub.deal("mexican-train", *stuck, boneyard=boneyard)
    match = hub.play(match, ", ".join(f"{n % 8} draw, {n % 8} pass" for n in range(64)))
    told = news(match, 0)
    assert told.startswith("… ") and told.endswith("Hugo drew 1, then passed.")
    assert 1300 < len(told) <= 1400


@pytest.mark.parametrize(
    ("game", "players"),
    [("draw", 2), ("block", 3), ("dominican", 4), ("mexican-train", 5), ("chicken-foot", 8)],
)
def test_whoever_must_choose_has_been_told_every_tile_played_since_they_last_did(game, players):
    rng = Random(players)
    match = dealt(KINDS[game].start(KINDS[game].standard, players), seed=players)
    last_tap = [0] * players
    while match.to_act:
        if match.forced:
            match = match.play(*match.forced)
            continue
        (seat,) = match.to_act
        turns = match.public().turns
        played = [
            str(turn.move.tile)
            for turn in turns[last_tap[seat] :]
            if isinstance(turn.move, Play) and turn.seat != seat
        ]
        story = news(match, seat).partition("\n")[0] if turns else ""
        told = [tile for tile in re.findall(r"\d+\|\d+", story) if tile in played]
        assert told == played
        last_tap[seat] = len(turns)
        match = match.play(seat, rng.choice(match.moves(seat)))


def test_the_board_keeps_a_play_that_only_passes_have_followed():
    match = line.deal("block", "6|6 6|4 4|3 2|2", "6|5 1|1")
    match = line.play(match, "6|6", "6|5 left", "6|4 right", "pass")
    assert news(match) == "Ana played 6|4. Ben passed."


def test_a_tile_that_fitted_both_ends_is_told_with_its_end():
    match = line.deal("block", "5|5 5|2 3|1", "5|3 3|2 0|0")
    match = line.play(match, "5|5", "5|3 left", "5|2 right", "3|2 right")
    assert news(match, 0) == "Ben played 3|2 on the 2."


def test_a_turn_that_ran_out_of_time_keeps_its_draws():
    match = line.deal("draw", "6|6 6|1", "1|1", boneyard="2|2 6|3 4|4")
    match = line.play(match, "6|6", "draw", "draw", "6|3 left")
    told = news(match, 0, late=frozenset({1, 2, 3}))
    assert told == "⏱ Ben ran out of time. Ben drew 2, then played 6|3."


@pytest.mark.parametrize(
    ("score", "said"),
    [
        (149, "**A pass on the first tile, a salida: +50.**"),
        (150, "The bonus for that pass is not paid, since it would reach the target."),
    ],
)
def test_a_salida_is_told_whether_or_not_it_is_paid(score, said):
    match = line.standing_at(line.table("dominican"), score, 0)
    match = line.deal(match, "6|4 3|3", "1|1 2|2", "6|5 0|0", "5|5 4|1")
    match = line.play(match, "6|4", "pass", "6|5 left", "5|5 left")
    assert f"Carla played 6|5. {said}" in news(match)
    assert f"You played 6|5. {said}" in news(match, 2)


def test_a_pase_corrido_that_would_reach_the_target_is_told():
    match = line.standing_at(line.table("dominican"), 175, 0)
    match = line.deal(match, "6|6 6|3", "1|1", "2|2", "3|3")
    match = line.play(match, "6|6", "pass", "pass", "pass")
    assert "Dev passed. The bonus for three passes is not paid" in news(match)


def test_a_five_that_is_too_small_to_open_is_told():
    match = line.lay(line.table("all-fives", first_score=10), "4|1")
    assert news(match) == "Ana started with 4|1. The ends make 5, but it takes 10 to open."
