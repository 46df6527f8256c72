"""The tutor of the hub games. The weights of its contrasts are roughly in pips."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from dominoes_engine.computer.board import mask
from dominoes_engine.computer.hub.chains import longest_chain
from dominoes_engine.computer.hub.habits import count_answers, planner
from dominoes_engine.computer.hub.players import choose
from dominoes_engine.computer.hub.search import Search, margin
from dominoes_engine.computer.search import Gap
from dominoes_engine.computer.tips import Contrast, Point
from dominoes_engine.computer.tutor import Tutor, Weighed, ahead, sheds_a_double
from dominoes_engine.hub import Move, Play, SeatView, Trains, train_of


class HubTutor(Tutor[SeatView, Move]):
    glance_budget = 1500
    verdict_deals = 300

    def plays(self, view: SeatView) -> Sequence[Move]:
        cost = view.public.rules.cost
        return sorted(view.plays, key=lambda play: cost(play.tile), reverse=True) or view.moves

    def choose(self, view: SeatView, level: str, rng: Random, effort: float) -> Move:
        return choose(view, level, rng, effort)

    def worth_a_look(self, view: SeatView, rng: Random) -> Sequence[Move]:
        """Only the planned move is looked at, since a hand can have dozens."""
        return [planner(view, rng)]

    def gaps(
        self, view: SeatView, plays: Sequence[Move], deals: int, rng: Random
    ) -> dict[Move, Gap]:
        tried = cast(Sequence[Play], plays)
        search = Search(view, rng, margin)
        search.try_out(tried, deals)
        best = max(tried, key=search.mean)
        return {play: search.gap(best, play) for play in tried}

    def contrasts(self, view: SeatView, move: Move, rival: Move) -> Iterator[Weighed]:
        assert isinstance(move, Play) and isinstance(rival, Play)
        layout = view.public.layout
        if isinstance(layout, Trains):
            own_train = train_of(view.seat)
            if view.seat in layout.marked and move.end == own_train and rival.end != own_train:
                yield Weighed(15, Contrast(Point.UNMARKS))
            lengths = _chain_length(view, move), _chain_length(view, rival)
            yield from ahead(Point.CHAIN, *lengths, weight=10)
        yield from sheds_a_double(move.tile, rival.tile)
        cost = view.public.rules.cost
        yield from ahead(Point.SHEDS_PIPS, cost(move.tile), cost(rival.tile), weight=1)
        answers = count_answers(view, move), count_answers(view, rival)
        yield from ahead(Point.ANSWERS, *answers, weight=4)


def _chain_length(view: SeatView, play: Play) -> int:
    """Count the tiles in the longest chain that the seat can lay on its train after a play."""
    after = view.layout_after(play)
    assert isinstance(after, Trains)
    return longest_chain(mask(view.without(play.tile)), after.tip(view.seat))
