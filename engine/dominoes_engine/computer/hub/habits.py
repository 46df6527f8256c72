"""The players that imagine no hidden tile."""

from collections.abc import Callable
from functools import partial
from random import Random

from dominoes_engine.computer.board import ANY_BIT, mask
from dominoes_engine.computer.hub.chains import FAR, HASTE, SUIT, TILE_WORTH, best_chain
from dominoes_engine.hub import Move, Play, SeatView, Trains, train_of

UNMARKING = 30  # in pips
SECOND_CHAIN = 0.1  # of its worth, since anyone may spoil it


def at_random(view: SeatView, rng: Random) -> Move:
    return rng.choice(view.moves)


def heaviest(view: SeatView, rng: Random) -> Move:
    """A yardstick, so it never changes. The double blank weighs what it costs."""
    return _best(view, lambda play: view.public.rules.cost(play.tile))


def medium(view: SeatView, rng: Random) -> Move:
    return _best(view, partial(habit_score, view))


def planner(view: SeatView, rng: Random, reach: int = FAR) -> Move:
    """In Mexican Train, it plans that many tiles of its chain."""
    return _best(view, partial(plan_score, view, reach=reach))


def habit_score(view: SeatView, play: Play) -> float:
    """The tile's cost, and something for each tile that could follow it."""
    after = view.public.layout.place(view.seat, play.tile, play.end)
    ends = set(after.ends(view.seat).values())
    answers = sum(not ends.isdisjoint(tile) for tile in view.hand if tile != play.tile)
    double = play.tile.is_double * (12 if answers else 2)
    return view.public.rules.cost(play.tile) + 3 * min(answers, 4) + double


def plan_score(view: SeatView, play: Play, reach: int = FAR) -> float:
    """In Mexican Train, the worth of the tile and of the chain that its own train then has."""
    layout, seat = view.public.layout, view.seat
    if not isinstance(layout, Trains):
        return habit_score(view, play)
    after, kept = layout.place(seat, play.tile, play.end), mask(view.hand) ^ ANY_BIT[play.tile]
    chain = best_chain(kept, after.tip(seat), reach)
    score = TILE_WORTH + play.tile.pips + HASTE * chain.worth
    if play.end != train_of(seat):
        there = after.tip(after.names.index(play.end))
        score += SECOND_CHAIN * best_chain(kept & ~chain.tiles, there, reach).worth
    elif seat in layout.marked:
        score += UNMARKING
    covers = after.open_double is not None and kept & SUIT[play.tile.high]
    return score + TILE_WORTH * bool(covers)


def _best(view: SeatView, score: Callable[[Play], float]) -> Move:
    return max(view.plays, key=score) if len(view.plays) > 1 else view.moves[0]
