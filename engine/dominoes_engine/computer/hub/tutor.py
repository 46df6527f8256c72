"""The tutor of the hub games. The weights of its contrasts are roughly in pips."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from dominoes_engine.computer.board import mask
from dominoes_engine.computer.hub import search
from dominoes_engine.computer.hub.chains import longest_chain
from dominoes_engine.computer.hub.habits import count_answers
from dominoes_engine.computer.hub.players import choose
from dominoes_engine.computer.tips import Contrast, Point, Weighed
from dominoes_engine.computer.tutor import Tutor, ahead, sheds_a_double
from dominoes_engine.computer.verdict import Trial, Verdict, scaled, seed_of
from dominoes_engine.hub import Move, Play, SeatView, Trains, train_of
from dominoes_engine.match import AnyMatch

ROUNDS = 30, 90  # the deals that a verdict imagines at first, and then if in doubt
ERRORS_TO_SWITCH = 2.5  # luck drowns so much here that the plan is seldom bettered


class HubTutor(Tutor[SeatView, Move]):
    def plays(self, view: SeatView) -> Sequence[Move]:
        cost = view.public.rules.cost
        return sorted(view.plays, key=lambda play: cost(play.tile), reverse=True) or view.moves

    def choose(self, view: SeatView, level: str, rng: Random, effort: float) -> Move:
        return choose(view, level, rng, effort)

    def verdict(self, view: SeatView, effort: float = 1.0) -> Verdict[Move]:
        """A hand can have dozens of plays, so the best is looked for among the likeliest."""

        def imagine(deals: int, rng: Random) -> Trial[Play]:
            return search.Search(view, rng).trial(deals)

        rounds = [scaled(deals, effort) for deals in ROUNDS]
        likeliest = search.candidates(view)
        verdict = Verdict(
            seed_of(view), imagine, rounds, likeliest, likeliest[:1], ERRORS_TO_SWITCH
        )
        return cast(Verdict[Move], verdict)

    def chances(self, match: AnyMatch) -> Sequence[float]:
        return search.chances(match.public())

    def leaves_open(self, view: SeatView, move: Move) -> int:
        assert isinstance(move, Play)
        return move.tile.other(view.public.layout.ends(view.seat)[move.end])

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
