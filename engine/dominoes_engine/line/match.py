"""A line match: hand after hand, until a side reaches the target."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from dominoes_engine.errors import IllegalMove, Malformed
from dominoes_engine.game import Event, Events
from dominoes_engine.line import scoring
from dominoes_engine.line.events import Dealt, Drew, HandEnded, LeadGiven, Passed, Played
from dominoes_engine.line.hand import Hand
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import GiveLead, Move, Play, parse_move
from dominoes_engine.line.rules import GAMES, Rules
from dominoes_engine.line.scoring import Finish, HandResult, Load
from dominoes_engine.line.views import PublicView, SeatView
from dominoes_engine.match import HandByHand
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tiles


@dataclass(frozen=True)
class Match(HandByHand[Move, PublicView, SeatView]):
    event_types = (Dealt, Played, Drew, Passed, LeadGiven, HandEnded)
    games = GAMES
    seat_view = SeatView

    rules: Rules
    results: tuple[HandResult, ...] = ()
    hand: Hand | None = None
    left: tuple[int, ...] = field(default=(), compare=False)  # for the next `HandEnded` to note

    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        for side, score in enumerate(self.scores):
            if score >= self.rules.target:
                return (side,)
        if not self._has_had_its_hands:
            return None
        # As at the target, a side that left may be first. `winners_after` passes over it.
        among_those_who_stayed = self.ranking(self.results[-1].left)
        return self.leaders if among_those_who_stayed.count(0) == 1 else None

    def overlooking(self, left: Sequence[int]) -> Self:
        if self.rules.hands is None:
            return self
        return replace(self, left=tuple(sorted(left)))

    @property
    def _has_had_its_hands(self) -> bool:
        """Whether the rules limit the number of hands, and that many have been played out."""
        limit = self.rules.hands
        return limit is not None and len(self.results) >= limit and self._unsettled is None

    @property
    def forced(self) -> tuple[int, Move] | None:
        """A forced lead, a pass, the rest of a draw, or a drawn tile that fits only one way."""
        hand = self.hand
        if not hand or not self.to_act:
            return None
        if not hand.turns:
            return (hand.turn, Play(hand.forced_lead)) if hand.forced_lead else None
        if isinstance(hand.turns[-1].move, Draw):
            moves = self.moves(hand.turn)
            return (hand.turn, moves[0]) if len(moves) == 1 else None
        return None if hand.foul(Pass()) else (hand.turn, Pass())

    def deal_these(self, hands: Sequence[Tiles], boneyard: Tiles) -> Events:
        leader = scoring.next_leader(self.rules, self.results[-1]) if self.results else None
        forced_lead = None
        if leader is None:
            leader, forced_lead = scoring.forced_lead(hands)
        return (Dealt(tuple(hands), boneyard, leader, forced_lead),)

    def parse(self, text: str) -> Move:
        return parse_move(text, self.rules.tile_set)

    def decide_recorded(self, seat: int, text: str) -> Events:
        """A record shows that the lead was given away only by who led."""
        move = self.parse(text)
        if move == GiveLead():
            raise Malformed("giving the lead away is not written: start with the partner's move")
        partner = self._partner_of(seat)
        if GiveLead() in self.moves(partner):
            given = self.decide(partner, GiveLead())
            return *given, *self.fold(given).decide(seat, move)
        return self.decide(seat, move)

    def _decide(self, seat: int, move: Move) -> Events:
        assert self.hand
        if foul := self.hand.foul(move):
            raise IllegalMove(foul)
        event = self._event_for(self.hand, seat, move)
        after = self.apply(event)
        assert after.hand
        # A score in play that wins the match leaves its hand unsettled.
        if after.hand.finished and not after.winners:
            return event, after._settle()
        return (event,)

    def _event_for(self, hand: Hand, seat: int, move: Move) -> Event:
        match move:
            case Play(tile, end, turned):
                score = self._score_of(seat)
                line = hand.line.place(tile, end, turned)
                points = scoring.points_for(self.rules, line, score)
                bonus = scoring.salida(self.rules, hand.turns)
                points += scoring.short_of_target(self.rules, score, bonus)
                return Played(seat, tile, end, turned, points)
            case Draw():
                return Drew(seat, hand.boneyard[0])
            case Pass():
                score = self._score_of(hand.seat_after(seat))
                bonus = scoring.pase_corrido(self.rules, hand.turns)
                return Passed(seat, scoring.short_of_target(self.rules, score, bonus))
            case GiveLead():
                return LeadGiven(self._partner_of(seat))

    def _settle(self) -> HandEnded:
        hand = self.hand
        assert hand
        *earlier, last = hand.line.laid
        ends_before = replace(hand.line, laid=tuple(earlier)).ends.values()
        finish = Finish(
            hand_number=self.hand_number,
            after_tie=scoring.was_tied(self.results),
            leader=hand.leader,
            last_to_play=hand.last_to_play,
            flourish=scoring.flourish(last.tile, ends_before),
        )
        loads = [Load.of(tiles) for tiles in hand.held]
        return replace(scoring.settle(self.rules, loads, self.scores, finish), left=self.left)

    def _hand_from(self, deal: Dealt) -> Hand:
        return Hand.dealt(self.rules, deal)

    def _result_of(self, settlement: HandEnded) -> HandResult:
        assert self.hand
        return HandResult(
            hands=self.hand.turned_over,
            points=scoring.awarded(self._scored_in_play(), settlement),
            scores=scoring.awarded(self.scores, settlement),
            leader=self.hand.leader,
            last_to_play=self.hand.last_to_play,
            winner=settlement.winner,
            award=settlement.award,
            wiped=settlement.wiped,
            items=settlement.items or self._settle().items,  # release 1.0.0 stored none
            seat=settlement.seat,
            turns=self.hand.turns,
            left=settlement.left,
        )

    def _public_view(self, **shared: Any) -> PublicView:
        hand = self.hand
        return PublicView(
            **shared,
            line=hand.line if hand else Line(self.rules.spinner, (), self.tile_set),
            forced_lead=hand.forced_lead if hand else None,
            lead_given=hand.lead_given if hand else False,
            needs_tie_break=self._has_had_its_hands and self.winners is None,
        )

    def _scored_in_play(self) -> tuple[int, ...]:
        assert self.hand
        scored = [0] * len(self.sides)
        for turn in self.hand.turns:
            if turn.points:
                passed = isinstance(turn.move, Pass)
                scorer = self.hand.seat_after(turn.seat) if passed else turn.seat
                scored[self.side_of(scorer)] += turn.points
        return tuple(scored)

    def _score_of(self, seat: int) -> int:
        return self.scores[self.side_of(seat)]

    def _partner_of(self, seat: int) -> int:
        return (seat + 2) % self.players


class OneHand(Match):
    """A match of exactly one hand between two sides, which may be drawn."""

    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        if not self.results:
            return None
        winner = self.results[0].winner
        return () if winner is None else (winner,)
