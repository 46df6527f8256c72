"""What the scores after an imagined hand of a line game are worth to one side."""

from collections.abc import Callable
from math import sqrt, tanh

from dominoes_engine.line import Rules
from dominoes_engine.line.rules import Award
from dominoes_engine.line.scoring import Scores

Stakes = Callable[[Rules, Scores, int], float]  # the worth of those scores to that side

# The search takes itself to win hands this much faster than its opponents. As the likely winner,
# it gives up a few points to avoid a disaster.
EDGE = 1.5


def margin(rules: Rules, scores: Scores, side: int) -> float:
    """Return the side's points less the average of the others'."""
    others = sum(scores) - scores[side]
    return scores[side] - others / (len(scores) - 1)


def chance(rules: Rules, scores: Scores, side: int) -> float:
    """Return roughly how likely the side is to win the match."""
    if max(scores) >= rules.target:
        outcome = 1 if scores[side] >= rules.target else 0
        # The margin only breaks ties, so that a match already decided is still played sensibly.
        return outcome + margin(rules, scores, side) / 10**5
    if rules.wipes and len(scores) == 2:
        return _six_love_chance(rules, scores, side)
    # The hands that a side still needs vary like a Poisson count, whose root has a steady spread.
    usual_win = _usual_win(rules, len(scores))
    needs = [sqrt((rules.target - score) / usual_win + 0.5) for score in scores]
    own_need = needs.pop(side)
    odds = 1.0
    for need in needs:
        odds *= chance_from(0.8 * (need * sqrt(EDGE) - own_need / sqrt(EDGE)))
    return odds


def chance_from(advantage: float) -> float:
    """Turn an advantage of any size into a chance between 0 and 1. No advantage is a half."""
    return 0.5 + tanh(advantage) / 2


def _six_love_chance(rules: Rules, scores: Scores, side: int) -> float:
    """The side that leads must take every hand to the target, or else the match is level again."""
    ahead_by = margin(rules, scores, side)
    if ahead_by == 0:
        return 0.5
    takes_them_all = 0.5 ** (rules.target - max(scores))
    return 0.5 + takes_them_all / 2 if ahead_by > 0 else 0.5 - takes_them_all / 2


def _usual_win(rules: Rules, sides: int) -> int:
    """Return about how many points the winner of a hand scores."""
    if rules.award is Award.SIX_LOVE:
        return 1
    if rules.partners:
        return 5 * rules.tile_set.top + rules.bonus // 2
    return 20 if rules.draws or sides > 2 else 12
