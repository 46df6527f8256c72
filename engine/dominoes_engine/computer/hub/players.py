"""The levels and the baselines of the hub games, by name."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.hub.habits import at_random, heaviest, medium, planner
from dominoes_engine.computer.hub.search import best_move
from dominoes_engine.computer.verdict import scaled
from dominoes_engine.hub import Move, SeatView

Player = Callable[[SeatView, Random], Move]

FOOT_DEALS = {"hard": 8, "expert": 300}  # the most that a level imagines for one move
# In Mexican Train, `hard` plans a few tiles of its chain, and only `expert` searches.
HARD_REACH = 3
TRAIN_DEALS = 180
LEAST_EFFORT = 1 / 3  # a search of fewer deals than that would do worse than the plan alone
ENDGAME = 7  # until some hand is down to this many tiles, luck drowns what a search could find


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Move:
    """Return the level's move for the seat on turn. `effort` scales how many deals it imagines."""
    if level not in FOOT_DEALS:
        return PLAYERS[level](view, rng)
    if not view.public.rules.trains:
        return best_move(view, rng, scaled(FOOT_DEALS[level], effort))
    if level == "hard":
        return planner(view, rng, HARD_REACH)
    if effort < LEAST_EFFORT or min(view.public.tile_counts) > ENDGAME:
        return planner(view, rng)
    return best_move(view, rng, scaled(TRAIN_DEALS, effort))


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
}
