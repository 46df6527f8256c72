"""The tutor of the line games. The weights of its contrasts are roughly in pips."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from dominoes_engine.computer import habits
from dominoes_engine.computer.board import Board
from dominoes_engine.computer.conventions import Conventions
from dominoes_engine.computer.players import choose, judge
from dominoes_engine.computer.stakes import chance
from dominoes_engine.computer.tips import Contrast, Point, Weighed
from dominoes_engine.computer.tutor import Tutor, ahead, sheds_a_double
from dominoes_engine.computer.verdict import Verdict, seed_of
from dominoes_engine.line import Line, Move, Play, SeatView
from dominoes_engine.line.rules import Award, Rules
from dominoes_engine.line.views import lacking
from dominoes_engine.match import AnyMatch
from dominoes_engine.tiles import Tiles, count_fitting, pips

CONVENTION = 6  # added to the weight of one
DECISIVE = 100  # a weight that no other contrast reaches


class LineTutor(Tutor[SeatView, Move]):
    def plays(self, view: SeatView) -> Sequence[Move]:
        def appeal(play: Play) -> int:
            points = view.points_for(view.line_after(play))
            for_a_double = habits.DOUBLE if play.tile.is_double else 0
            return habits.POINT * points + play.tile.pips + for_a_double

        return sorted(view.plays, key=appeal, reverse=True) or view.moves

    def as_listed(self, view: SeatView, move: Move) -> Move:
        """Of several ways to the same position, `view.moves` lists only one."""
        assert isinstance(move, Play)

        def board_after(play: Play) -> Board:
            return Board.of(view.public.rules, view.line_after(play))

        return next(way for way in view.choices(move.tile) if board_after(way) is board_after(move))

    def choose(self, view: SeatView, level: str, rng: Random, effort: float) -> Move:
        return choose(view, level, rng, effort)

    def verdict(self, view: SeatView, effort: float = 1.0) -> Verdict[Move]:
        return cast(Verdict[Move], judge(view, "expert", seed_of(view), effort))

    def chances(self, match: AnyMatch) -> Sequence[float]:
        rules = cast(Rules, match.rules)
        sides = range(len(match.sides))
        return [chance(rules, match.scores, side, len(match.results)) for side in sides]

    def leaves_open(self, view: SeatView, move: Move) -> int:
        assert isinstance(move, Play)
        return view.line_after(move).ends[move.end] if move.end else move.tile.high

    def contrasts(self, view: SeatView, move: Move, rival: Move) -> Iterator[Weighed]:
        assert isinstance(move, Play) and isinstance(rival, Play)
        line = view.line_after(move)
        kept = view.without(move.tile)
        rival_line = view.line_after(rival)
        rival_kept = view.without(rival.tile)

        yield from ahead(Point.SCORES, view.points_for(line), view.points_for(rival_line), weight=3)
        if not kept:
            return
        if line.locked != rival_line.locked:
            point = Point.LOCKS if line.locked else Point.STAYS_OPEN
            yield Weighed(DECISIVE, Contrast(point, pips(kept), pips(rival_kept)))
            return
        yield from _what_others_lack(view, line, rival_line)
        if view.public.rules.partners:
            yield from _conventions_kept(view, move, rival)

        answers = count_fitting(kept, line.numbers)
        rival_answers = count_fitting(rival_kept, rival_line.numbers)
        yield from ahead(Point.ANSWERS, answers, rival_answers, weight=4 if rival_answers else 9)
        yield from sheds_a_double(move.tile, rival.tile)
        if view.public.rules.award is not Award.SIX_LOVE:
            yield from ahead(Point.SHEDS_PIPS, move.tile.pips, rival.tile.pips, weight=1)
        if _numbers(kept) > _numbers(rival_kept):
            for number in _numbers(kept) - _numbers(rival_kept):
                yield Weighed(5, Contrast(Point.KEEPS_NUMBER, number=number))

        hidden = set(line.tile_set.tiles) - set(view.hand) - {laid.tile for laid in line.laid}
        replies = count_fitting(hidden, line.numbers)
        rival_replies = count_fitting(hidden, rival_line.numbers)
        yield from ahead(Point.REPLIES, replies, rival_replies, weight=-1.2)


def _conventions_kept(view: SeatView, move: Play, rival: Play) -> Iterator[Weighed]:
    """Yield those that only the move keeps to. Among partners, they explain more than pips do."""
    conventions = Conventions(view)
    rival_line = view.line_after(rival)
    kept_anyway = {each.contrast for each in conventions.kept_by(rival)}
    for weight, contrast in conventions.kept_by(move):
        is_open_anyway = (
            contrast.point is Point.LONG_NUMBER and contrast.number in rival_line.numbers
        )
        if contrast not in kept_anyway and not is_open_anyway:
            yield Weighed(CONVENTION + weight, contrast)


def _numbers(tiles: Tiles) -> set[int]:
    return {number for tile in tiles for number in tile}


def _what_others_lack(view: SeatView, line: Line, rival_line: Line) -> Iterator[Weighed]:
    """Yield the ways in which `line` starves an opponent more, or a partner less."""
    public = view.public
    for places_on in range(1, public.players):
        seat = public.seat_after(view.seat, places_on)
        lacks = lacking(public.turns, seat)
        shown = [number for number in line.ends.values() if number in lacks]
        rival_shown = [number for number in rival_line.ends.values() if number in lacks]
        counts = len(shown), len(rival_shown)
        if public.side_of(seat) == public.side_of(view.seat):
            if len(shown) < len(rival_shown):
                for number in set(rival_shown) - set(shown):
                    yield Weighed(8, Contrast(Point.SPARES_PARTNER, *counts, number, seat))
        elif len(shown) > len(rival_shown):
            # It matters less for a seat further round, since the ends will have changed by then.
            number = max(shown, key=lambda each: shown.count(each) - rival_shown.count(each))
            if line.numbers <= lacks and not rival_line.numbers <= lacks:
                yield Weighed(20 / places_on, Contrast(Point.STUCK, *counts, number, seat))
            elif number not in rival_shown:
                yield Weighed(8 / places_on, Contrast(Point.STARVES, *counts, number, seat))
