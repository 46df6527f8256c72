"""The PyPI package `dominoes` is an independent Puerto Rican engine, so it can mark ours."""

import random

import dominoes
import pytest

from dominoes_engine import Tile
from dominoes_engine.line import End, Pass, Play
from tests.engine.line.positions import table


@pytest.fixture
def seeded():
    """Their shuffle uses the global generator."""
    state = random.getstate()
    random.seed(0)
    yield
    random.setstate(state)


def ours(domino):
    return Tile.of(domino.first, domino.second)


def play_along(match, game):
    """Play their hand out at random, and make the same moves here."""
    hands = [list(map(ours, hand)) for hand in game.hands]
    if game.moves:  # they have laid the 6|6 that opens a series
        hands[game.starting_player].append(Tile(6, 6))
    match = match.fold(match.deal_these(list(map(tuple, hands)), ()))
    assert match.to_act == (game.starting_player,)
    while game.result is None:
        game.make_move(*random.choice(game.valid_moves))

    (lead, _), *moves = game.moves
    match = match.play(*match.to_act, Play(ours(lead), turned=lead.first < lead.second))
    for move in moves:
        made = Play(ours(move[0]), End.LEFT if move[1] else End.RIGHT) if move else Pass()
        match = match.play(*match.to_act, made)
    return match


def test_40_series_score_the_same_hand_by_hand(seeded):
    endings = set()
    for _ in range(40):
        series, match = dominoes.Series(), table("puerto-rican")
        while not series.is_over():
            assert match.needs_deal
            match = play_along(match, series.games[-1])
            series.next_game()
            assert list(match.scores) == series.scores
            endings.add((match.results[-1].went_out is None, match.results[-1].winner))
        assert match.winners == (series.scores.index(max(series.scores)),)
    assert endings == {(False, 0), (False, 1), (True, 0), (True, 1), (True, None)}
