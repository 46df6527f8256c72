from random import Random

import pytest

from dominoes_engine import BadRules
from dominoes_engine.pastimes.war import Dealt, Move, War, choose
from tests.engine.playing import dealt, tiles


def war(*rows, **options):
    return War(len(rows), **options).apply(Dealt(tuple(map(tiles, rows)), ()))


@pytest.mark.parametrize(
    ("turned", "lead_numbers", "taker"),
    [
        ("3|5 3|1 2|4 4|5", (5, 3), 3),
        ("3|5 3|1 2|4 4|6", (5, 3), 1),
        ("3|5 6|1 2|4 4|6", (5, 3), 0),
        ("4|4 4|1 2|4 1|1", (4,), 2),
    ],
)
def test_the_last_tile_to_show_a_lead_number_takes_the_trick(turned, lead_numbers, taker):
    trick = war(*turned.split()).play(0, Move.ONE).public().last
    assert (trick.tiles, trick.lead_numbers, trick.taker) == (tiles(turned), lead_numbers, taker)


def test_tiles_come_from_the_right_and_go_to_the_left_so_the_lead_comes_up_first():
    game = war("0|0 3|5", "1|1 3|1", "2|2 2|4").play(0, Move.ONE)
    assert game.rows == (tiles("0|0"), tiles("2|4 3|1 3|5 1|1"), tiles("2|2"))


def test_seat_0_leads_first_and_then_the_taker_whoever_asks():
    game = war("0|0 3|5", "1|1 3|1", "2|2 2|4").play(2, Move.ONE)
    assert game.last.seats == (0, 1, 2)
    assert game.play(0, Move.ONE).last.seats == (1, 2, 0)


def test_a_player_is_out_only_once_the_trick_is_settled_and_may_still_turn_for_the_rest():
    game = war("0|0 3|5", "3|1", "2|4").play(0, Move.ONE)
    assert game.public().row_sizes == (1, 3, 0)
    game = game.play(2, Move.TEN)
    assert (game.last.seats, game.tricks, game.winners) == ((1, 0), 2, (1,))


@pytest.mark.parametrize(
    ("players", "sets", "size", "aside"), [(2, 1, 14, 0), (8, 1, 3, 4), (5, 3, 16, 4)]
)
def test_the_deal_is_even(players, sets, size, aside):
    seen = dealt(War(players, sets)).public()
    assert (seen.row_sizes, seen.aside) == ((size,) * players, aside)


def test_ten_tricks_or_all_at_once_come_to_the_same_as_one_at_a_time():
    start = game = dealt(War(3, sets=2))
    while game.winners is None:
        game = game.play(0, Move.ONE)
        if game.tricks == 10:
            assert start.play(0, Move.TEN) == game
    assert game.tricks > 10 and max(game.scores) == 54
    assert start.play(0, choose(start.view(0), "easy", Random(0))) == game


def test_a_short_game_stops_after_30_tricks_and_most_tiles_wins():
    game = dealt(War(sets=3, short=True)).play(0, Move.ONE)
    for _ in range(3):
        game = game.play(0, Move.TEN)
    assert game.tricks == 30 and 0 < min(game.scores) < game.scores[game.winners[0]]


@pytest.mark.parametrize(("short", "tricks"), [(True, 30), (False, 5000)])
def test_a_war_that_goes_round_for_ever_is_stopped_and_equal_counts_share_it(short, tricks):
    game = war("6|1 6|2", "6|3 6|4", short=short).play(0, Move.PLAY_OUT)
    assert (game.tricks, game.scores, game.winners) == (tricks, (2, 2), (0, 1))


@pytest.mark.parametrize(
    "options", [{"players": 1}, {"players": 9}, {"sets": 0}, {"sets": 4}, {"short": "yes"}]
)
def test_bad_options(options):
    with pytest.raises(BadRules, match=next(iter(options))):
        War(**options)
