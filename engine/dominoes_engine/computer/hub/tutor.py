"""The tutor of the hub games."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from dominoes_engine.computer.board import mask
from dominoes_engine.computer.hub.chains import best_chain
from dominoes_engine.computer.hub.habits import planner
from dominoes_engine.computer.hub.players import choose
from dominoes_engine.computer.hub.search import Search, lead
from dominoes_engine.computer.search import Gap
from dominoes_engine.computer.tips import Contrast, Point
from dominoes_engine.computer.tutor import Tutor, Weighed, ahead
from dominoes_engine.hub import Move, Play, SeatView, Trains, train_of


class HubTutor(Tutor[SeatView, Move]):
    glances, verdict = 1500, 300

    def plays(self, view: SeatView) -> Sequence[Move]:
        cost = view.public.rules.cost
        return sorted(view.plays, key=lambda play: cost(play.tile), reverse=True) or view.moves

    def played(self, view: SeatView, move: Move) -> Move:
        return move

    def choose(self, view: SeatView, level: str, rng: Random, effort: float) -> Move:
        return choose(view, level, rng, effort)

    def worth_a_look(self, view: SeatView, played: Move, rng: Random) -> Sequence[Move]:
        """Only the planned move, since a hand can have dozens."""
        return [planner(view, rng)]

    def gaps(
        self, view: SeatView, plays: Sequence[Move], deals: int, rng: Random
    ) -> dict[Move, Gap]:
        search, tried = Search(view, rng, lead), cast(Sequence[Play], plays)
        search.try_out(tried, deals)
        best = max(tried, key=search.mean)
        return {play: search.gap(best, play) for play in tried}

    def contrasts(self, view: SeatView, move: Move, rival: Move) -> Iterator[Weighed]:
        assert isinstance(move, Play) and isinstance(rival, Play)
        layout, cost = view.public.layout, view.public.rules.cost
        if isinstance(layout, Trains):
            if view.seat in layout.marked and move.end == train_of(view.seat) != rival.end:
                yield 15, Contrast(Point.UNMARKS)
            yield from ahead(Point.CHAIN, _chain(view, move), _chain(view, rival), 10)
        if move.tile.is_double and not rival.tile.is_double:
            yield 7, Contrast(Point.SHEDS_DOUBLE, number=move.tile.high)
        yield from ahead(Point.SHEDS_PIPS, cost(move.tile), cost(rival.tile), 1)
        yield from ahead(Point.ANSWERS, _answers(view, move), _answers(view, rival), 4)


def _chain(view: SeatView, play: Play) -> int:
    after = view.public.layout.place(view.seat, play.tile, play.end)
    assert isinstance(after, Trains)
    return best_chain(mask(set(view.hand) - {play.tile}), after.tip(view.seat)).tiles.bit_count()


def _answers(view: SeatView, play: Play) -> int:
    ends = set(view.public.layout.place(view.seat, play.tile, play.end).ends(view.seat).values())
    return sum(not ends.isdisjoint(tile) for tile in view.hand if tile != play.tile)
