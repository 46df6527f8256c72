"""The levels and the baselines, by name."""

from collections.abc import Callable
from functools import partial
from random import Random

from dominoes_engine.computer.hub.habits import at_random, heaviest, medium, planner
from dominoes_engine.computer.hub.search import best_move
from dominoes_engine.computer.players import FEWEST_DEALS
from dominoes_engine.hub import Move, SeatView, Trains

Player = Callable[[SeatView, Random], Move]

FOOT_DEALS = {"hard": 8, "expert": 300}  # the most that a level imagines for one move
TRAIN_DEALS = 180  # for the expert; far fewer would be worse than its plan alone
ENDGAME = 7  # tiles in the smallest hand; before that, luck drowns what a search could find
HARD_REACH = 3  # tiles of its chain


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Move:
    """The level's move for the seat on turn. `effort` scales how many deals it imagines."""
    if level not in FOOT_DEALS:
        return PLAYERS[level](view, rng)
    if not isinstance(view.public.layout, Trains):
        return best_move(view, rng, max(round(FOOT_DEALS[level] * effort), FEWEST_DEALS))
    if level == "hard":
        return planner(view, rng, HARD_REACH)
    if effort < 1 / 3 or min(view.public.tile_counts) > ENDGAME:
        return planner(view, rng)
    return best_move(view, rng, round(TRAIN_DEALS * effort))


def _at(level: str, view: SeatView, rng: Random) -> Move:
    return choose(view, level, rng)


PLAYERS: dict[str, Player] = {
    "easy": at_random,
    "medium": medium,
    "hard": partial(_at, "hard"),
    "expert": partial(_at, "expert"),
    "random": at_random,
    "heaviest": heaviest,
}
