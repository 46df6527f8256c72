"""What the end of an imagined hand is worth to one side."""

from collections.abc import Callable, Sequence
from math import ldexp, sqrt, tanh

from dominoes_engine.line import Rules
from dominoes_engine.line.rules import Award, Blocked
from dominoes_engine.tiles import SET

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
    if rules.award is Award.SIX_LOVE:
        # The leaders must take every hand to the target, or the match is level again.
        ahead = lead(rules, scores, side)
        return 0.5 + ldexp((ahead > 0) - (ahead < 0), max(scores) - rules.target - 1)
    # The hands a side still needs vary like a Poisson count, whose root has a steady spread.
    usual_win = 20 if rules.draws or len(scores) > 2 else 30 if rules.partners else 12
    needs = [sqrt((rules.target - score) / usual_win + 0.5) for score in scores]
    own, odds = needs.pop(side), 1.0
    for other in needs:
        odds *= 0.5 + tanh(0.8 * (other * sqrt(EDGE) - own / sqrt(EDGE))) / 2
    return odds


def _loads(tiles: Sequence[int]) -> list[int]:
    loads = [0]
    for pips in tiles:
        loads += [load + 256 + pips for load in loads]
    return loads


# A hand's load is 256 for each tile, plus its pips: LOW[hand & 16383] + HIGH[hand >> 14].
LOW, HIGH = (_loads([tile.pips for tile in half]) for half in (SET[:14], SET[14:]))


def settled(rules: Rules, loads: Sequence[int], scores: Scores, after_tie: bool) -> Scores:
    """The scores after a hand. This is `scoring.settle`, on loads instead of tiles."""
    sides = (loads[0] + loads[2], loads[1] + loads[3]) if rules.partners else loads
    pips = [load & 255 for load in sides]
    if went_out := 0 in loads:
        winner = loads.index(0) % len(sides)
    else:
        counts: Sequence[int] = pips
        if rules.blocked is Blocked.FEWEST_TILES:
            counts = sides
        elif rules.blocked is Blocked.LIGHTEST_HAND:
            counts = [min(load & 255 for load in loads[n :: len(sides)]) for n in range(len(sides))]
        if counts.count(best := min(counts)) > 1:
            return scores
        winner = counts.index(best)

    own = pips[winner]
    award = sum(pips) - own
    match rules.award:
        case Award.OPPONENTS_LESS_OWN if not went_out:
            award -= own
        case Award.NEAREST_FIVE:
            award = (award + 2) // 5 * 5
        case Award.ALL_HANDS:
            award += own
        case Award.SIX_LOVE:
            if any(scores) and not scores[winner]:
                return (0,) * len(scores)
            award = 1 + after_tie
    return credited(scores, winner, award)


def credited(scores: Scores, side: int, points: int) -> Scores:
    return (*scores[:side], scores[side] + points, *scores[side + 1 :])
