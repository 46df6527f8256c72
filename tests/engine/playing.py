"""Ways to write tiles and to play any game, shared by the engine's tests."""

from contextlib import contextmanager
from random import Random

import pytest

from dominoes_engine import IllegalMove, Tile
from dominoes_engine.tiles import DOUBLE_TWELVE

LONGEST_GAME = 20_000


def tiles(written):
    return tuple(Tile.parse(each, DOUBLE_TWELVE) for each in written.split())


def dealt(game, seed=0):
    return game.fold(game.deal(Random(seed)))


def at_random(game, seat, rng):
    return rng.choice(game.moves(seat))


def steps(game, rng, pick=at_random):
    """Play to the end, yielding the events of each deal or move and the game after them."""
    for _ in range(LONGEST_GAME):
        if game.winners is not None:
            return
        if game.needs_deal:
            events = game.deal(rng)
        else:
            seat = rng.choice(game.to_act)
            events = game.decide(seat, pick(game, seat, rng))
        game = game.fold(events)
        yield events, game
    pytest.fail("the game did not end")


def played_out(game, seed=0, pick=at_random):
    """The finished game and its log."""
    played = list(steps(game, Random(seed), pick))
    return played[-1][1], [event for events, _ in played for event in events]


@contextmanager
def refused(reason):
    with pytest.raises(IllegalMove) as refusal:
        yield
    assert refusal.value.reason is reason
