"""Finding a hand in which skill matters."""

from collections.abc import Iterable
from random import Random
from statistics import fmean

from dominoes_engine.computer.players import choose
from dominoes_engine.line import GAMES
from dominoes_engine.line.one_hand import OneHand, margin

OPPONENT = "medium"  # which uses no chance, so it answers the same play in the same way
CHOICES = 4  # the fewest that the expert must have had
EDGE = 10  # points by which it must beat both careless ways to play
TRIES = 24  # at random


def telling(seeds: Iterable[str], effort: float = 1.0) -> tuple[str, int]:
    """The first seed whose deal the expert wins and careless play loses, and by how much."""
    for seed in seeds:
        start = OneHand(GAMES["draw"])
        dealt, rng = start.fold(start.deal(Random(seed))), Random(0)
        if (greedy := play_out(dealt, "heaviest", rng)[0]) > 0:
            continue
        careless = [play_out(dealt, "random", rng)[0] for _ in range(TRIES)]
        if not TRIES / 6 <= sum(each > 0 for each in careless) <= TRIES / 2:
            continue
        par, choices = play_out(dealt, "expert", rng, effort)
        if choices >= CHOICES and par >= max(1, greedy + EDGE, fmean(careless) + EDGE):
            return seed, par
    raise LookupError("none of those deals will do")


def play_out(match: OneHand, player: str, rng: Random, effort: float = 1.0) -> tuple[int, int]:
    """The first seat's margin, and how many choices it had."""
    choices = 0
    while match.to_act:
        view = match.view(match.to_act[0])
        choices += not view.seat and len(view.moves) > 1
        move = choose(view, OPPONENT if view.seat else player, rng, effort)
        match = match.play(view.seat, move)
    return margin(match.public()), choices
