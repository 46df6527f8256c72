"""The score of a match that is played with real tiles. It is told how each hand ended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Self

from dominoes_engine import hub, line
from dominoes_engine.errors import IllegalMove, Malformed
from dominoes_engine.game import Event, Events, Game
from dominoes_engine.line import scoring
from dominoes_engine.line.rules import Award, Scored
from dominoes_engine.match import added
from dominoes_engine.tiles import pips

Scores = tuple[int, ...]  # one for each side
MOST_PASES = 3  # by one side in a hand
_ENDINGS = Scored.CAPICUA, Scored.CHUCHAZO, Scored.TRANQUE


class Counted(Enum):
    """Whose pips are added up when a hand ends."""

    NOBODYS = auto()
    LOSERS = auto()
    LOSERS_LESS_OWN = auto()  # which matters only after a block
    EVERYONES = auto()
    EACH_PLAYERS = auto()  # against themselves


class Slip(Enum):
    TOO_MANY_PIPS = "the set does not have that many pips"
    NOT_FIVES = "points in play come in fives"
    TWO_AT_THE_TARGET = "the match ends as soon as one side reaches the target"
    TWO_ENDINGS = "a hand ends in only one way"
    TWO_SALIDAS = "a hand has only one salida"


class Bonus(NamedTuple):
    scored: Scored
    side: int
    times: int = 1  # a salida counts twice if the lead was no double


@dataclass(frozen=True, slots=True)
class Tally:
    """How a hand went."""

    winner: int | None = None  # None for a tie, and where each player counts their own
    pips: Sequence[int] = ()  # one total, or each player's
    in_play: Sequence[int] = ()  # each side's, in All Fives
    bonuses: Sequence[Bonus] = ()


@dataclass(frozen=True, slots=True)
class HandScored(Event):
    kind = "hand-scored"
    points: Scores
    scores: Scores  # which are no sum of the points once a score has been wiped
    is_tie: bool = False


@dataclass(frozen=True)
class Scoresheet(Game[Tally, None, None]):
    """The first seat stands for whoever keeps the score. No tile is known, so there is no view."""

    event_types = (HandScored,)

    rules: line.Rules | hub.Rules
    players: int
    hands: tuple[HandScored, ...] = ()

    def __post_init__(self) -> None:
        self.rules.check(self.players)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(self.players)

    @property
    def scores(self) -> Scores:
        return self.hands[-1].scores if self.hands else (0,) * len(self.sides)

    @property
    def points(self) -> tuple[Scores, ...]:
        return tuple(hand.points for hand in self.hands)

    @property
    def places(self) -> tuple[int, ...]:
        best_first = sorted(self.scores, reverse=isinstance(self.rules, line.Rules))
        return tuple(best_first.index(score) for score in self.scores)

    @property
    def winners(self) -> tuple[int, ...] | None:
        if isinstance(self.rules, hub.Rules):
            return self.leaders if len(self.hands) >= self.rules.rounds else None
        has_had_its_hands = self.rules.hands is not None and len(self.hands) >= self.rules.hands
        is_long_enough = has_had_its_hands or max(self.scores) >= self.rules.target
        return self.leaders if is_long_enough and len(self.leaders) == 1 else None

    @property
    def to_act(self) -> tuple[int, ...]:
        return (0,) if self.winners is None else ()

    @property
    def counted(self) -> Counted:
        if isinstance(self.rules, hub.Rules):
            return Counted.EACH_PLAYERS
        return {
            Award.SIX_LOVE: Counted.NOBODYS,
            Award.ALL_HANDS: Counted.EVERYONES,
            Award.OPPONENTS_LESS_OWN: Counted.LOSERS_LESS_OWN,
        }.get(self.rules.award, Counted.LOSERS)

    @property
    def scores_in_play(self) -> bool:
        return isinstance(self.rules, line.Rules) and self.rules.fives

    @property
    def can_be_tied(self) -> bool:
        return isinstance(self.rules, line.Rules) and not self.rules.leader_takes_ties

    def bonuses(self, winner: int | None) -> list[Bonus]:
        """List those that could be claimed in a hand that this side won."""
        if isinstance(self.rules, hub.Rules):
            return []
        claims = []
        if winner is not None:
            claims += [Bonus(ending, winner) for ending in _ENDINGS]
        for side in range(len(self.sides)):
            claims += [Bonus(Scored.SALIDA, side, times) for times in (1, 2)]
            claims += [Bonus(Scored.PASE_CORRIDO, side, n) for n in range(1, MOST_PASES + 1)]
        return [claim for claim in claims if self.rules.pays(claim.scored)]

    def deal(self, rng: Random) -> Events:
        return ()

    def moves(self, seat: int) -> tuple[Tally, ...]:
        """There are too many ways for a hand to go to list them."""
        return ()

    def parse(self, text: str) -> Tally:
        raise Malformed("a hand at a real table has no notation")

    def public(self) -> None:
        return None

    def view(self, seat: int) -> None:
        return None

    def apply(self, event: Event) -> Self:
        assert isinstance(event, HandScored)
        return replace(self, hands=(*self.hands, event))

    def _decide(self, seat: int, move: Tally) -> Events:
        if sum(move.pips) > pips(self.rules.set_for(self.players).tiles) + self._beyond_its_pips:
            raise IllegalMove(Slip.TOO_MANY_PIPS)
        if isinstance(self.rules, hub.Rules):
            return (HandScored(tuple(move.pips), added(self.scores, move.pips)),)
        return (self._line_hand(self.rules, move),)

    @property
    def _beyond_its_pips(self) -> int:
        return self.rules.double_blank if isinstance(self.rules, hub.Rules) else 0

    def _line_hand(self, rules: line.Rules, tally: Tally) -> HandScored:
        in_play = self._in_play(rules, tally)
        scores = added(self.scores, in_play)
        at_the_target = [score for score in scores if score >= rules.target]
        if len(at_the_target) > 1:
            raise IllegalMove(Slip.TWO_AT_THE_TARGET)
        if at_the_target or tally.winner is None:
            return HandScored(in_play, scores, is_tie=tally.winner is None)

        endings = [each.scored for each in tally.bonuses if each.scored in _ENDINGS]
        if len(endings) > 1:
            raise IllegalMove(Slip.TWO_ENDINGS)
        # It scores as if the winner had gone out, and the next seat held all that was counted.
        loads = [scoring.Load(tiles=1, pips=0)] * self.players
        loads[tally.winner] = scoring.Load(tiles=0, pips=0)
        loads[(tally.winner + 1) % self.players] = scoring.Load(tiles=1, pips=sum(tally.pips))
        finish = scoring.Finish(
            hand_number=len(self.hands) + 1,
            after_tie=bool(self.hands) and self.hands[-1].is_tie,
            leader=tally.winner,
            last_to_play=tally.winner,
            flourish=next(iter(endings), None),
        )
        end = scoring.settle(rules, loads, scores, finish)
        return HandScored(scoring.awarded(in_play, end), scoring.awarded(scores, end))

    def _in_play(self, rules: line.Rules, tally: Tally) -> Scores:
        if any(points % 5 for points in tally.in_play):
            raise IllegalMove(Slip.NOT_FIVES)
        salidas = [each for each in tally.bonuses if each.scored is Scored.SALIDA]
        if len(salidas) > 1:
            raise IllegalMove(Slip.TWO_SALIDAS)
        earned = [(each.side, each.times * rules.bonus) for each in salidas]
        for each in tally.bonuses:
            if each.scored is Scored.PASE_CORRIDO:
                earned += [(each.side, rules.bonus)] * each.times

        points = tuple(tally.in_play) or (0,) * len(self.sides)
        for side, bonus in earned:
            paid = scoring.short_of_target(rules, self.scores[side] + points[side], bonus)
            points = scoring.credited(points, side, paid)
        return points
