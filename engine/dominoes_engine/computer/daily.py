"""Finds a deal of Draw in which skill matters, to be the daily hand."""

from collections.abc import Iterable
from random import Random
from statistics import fmean
from typing import NamedTuple

from dominoes_engine.computer.players import choose
from dominoes_engine.line import GAMES, OneHand, PublicView

OPPONENT = "medium"  # it uses no chance, so it answers the same play in the same way
FEWEST_CHOICES = 4  # that the expert must have had
EDGE = 10  # points by which the expert must beat both careless ways to play
RANDOM_TRIES = 24


class Outcome(NamedTuple):
    """How a hand went for the first seat."""

    margin: int
    choices: int  # the turns on which it had more than one move


def margin(public: PublicView) -> int:
    """Return the first side's points less the other's."""
    own, other = public.scores
    return own - other


def find_skilful_deal(seeds: Iterable[str], effort: float = 1.0) -> tuple[str, int]:
    """Return the first seed whose deal the expert wins and careless play loses.

    The expert's margin comes with it. Raises `LookupError` if there is no such seed.
    """
    for seed in seeds:
        start = OneHand(GAMES["draw"])
        dealt = start.fold(start.deal(Random(seed)))
        rng = Random(0)
        heaviest_first = play_out(dealt, "heaviest", rng).margin
        if heaviest_first > 0:
            continue
        at_random = [play_out(dealt, "random", rng).margin for _ in range(RANDOM_TRIES)]
        random_wins = sum(1 for points in at_random if points > 0)
        if not RANDOM_TRIES / 6 <= random_wins <= RANDOM_TRIES / 2:
            continue
        expert = play_out(dealt, "expert", rng, effort)
        to_beat = max(1, heaviest_first + EDGE, fmean(at_random) + EDGE)
        if expert.choices >= FEWEST_CHOICES and expert.margin >= to_beat:
            return seed, expert.margin
    raise LookupError("none of those deals will do")


def play_out(match: OneHand, player: str, rng: Random, effort: float = 1.0) -> Outcome:
    """Play the hand with that player in the first seat, against the daily's opponent."""
    choices = 0
    while match.to_act:
        view = match.view(match.to_act[0])
        if view.seat == 0 and len(view.moves) > 1:
            choices += 1
        move = choose(view, player if view.seat == 0 else OPPONENT, rng, effort)
        match = match.play(view.seat, move)
    return Outcome(margin(match.public()), choices)
