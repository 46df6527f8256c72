"""The players that look no further than the move in hand."""

from collections.abc import Callable
from random import Random

from dominoes_engine.computer.clues import lacking
from dominoes_engine.line import GiveLead, Line, Move, Play, SeatView
from dominoes_engine.line.moves import points_for


def at_random(view: SeatView, rng: Random) -> Move:
    return rng.choice([move for move in view.moves if move != GiveLead()])


def heaviest(view: SeatView, rng: Random) -> Move:
    return _best(view, lambda play: play.tile.pips)


def habits(view: SeatView, rng: Random) -> Move:
    """A yardstick for the levels, so its weights never change."""
    lacks = lacking(view.public.turns, _next(view, 1))
    return _best(view, lambda play: _habit_score(view, play, _after(view, play), lacks))


def medium(view: SeatView, rng: Random) -> Move:
    """The habits, with an eye on the count and the partner."""
    table = view.public
    lacks = lacking(table.turns, _next(view, 1))
    partner_lacks = lacking(table.turns, _next(view, 2)) if table.rules.partners else frozenset()

    def score(play: Play) -> float:
        line = _after(view, play)
        return (
            _habit_score(view, play, line, lacks)
            + 2 * points_for(table.rules, line, view.on_zero)
            - 6 * _ends_showing(line, partner_lacks)
        )

    return _best(view, score)


def _habit_score(view: SeatView, play: Play, line: Line, lacks: frozenset[int]) -> int:
    answers = sum(line.fits(tile) for tile in view.hand if tile != play.tile)
    return play.tile.pips + 6 * play.tile.is_double + 3 * answers + 6 * _ends_showing(line, lacks)


def _best(view: SeatView, score: Callable[[Play], float]) -> Move:
    moves = view.moves
    plays = [move for move in moves if isinstance(move, Play)]
    return max(plays, key=score) if len(plays) > 1 else moves[0]


def _after(view: SeatView, play: Play) -> Line:
    return view.public.line.place(play.tile, play.end)


def _next(view: SeatView, places: int) -> int:
    return (view.seat + places) % len(view.public.tile_counts)


def _ends_showing(line: Line, numbers: frozenset[int]) -> int:
    return sum(number in numbers for number in line.ends.values())
