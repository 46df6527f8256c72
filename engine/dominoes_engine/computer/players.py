"""The levels and the baselines, by name."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.habits import at_random, habits, heaviest, medium
from dominoes_engine.computer.search import best_move
from dominoes_engine.line import Move, SeatView
from dominoes_engine.tiles import DOUBLE_SIX

Player = Callable[[SeatView, Random], Move]

LEVELS = ("easy", "medium", "hard", "expert")

DEALS = {"hard": 16, "expert": 400}  # the most that a level imagines for one move
BIG_SET_DEALS = {"hard": 40, "expert": 260}  # each costs more, and tells less
FEWEST_DEALS = 8  # however low the effort


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Move:
    """The level's move for the seat on turn. `effort` scales how many deals it imagines."""
    if level not in DEALS:
        return PLAYERS[level](view, rng)
    if view.public.rules.tile_set.top > DOUBLE_SIX.top:
        deals = max(round(BIG_SET_DEALS[level] * effort), FEWEST_DEALS)
        return best_move(view, rng, deals, usual=medium(view, rng))
    luck = 2 if view.public.rules.fives else 1  # scoring in play takes more deals to see through
    return best_move(view, rng, max(round(DEALS[level] * luck * effort), FEWEST_DEALS))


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
