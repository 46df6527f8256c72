from functools import cache
from random import Random

import pytest

from dominoes_engine import SET, BadRules
from dominoes_engine.pastimes.castle_rock import Action, CastleRock, Foul, Remove, hint, solve
from dominoes_engine.pastimes.castle_rock.game import Dealt
from tests.engine.playing import dealt, refused, tiles


def rock(row, stock=""):
    return CastleRock().apply(Dealt(tiles(row), tiles(stock)))


def play(game, *moves):
    for move in moves:
        game = game.play(0, move)
    return game


def test_a_tile_goes_when_its_neighbours_share_a_number():
    game = rock("3|3 1|1 3|5")
    assert game.public().removals == (Remove(1, 1),)
    assert play(game, Remove(1, 1)).row == tiles("3|3 3|5")


def test_all_three_may_go_when_one_number_is_common_to_them():
    game = rock("3|3 1|3 3|5")
    assert play(game, Remove(1, 1)).row == tiles("3|3 3|5")
    won = play(game, Remove(1, 3))
    assert (won.row, won.winners, won.scores, won.assisted) == ((), (0,), (28,), False)


def test_three_that_match_only_in_pairs_do_not_go_together():
    with refused(Foul.NO_MATCH):
        play(rock("1|2 2|3 3|1"), Remove(1, 3))


def test_the_row_closes_up_and_opens_further_removals():
    game = rock("1|2 6|6 6|1 4|4 2|6")
    assert Remove(2, 3) not in game.moves(0)
    assert Remove(2, 3) in play(game, Remove(3, 1)).moves(0)


@pytest.mark.parametrize(("count", "row"), [(1, "3|3 3|5 0|0"), (3, "0|0 1|1 2|2")])
def test_a_row_of_fewer_than_three_is_refilled(count, row):
    assert play(rock("3|3 1|3 3|5", "0|0 1|1 2|2 4|4"), Remove(1, count)).row == tiles(row)


def test_the_game_is_lost_when_the_stock_is_empty_and_nothing_can_go():
    game = rock("0|0 1|1 2|2", "3|3")
    assert game.winners is None
    lost = play(game, Action.ADD)
    assert (lost.row, lost.winners, hint(lost)) == (tiles("0|0 1|1 2|2 3|3"), (), None)


def test_undo_takes_back_a_move_with_its_refill_and_marks_the_result():
    start = rock("3|3 1|3 3|5", "0|0 1|1 2|2 4|4")
    game = play(start, Action.ADD, Remove(1, 3), Action.UNDO, Action.UNDO)
    assert (game.row, game.stock, game.undos, game.assisted) == (start.row, start.stock, 2, True)
    with refused(Foul.NOTHING_TO_UNDO):
        play(game, Action.UNDO)


def test_a_hint_shows_until_the_next_move_and_marks_the_result():
    game = play(rock("3|3 1|1 3|5", "3|4"), Action.HINT)
    assert game.public().hint == Remove(1, 1) and game.assisted
    with refused(Foul.ALREADY_HINTED):
        play(game, Action.HINT)
    after = play(game, Action.ADD)
    assert (after.public().hinted, after.public().hint, after.assisted) == (False, None, True)


def test_the_hint_is_to_undo_once_the_win_has_slipped_away():
    game = play(rock("3|3 1|3 3|5", "4|4 4|1 4|2"), Remove(1, 1))
    assert play(game, Action.HINT).public().hint is Action.UNDO


def test_a_deal_that_could_never_be_won_has_no_hint():
    seen = play(rock("0|0 1|1 2|2", "3|3 4|4"), Action.ADD, Action.HINT).public()
    assert (seen.hinted, seen.hint) == (True, None)


@pytest.mark.parametrize("seed", range(10))
def test_following_the_hints_wins(seed):
    game = dealt(CastleRock(), seed)
    for _ in range(2 * len(SET)):
        game = play(game, hint(game)) if game.to_act else game
    assert game.winners == (0,)


def test_every_deal_called_winnable_is_won_by_the_solvers_line():
    for seed in range(200):
        game = dealt(CastleRock(), seed)
        for removal in solve(game.row + game.stock):
            while removal.index + 1 >= len(game.row):
                game = play(game, Action.ADD)
            game = play(game, removal)
        assert game.winners == (0,)


def test_a_random_deal_may_be_hopeless():
    games = [dealt(CastleRock(winnable=False), seed) for seed in range(20)]
    assert {hint(game) is None for game in games} == {True, False}


@cache
def can_win(row, stock):
    """By trying everything, adding tiles and removing them in every order."""
    if stock and can_win(row + stock[:1], stock[1:]):
        return True
    for at in range(1, len(row) - 1):
        shared = set(row[at - 1]) & set(row[at + 1])
        if shared and can_win(row[:at] + row[at + 1 :], stock):
            return True
        if shared & set(row[at]) and can_win(row[: at - 1] + row[at + 2 :], stock):
            return True
    return not row and not stock


def test_the_solver_agrees_with_brute_force():
    rng, verdicts = Random(0), []
    for _ in range(600):
        run = tuple(rng.sample(SET[: rng.choice([15, 21, 28])], rng.randint(0, 12)))
        verdicts.append(can_win((), run))
        assert (solve(run) is not None) == verdicts[-1], run
    assert min(verdicts.count(True), verdicts.count(False)) > 100


def test_a_daily_deal_repeats_from_its_seed():
    assert dealt(CastleRock(), "2027-01-01").row == tiles("2|1 3|2 5|1")


@pytest.mark.parametrize("options", [{"players": 2}, {"winnable": None}])
def test_bad_options(options):
    with pytest.raises(BadRules, match=next(iter(options))):
        CastleRock(**options)
