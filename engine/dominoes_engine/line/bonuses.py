"""The bonuses that are paid during play. A match cannot be won on one."""

from collections.abc import Sequence

from dominoes_engine.line.events import Scored
from dominoes_engine.line.moves import Pass, Play
from dominoes_engine.line.rules import Rules
from dominoes_engine.line.views import Turn


def salida(rules: Rules, turns: Sequence[Turn], score: int) -> int:
    """For a play after these turns, by a side with that score."""
    match turns:
        case [Turn(move=Play(lead)), Turn(move=Pass())]:
            return paid(rules, Scored.SALIDA, score, 1 if lead.is_double else 2)
    return 0


def pase_corrido(rules: Rules, turns: Sequence[Turn], score: int) -> int:
    """For a pass after these turns, to the next seat's side, which has that score."""
    match turns:
        case [*_, Turn(move=Pass()), Turn(move=Pass())]:
            return paid(rules, Scored.PASE_CORRIDO, score)
    return 0


def paid(rules: Rules, bonus: Scored, score: int, times: int = 1) -> int:
    points = rules.pays(bonus) * times
    return points if score + points < rules.target else 0
