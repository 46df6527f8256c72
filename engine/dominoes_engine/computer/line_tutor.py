"""The tutor of the line games."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from dominoes_engine.computer.board import Board
from dominoes_engine.computer.clues import lacking
from dominoes_engine.computer.players import choose
from dominoes_engine.computer.search import Gap, Search
from dominoes_engine.computer.stakes import lead
from dominoes_engine.computer.tips import Contrast, Point
from dominoes_engine.computer.tutor import Tutor, Weighed, ahead
from dominoes_engine.line import Line, Move, Play, SeatView
from dominoes_engine.line.moves import points_for
from dominoes_engine.line.rules import Award
from dominoes_engine.tiles import Tiles, pips

DECISIVE = 100


class LineTutor(Tutor[SeatView, Move]):
    glances, verdict = 5000, 800

    def plays(self, view: SeatView) -> Sequence[Move]:
        def lure(play: Play) -> int:
            return (
                2 * _points(view, after(view, play)[0]) + play.tile.pips + 6 * play.tile.is_double
            )

        plays = (move for move in view.moves if isinstance(move, Play))
        return sorted(plays, key=lure, reverse=True) or view.moves

    def played(self, view: SeatView, move: Move) -> Move:
        """Of several ways to the same position, `view.moves` lists only one."""
        assert isinstance(move, Play)
        rules, ways = view.public.rules, view.choices(move.tile)
        made = Board.of(rules, after(view, move)[0])
        return next(way for way in ways if Board.of(rules, after(view, way)[0]) is made)

    def choose(self, view: SeatView, level: str, rng: Random, effort: float) -> Move:
        return choose(view, level, rng, effort)

    def gaps(
        self, view: SeatView, plays: Sequence[Move], deals: int, rng: Random
    ) -> dict[Move, Gap]:
        gaps = Search(view, rng, lead).compare(cast(Sequence[Play], plays), deals)
        return cast(dict[Move, Gap], gaps)

    def trifle(self, view: SeatView) -> float:
        return 0.1 if view.public.rules.award is Award.SIX_LOVE else 1

    def contrasts(self, view: SeatView, move: Move, rival: Move) -> Iterator[Weighed]:
        assert isinstance(move, Play) and isinstance(rival, Play)
        (line, kept), (other, other_kept) = after(view, move), after(view, rival)
        yield from ahead(Point.SCORES, _points(view, line), _points(view, other), 3)
        if not kept:
            return
        if line.locked != other.locked:
            point = Point.LOCKS if line.locked else Point.STAYS_OPEN
            yield DECISIVE, Contrast(point, pips(kept), pips(other_kept))
            return
        yield from _clues(view, line, other)
        answers = sum(map(line.fits, kept)), sum(map(other.fits, other_kept))
        yield from ahead(Point.ANSWERS, *answers, 4 if answers[1] else 9)
        if move.tile.is_double and not rival.tile.is_double:
            yield 7, Contrast(Point.SHEDS_DOUBLE, number=move.tile.high)
        if view.public.rules.award is not Award.SIX_LOVE:
            yield from ahead(Point.SHEDS_PIPS, move.tile.pips, rival.tile.pips, 1)
        if _numbers(kept) > _numbers(other_kept):
            for number in _numbers(kept) - _numbers(other_kept):
                yield 5, Contrast(Point.KEEPS_NUMBER, number=number)
        hidden = set(line.tile_set.tiles) - {*view.hand, *(each.tile for each in line.laid)}
        replies = sum(map(line.fits, hidden)), sum(map(other.fits, hidden))
        yield from ahead(Point.REPLIES, *replies, -1.2)


def after(view: SeatView, play: Play) -> tuple[Line, Tiles]:
    """The line, and the tiles kept."""
    kept = tuple(tile for tile in view.hand if tile != play.tile)
    return view.public.line.place(play.tile, play.end), kept


def _points(view: SeatView, line: Line) -> int:
    return points_for(view.public.rules, line, view.on_zero)


def _numbers(tiles: Tiles) -> set[int]:
    return {number for tile in tiles for number in tile}


def _clues(view: SeatView, line: Line, other: Line) -> Iterator[Weighed]:
    table, players = view.public, len(view.public.tile_counts)
    for places in range(1, players):
        seat = (view.seat + places) % players
        lacks = lacking(table.turns, seat)
        mine, theirs = ([n for n in each.ends.values() if n in lacks] for each in (line, other))
        counts = len(mine), len(theirs)
        if table.rules.partners and places == 2:
            for number in set(theirs) - set(mine) if len(theirs) > len(mine) else ():
                yield 8, Contrast(Point.SPARES_PARTNER, *counts, number, seat)
        elif len(mine) > len(theirs):
            number = max(mine, key=lambda n: mine.count(n) - theirs.count(n))
            if line.numbers <= lacks and not other.numbers <= lacks:
                yield 20 / places, Contrast(Point.STUCK, *counts, number, seat)
            elif number not in theirs:
                yield 8 / places, Contrast(Point.STARVES, *counts, number, seat)
