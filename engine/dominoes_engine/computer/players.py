"""The levels and the baselines of the line games, by name."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import cast

from dominoes_engine.computer.conventions import Conventions
from dominoes_engine.computer.habits import at_random, habits, heaviest, medium
from dominoes_engine.computer.search import Search
from dominoes_engine.computer.stakes import chance
from dominoes_engine.computer.verdict import Trial, Verdict, scaled, seed_of
from dominoes_engine.line import Move, SeatView
from dominoes_engine.line.moves import Play
from dominoes_engine.tiles import DOUBLE_SIX

Player = Callable[[SeatView, Random], Move]

LEVELS = ("easy", "medium", "hard", "expert")

# The deals that a level imagines at first, and then while the choice is close. In a larger set
# each costs more, and tells less.
ROUNDS = {"hard": (16,), "expert": (80, 140, 240)}
BIG_SET_ROUNDS = {"hard": (40,), "expert": (100, 170)}


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Move:
    """Return the level's move for the seat on turn. `effort` scales how many deals it imagines.

    The expert is the coach's own judge, so it takes no chance from `rng`.
    """
    if level not in ROUNDS:
        return PLAYERS[level](view, rng)
    if len(view.plays) < 2:
        return view.moves[0]
    seed = seed_of(view) if level == "expert" else str(rng.random())
    return judge(view, level, seed, effort).best


def judge(view: SeatView, level: str, seed: str, effort: float) -> Verdict[Play]:
    rules = view.public.rules
    is_big_set = rules.tile_set.top > DOUBLE_SIX.top
    if rules.fives:
        effort *= 2  # scoring in play adds luck, which takes more deals to see through
    rounds = [scaled(deals, effort) for deals in (BIG_SET_ROUNDS if is_big_set else ROUNDS)[level]]
    favoured = Conventions(view).most_helpful(view.plays) if rules.partners else []
    if is_big_set:
        favoured = [cast(Play, medium(view, Random(0)))]
    stakes = partial(chance, hands_done=view.public.hand_number)

    def imagine(deals: int, rng: Random) -> Trial[Play]:
        return Search(view, rng, stakes).trial(deals)

    return Verdict(seed, imagine, rounds, view.plays, favoured)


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
