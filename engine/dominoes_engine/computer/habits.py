"""The players of line games that look no further than the move in hand."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.conventions import Conventions
from dominoes_engine.line import GiveLead, Line, Move, Play, SeatView
from dominoes_engine.line.views import lacking

# What a play is worth besides the pips that it sheds, in pips. `habits` is a yardstick for the
# levels, so the first three never change.
DOUBLE = 6
ANSWER = 3  # for each tile kept that fits afterwards
STARVING = 6  # for each end that shows a number which the next seat lacks
POINT = 2  # for each point scored at once
STARVING_PARTNER = 6  # taken off for each end that shows a number which the partner lacks


def at_random(view: SeatView, rng: Random) -> Move:
    return rng.choice([move for move in view.moves if move != GiveLead()])


def heaviest(view: SeatView, rng: Random) -> Move:
    return _best(view, lambda play: play.tile.pips)


def habits(view: SeatView, rng: Random) -> Move:
    """Shed pips and doubles, keep an answer, and show the next seat what it lacks."""
    next_lacks = _lacked_by(view, places_on=1)
    return _best(view, lambda play: _habit_score(view, play, view.line_after(play), next_lacks))


def medium(view: SeatView, rng: Random) -> Move:
    """Play as `habits` does, with an eye on the count and on the partner."""
    next_lacks = _lacked_by(view, places_on=1)
    partner_lacks = _lacked_by(view, places_on=2) if view.public.rules.partners else frozenset()
    conventions = Conventions(view) if view.public.rules.partners else None

    def score(play: Play) -> float:
        line = view.line_after(play)
        return (
            _habit_score(view, play, line, next_lacks)
            + POINT * view.points_for(line)
            - STARVING_PARTNER * _count_ends_showing(line, partner_lacks)
            + (conventions.score(play) if conventions else 0)
        )

    return _best(view, score)


def _habit_score(view: SeatView, play: Play, line: Line, next_lacks: frozenset[int]) -> int:
    answers = sum(1 for tile in view.without(play.tile) if line.fits(tile))
    score = play.tile.pips + ANSWER * answers + STARVING * _count_ends_showing(line, next_lacks)
    if play.tile.is_double:
        score += DOUBLE
    return score


def _best(view: SeatView, score: Callable[[Play], float]) -> Move:
    plays = view.plays
    if not plays:
        return view.moves[0]
    return max(plays, key=score) if len(plays) > 1 else plays[0]


def _lacked_by(view: SeatView, places_on: int) -> frozenset[int]:
    return lacking(view.public.turns, view.public.seat_after(view.seat, places_on))


def _count_ends_showing(line: Line, numbers: frozenset[int]) -> int:
    return sum(1 for number in line.ends.values() if number in numbers)
