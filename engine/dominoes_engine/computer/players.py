"""The levels and the baselines of the line games, by name."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

from dominoes_engine.computer.conventions import Conventions
from dominoes_engine.computer.habits import at_random, habits, heaviest, medium
from dominoes_engine.computer.search import Search
from dominoes_engine.computer.stakes import chance
from dominoes_engine.computer.verdict import Verdict, scaled, seed_of
from dominoes_engine.line import Move, Rules, SeatView
from dominoes_engine.line.moves import Play

Player = Callable[[SeatView, Random], Move]

LEVELS = ("easy", "medium", "hard", "expert")

# The deals that a level imagines at first, and then while the choice is close. In a larger set
# each costs more, and tells less.
ROUNDS = {"hard": (16,), "expert": (80, 140, 240)}
PARTNERS_ROUNDS = {"hard": (16,), "expert": (54, 96, 160)}
BIG_SET_ROUNDS = {"hard": (40,), "expert": (80, 140)}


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
    if rules.fives:
        effort *= 2  # scoring in play adds luck, which takes more deals to see through
    rounds = [scaled(deals, effort) for deals in _rounds(rules)[level]]
    search = Search(view, partial(chance, hands_done=view.public.hand_number))
    favoured = Conventions(view).most_helpful(view.plays) if rules.partners else []
    if rules.has_big_set:  # where luck drowns all but a clear gain
        favoured = [search.by_rule_of_thumb(favoured or view.plays)]
    return Verdict(seed, search.trial, rounds, view.plays, favoured)


def _rounds(rules: Rules) -> Mapping[str, Sequence[int]]:
    if rules.has_big_set:
        return BIG_SET_ROUNDS
    return PARTNERS_ROUNDS if rules.partners else ROUNDS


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
