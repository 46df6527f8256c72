"""The players of hub games that imagine no hidden tile. Their scores are in pips."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.board import BIT, SUIT, mask
from dominoes_engine.computer.hub.chains import (
    DISCOUNT,
    DOUBLE,
    FULL_REACH,
    TILE_WORTH,
    best_chain,
)
from dominoes_engine.hub import Move, Play, SeatView, Trains, train_of
from dominoes_engine.tiles import count_fitting

ANSWER = 3  # for each tile kept that fits afterwards
MOST_ANSWERS = 4  # more than this are of no more use
DOUBLE_WITH_ANSWER = 12
DOUBLE_ALONE = 2
UNMARKING = 30
LATER = 0.5  # the chance that a tile somewhere in a chain gets laid
SECOND_CHAIN = 0.1  # the share of its worth that a chain keeps on a train that anyone may spoil


def at_random(view: SeatView, rng: Random) -> Move:
    return rng.choice(view.moves)


def heaviest(view: SeatView, rng: Random) -> Move:
    """Play the tile that would cost most to keep. This is a yardstick, so it never changes."""
    return _best(view, lambda play: view.public.rules.cost(play.tile))


def medium(view: SeatView, rng: Random) -> Move:
    return _best(view, lambda play: habit_score(view, play))


def planner(view: SeatView, rng: Random, reach: int = FULL_REACH) -> Move:
    """Plan that many tiles of a chain in Mexican Train. In Chicken Foot, play as `medium` does."""
    return _best(view, lambda play: plan_score(view, play, reach))


def count_answers(view: SeatView, play: Play) -> int:
    """Count the tiles kept after a play that fit an end which is then open to the seat."""
    numbers = set(view.layout_after(play).ends(view.seat).values())
    return count_fitting(view.without(play.tile), numbers)


def habit_score(view: SeatView, play: Play) -> float:
    """Score a play by its tile's cost, and by the tiles that could follow it."""
    answers = count_answers(view, play)
    score = view.public.rules.cost(play.tile) + ANSWER * min(answers, MOST_ANSWERS)
    if play.tile.is_double:
        score += DOUBLE_WITH_ANSWER if answers else DOUBLE_ALONE
    return score


def plan_score(view: SeatView, play: Play, reach: int = FULL_REACH) -> float:
    """Score a play by its tile, and by the chain that the seat can then lay on its own train."""
    before = view.public.layout
    if not isinstance(before, Trains):
        return habit_score(view, play)
    after = before.place(view.seat, play.tile, play.end)
    kept = mask(view.hand) ^ BIT[play.tile]
    chain = best_chain(kept, after.tip(view.seat), reach)
    rules = view.public.rules
    score = TILE_WORTH + rules.cost(play.tile) + DISCOUNT * chain.worth
    if chain.tiles & DOUBLE[0]:  # which a chain's worth counts only by its pips
        score += LATER * rules.double_blank
    if play.end != train_of(view.seat):
        other_tip = after.tip(after.train_at(play.end))
        score += SECOND_CHAIN * best_chain(kept & ~chain.tiles, other_tip, reach).worth
    elif view.seat in before.marked:
        score += UNMARKING
    covers_its_double = after.open_double is not None and kept & SUIT[play.tile.high]
    if covers_its_double:
        score += TILE_WORTH
    return score


def _best(view: SeatView, score: Callable[[Play], float]) -> Move:
    plays = view.plays
    return max(plays, key=score) if len(plays) > 1 else view.moves[0]
