"""What the scores after an imagined hand of a line game are worth to one side."""

from collections.abc import Callable
from math import inf, prod, sqrt, tanh

from dominoes_engine.line import Rules
from dominoes_engine.line.rules import Award, Lead
from dominoes_engine.line.scoring import Scores
from dominoes_engine.tiles import DOUBLE_SIX

Stakes = Callable[[Rules, Scores, int], float]  # the worth of those scores to that side


def margin(rules: Rules, scores: Scores, side: int) -> float:
    """Return the side's points less the average of the others'."""
    others = sum(scores) - scores[side]
    return scores[side] - others / (len(scores) - 1)


def chance(rules: Rules, scores: Scores, side: int, hands_done: int) -> float:
    """Return how likely the side is to win the match against its equals."""
    if max(scores) >= rules.target:
        likelihood: float = 1 if scores[side] >= rules.target else 0
    elif rules.wipes and len(scores) == 2:
        likelihood = _six_love_chance(rules, scores, side)
    else:
        advantages = _advantages(rules, scores, hands_done)
        odds = [prod(chance_from(own - other) for other in advantages) for own in advantages]
        likelihood = odds[side] / sum(odds)
    # The margin only breaks ties, so that a match already decided is still played sensibly.
    return likelihood + margin(rules, scores, side) / 10**5


def _advantages(rules: Rules, scores: Scores, hands_done: int) -> list[float]:
    """Say how well placed each side is, by the target or by a cap on hands if that is nearer."""
    usual_win = _usual_win(rules, len(scores))
    hands_left = inf if rules.hands is None else max(rules.hands - hands_done, 0)
    if hands_left * usual_win < rules.target - max(scores):
        luck = usual_win * sqrt(hands_left) + 0.1  # never 0, since a level score plays on
        return [0.7 * score / luck for score in scores]
    # The hands that a side still needs vary like a Poisson count, whose root has a steady spread.
    steepness = 1.1 if rules.lead_in_force is Lead.ROTATING else 0.92  # fitted to played matches
    return [-steepness * sqrt((rules.target - score) / usual_win + 0.5) for score in scores]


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
    if rules.partners and rules.award is Award.OPPONENTS and rules.tile_set == DOUBLE_SIX:
        return 18
    if rules.partners:
        return 5 * rules.tile_set.top + rules.bonus // 2
    return 20 if rules.draws or sides > 2 else 12
