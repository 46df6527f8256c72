"""What the end of an imagined hand is worth to one side."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ldexp, sqrt, tanh

from dominoes_engine.computer.board import ANY_TILE, bits
from dominoes_engine.line import Rules
from dominoes_engine.line.rules import Award
from dominoes_engine.line.scoring import Finish, Load, settle_loads
from dominoes_engine.tiles import SET, Tiles

Scores = tuple[int, ...]
Stakes = Callable[[Rules, Scores, int], float]  # the worth of a score sheet to a side

EDGE = 1.5  # playing as the likely winner, it gives up a few points to avoid a disaster


def lead(rules: Rules, scores: Scores, side: int) -> float:
    """The side's points less the others' on average."""
    return scores[side] - (sum(scores) - scores[side]) / (len(scores) - 1)


def chance(rules: Rules, scores: Scores, side: int) -> float:
    """Roughly how likely the side is to win the match."""
    if max(scores) >= rules.target:
        # The margin only breaks ties, so that a match already decided is still played sensibly.
        return (scores[side] >= rules.target) + lead(rules, scores, side) / 10**5
    if rules.award is Award.SIX_LOVE and rules.reset and len(scores) == 2:
        # The leaders must take every hand to the target, or the match is level again.
        ahead = lead(rules, scores, side)
        return 0.5 + ldexp((ahead > 0) - (ahead < 0), max(scores) - rules.target - 1)
    # The hands a side still needs vary like a Poisson count, whose root has a steady spread.
    usual_win = _usual_win(rules, len(scores))
    needs = [sqrt((rules.target - score) / usual_win + 0.5) for score in scores]
    own, odds = needs.pop(side), 1.0
    for other in needs:
        odds *= 0.5 + tanh(0.8 * (other * sqrt(EDGE) - own / sqrt(EDGE))) / 2
    return odds


def _usual_win(rules: Rules, sides: int) -> int:
    if rules.award is Award.SIX_LOVE:
        return 1
    if rules.partners:
        return 5 * rules.tile_set.top + rules.bonus // 2
    return 20 if rules.draws or sides > 2 else 12


@lru_cache(maxsize=2**15)
def load(hand: int) -> Load:
    return Load(hand.bit_count(), sum(ANY_TILE[bit].pips for bit in bits(hand)))


def scores_after(
    rules: Rules, loads: Sequence[Load], scores: Scores, after_tie: bool, finish: Finish
) -> Scores:
    end = settle_loads(rules, loads, scores, after_tie, finish)
    if end.wiped:
        return (0,) * len(scores)
    return scores if end.winner is None else credited(scores, end.winner, end.award)


def credited(scores: Scores, side: int, points: int) -> Scores:
    return (*scores[:side], scores[side] + points, *scores[side + 1 :])


def _packed(tiles: Tiles) -> list[int]:
    loads = [0]
    for tile in tiles:
        loads += [each + 256 + tile.pips for each in loads]
    return loads


# For programs that use them: a double-six hand's load as one number, 256 for each tile plus its
# pips, which is LOW[hand & 16383] + HIGH[hand >> 14].
LOW, HIGH = _packed(SET[:14]), _packed(SET[14:])


def settled(rules: Rules, loads: Sequence[int], scores: Scores, after_tie: bool) -> Scores:
    unpacked = [Load(*divmod(each, 256)) for each in loads]
    return scores_after(rules, unpacked, scores, after_tie, Finish())
