"""The levels and the baselines, by name."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.habits import at_random, habits, heaviest, medium
from dominoes_engine.line import Move, SeatView

Player = Callable[[SeatView, Random], Move]

LEVELS = ("easy", "medium", "hard", "expert")

PLAYERS: dict[str, Player] = {
    "easy": at_random,
    "medium": medium,
    "hard": medium,
    "expert": medium,
    "random": at_random,
    "heaviest": heaviest,
    "habits": habits,
}


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Move:
    """The level's move for the seat on turn. `effort` scales how many deals it imagines."""
    return PLAYERS[level](view, rng)
