from itertools import product
from random import Random

import pytest

from dominoes_engine import SET, BadRules
from dominoes_engine.pastimes.concentration import (
    Concentration,
    Dealt,
    Foul,
    Pick,
    choose,
    is_pair,
)
from tests.engine.playing import dealt, played_out, refused, tiles


def grid(written="5|3 4|4 3|1 2|2 1|1 2|0", players=1, pairing="equal"):
    return Concentration(players, pairing).apply(Dealt(tiles(written), ()))


def pick(game, *indexes):
    for index in indexes:
        game = game.play(game.turn, Pick(index))
    return game


def showing(game):
    return [index for index, cell in enumerate(game.public().cells) if cell.tile]


@pytest.mark.parametrize(("pairing", "partner", "other"), [("equal", 1, 2), ("twelves", 2, 1)])
def test_what_pairs(pairing, partner, other):
    assert pick(grid(pairing=pairing), 0, partner).scores == (1,)
    assert pick(grid(pairing=pairing), 0, other).scores == (0,)


def test_a_mismatch_stays_up_until_the_next_pick_which_may_be_one_of_the_two():
    game = pick(grid(), 0, 2)
    assert showing(game) == [0, 2]
    assert showing(pick(game, 4)) == [4]
    assert showing(pick(game, 2)) == [2]


def test_a_tile_cannot_pair_with_itself_or_be_taken_twice():
    with refused(Foul.ALREADY_UP):
        pick(grid(), 0, 0)
    with refused(Foul.NO_TILE):
        pick(grid(), 0, 1, 0)


def test_alone_the_score_is_the_turns_taken():
    game = pick(grid(), 0, 2, 0, 1, 2, 3, 4, 5)
    assert (game.winners, game.public().turns) == ((0,), 4)


def test_a_pair_earns_another_turn_and_most_pairs_wins():
    game = pick(grid(players=3), 0, 1)
    assert game.to_act == (0,)
    game = pick(game, 2, 4)
    assert game.to_act == (1,)
    game = pick(game, 2, 3, 4, 5)
    assert (game.scores, game.winners) == ((1, 2, 0), (1,))
    assert [cell.taken_by for cell in game.public().cells] == [0, 0, 1, 1, 1, 1]


def test_equal_pairs_share_the_win():
    game = grid("5|3 4|4 3|1 2|2 1|1 2|0 6|0 5|1", players=2)
    assert pick(game, 0, 1, 2, 3, 4, 6, 4, 5, 6, 7).winners == (0, 1)


def test_equal_sets_aside_one_tile_of_each_odd_total_at_random():
    asides = [dealt(Concentration(), seed).aside for seed in range(30)]
    assert {tuple(tile.pips for tile in aside) for aside in asides} == {(0, 1, 4, 5, 7, 8, 11, 12)}
    assert set().union(*asides) == {t for t in SET if t.pips in (0, 1, 4, 5, 7, 8, 11, 12)}


def clear(game):
    """Take any pair there is, without planning."""
    while game.to_act:
        first, *rest = (move.index for move in game.moves(0))
        partner = next(i for i in rest if is_pair(game.pairing, game.grid[first], game.grid[i]))
        game = pick(game, first, partner)
    return game


def test_every_equal_grid_can_be_cleared():
    totals = [[tile for tile in SET if tile.pips == total] for total in range(13)]
    for aside in product(*(same for same in totals if len(same) % 2)):
        game = Concentration().apply(Dealt(tuple(t for t in SET if t not in aside), aside))
        assert clear(game).scores == (10,)


@pytest.mark.parametrize(("pairing", "pairs"), [("equal", 10), ("twelves", 14)])
def test_the_grids_dealt_can_be_cleared(pairing, pairs):
    for seed in range(20):
        game = clear(dealt(Concentration(pairing=pairing), seed))
        assert (game.scores, game.turns, game.winners) == ((pairs,), pairs, (0,))


def test_a_computer_takes_a_pair_only_while_it_remembers_it():
    game = pick(grid("5|3 4|4 3|1 2|2 1|1 2|0 6|0 5|1"), 0, 2, 4, 6, 1)

    def picks(level):
        return {choose(game.view(0), level, Random(seed)).index for seed in range(40)}

    assert picks("expert") == picks("medium") == {0}
    assert picks("easy") == {0, 2, 3, 5, 7}


def test_each_level_clears_the_grid_in_fewer_turns_than_the_last():
    def turns(level):
        def computer(game, seat, rng):
            return choose(game.view(seat), level, rng)

        start = Concentration(pairing="twelves")
        return sum(played_out(start, seed, computer)[0].turns for seed in range(20))

    assert turns("easy") > turns("medium") > turns("hard") > turns("expert")


@pytest.mark.parametrize("options", [{"players": 0}, {"players": 5}, {"pairing": "tens"}])
def test_bad_options(options):
    with pytest.raises(BadRules, match=next(iter(options))):
        Concentration(**options)
