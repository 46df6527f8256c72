"""The levels and the baselines of the line games, by name."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.habits import at_random, habits, heaviest, medium
from dominoes_engine.computer.search import best_move, scaled
from dominoes_engine.line import Move, SeatView
from dominoes_engine.tiles import DOUBLE_SIX

Player = Callable[[SeatView, Random], Move]

LEVELS = ("easy", "medium", "hard", "expert")

# The most deals that a level imagines at once. In a larger set each costs more, and tells less.
DEALS = {"hard": 16, "expert": 400}
BIG_SET_DEALS = {"hard": 40, "expert": 260}


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Move:
    """Return the level's move for the seat on turn. `effort` scales how many deals it imagines."""
    rules = view.public.rules
    if level not in DEALS:
        return PLAYERS[level](view, rng)
    if rules.tile_set.top > DOUBLE_SIX.top:
        return best_move(view, rng, scaled(BIG_SET_DEALS[level], effort), usual=medium(view, rng))
    deals = DEALS[level]
    if rules.fives:
        deals *= 2  # scoring in play adds luck, which takes more deals to see through
    return best_move(view, rng, scaled(deals, effort))


def hard(view: SeatView, rng: Random) -> Move:
    return choose(view, "hard", rng)


def expert(view: SeatView, rng: Random) -> Move:
    return choose(view, "expert", rng)


PLAYERS: dict[str, Player] = {
    "easy": at_random,
    "medium": medium,
    "hard": hard,
    "expert": expert,
    "random": at_random,
    "heaviest": heaviest,
    "habits": habits,
}
