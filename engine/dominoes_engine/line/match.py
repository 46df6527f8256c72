"""A line match: hand after hand to the target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, Self

from dominoes_engine.errors import BadRules, IllegalMove, Malformed
from dominoes_engine.game import Event, Events
from dominoes_engine.line.bonuses import pase_corrido, salida
from dominoes_engine.line.events import Dealt, Drew, HandEnded, LeadGiven, Passed, Played
from dominoes_engine.line.hand import Hand
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import Draw, GiveLead, Move, Pass, Play, parse_move, points_for
from dominoes_engine.line.rules import GAMES, Rules
from dominoes_engine.line.scoring import (
    Finish,
    HandResult,
    flourish,
    forced_lead,
    next_leader,
    settle,
)
from dominoes_engine.line.views import PublicView, SeatView
from dominoes_engine.match import HandByHand, HouseValue
from dominoes_engine.tiles import Tiles, TileSet


@dataclass(frozen=True)
class Match(HandByHand[Move, PublicView, SeatView]):
    event_types = (Dealt, Played, Drew, Passed, LeadGiven, HandEnded)

    rules: Rules
    players: int = 2
    results: tuple[HandResult, ...] = ()
    hand_number: int = 0
    hand: Hand | None = None  # the latest deal, finished or not

    def __post_init__(self) -> None:
        if self.hand is None:
            self.rules.check(self.players)

    @classmethod
    def start(cls, game: str, house: Mapping[str, Any], players: int) -> "Match":
        for name, value in house.items():
            if name not in GAMES[game].takes:
                raise BadRules(name, value, ())
        return cls(GAMES[game].house(**house), players)

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def house_rules(self) -> dict[str, HouseValue]:
        return {"target": self.rules.target, **self.rules.house_rules(self.players)}

    @property
    def tile_set(self) -> TileSet:
        return self.rules.set_for(self.players)

    @property
    def hand_size(self) -> int:
        return self.rules.hand_size(self.players)

    @property
    def moment(self) -> tuple[int, int]:
        return len(self.results), len(self._unsettled.turns) if self._unsettled else 0

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(self.players)

    @cached_property
    def scores(self) -> tuple[int, ...]:
        banked = self.results[-1].scores if self.results else (0,) * len(self.sides)
        if self._unsettled is None:
            return banked
        return tuple(map(sum, zip(banked, self._scored_in_play(), strict=True)))

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        """The hand in play is included."""
        settled = tuple(result.points for result in self.results)
        return (*settled, self._scored_in_play()) if self._unsettled else settled

    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        home = (side for side, score in enumerate(self.scores) if score >= self.rules.target)
        played = self._unsettled is None and len(self.results) >= (self.rules.hands or inf)
        if played and self.places.count(0) == 1:
            return (self.places.index(0),)
        return tuple(home) or None

    @cached_property
    def to_act(self) -> tuple[int, ...]:
        hand = self._unsettled
        return (hand.turn,) if hand and self.winners is None else ()

    @property
    def forced(self) -> tuple[int, Move] | None:
        """A forced lead, a pass, the rest of a draw, or a drawn tile that fits only one way."""
        if not self.hand or not self.to_act:
            return None
        seat, turns = self.hand.turn, self.hand.turns
        if not turns:
            return (seat, Play(self.hand.forced_lead)) if self.hand.forced_lead else None
        if isinstance(turns[-1].move, Draw):
            moves = self.moves(seat)
            return (seat, moves[0]) if len(moves) == 1 else None
        return None if self.hand.foul(Pass()) else (seat, Pass())

    def deal_these(self, hands: Sequence[Tiles], boneyard: Tiles) -> Events:
        leader = next_leader(self.rules, self.results[-1]) if self.results else None
        lead = forced_lead(hands) if leader is None else (leader, None)
        return (Dealt(tuple(hands), boneyard, *lead),)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return self._moves if seat in self.to_act else ()

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        return self.view(*self.to_act).moves

    def parse(self, text: str) -> Move:
        return parse_move(text, self.rules.tile_set)

    def recorded(self, event: Event) -> tuple[int, Move] | None:
        match event:
            case Played(seat, tile, end, turned):
                return seat, Play(tile, end, turned)
            case Drew(seat):
                return seat, Draw()
            case Passed(seat):
                return seat, Pass()
        return None

    def play_recorded(self, seat: int, text: str) -> Self:
        """A record shows that the lead was given away only by who led."""
        if (move := self.parse(text)) == GiveLead():
            raise Malformed("giving the lead away is not written: start with the partner's move")
        partner = (seat + 2) % self.players
        given = GiveLead() in self.moves(partner)
        return (self.play(partner, GiveLead()) if given else self).play(seat, move)

    def _decide(self, seat: int, move: Move) -> Events:
        assert self.hand
        if foul := self.hand.foul(move):
            raise IllegalMove(foul)
        event: Event
        match move:
            case Play(tile, end, turned):
                line, score = self.hand.line.place(tile, end, turned), self._score_of(seat)
                points = points_for(self.rules, line, not score)
                points += salida(self.rules, self.hand.turns, score)
                event = Played(seat, tile, end, turned, points)
            case Draw():
                event = Drew(seat, self.hand.boneyard[0])
            case Pass():
                points = pase_corrido(self.rules, self.hand.turns, self._score_of(seat + 1))
                event = Passed(seat, points)
            case GiveLead():
                event = LeadGiven((seat + 2) % self.players)
        after = self.apply(event)
        assert after.hand
        return (event,) if after.winners or not after.hand.finished else (event, after._settle())

    def _settle(self) -> HandEnded:
        hand = self.hand
        assert hand
        after_tie = bool(self.results) and self.results[-1].winner is None
        before = replace(hand.line, laid=hand.line.laid[:-1])
        last = flourish(hand.line.laid[-1].tile, before.ends.values())
        finish = Finish(self.hand_number, hand.leader, hand.last_to_play, last)
        return settle(self.rules, hand.held, self.scores, after_tie, finish)

    def _score_of(self, seat: int) -> int:
        return self.scores[seat % len(self.sides)]

    def apply(self, event: Event) -> Self:
        if isinstance(event, Dealt):
            hand = Hand.dealt(self.rules, event)
            return replace(self, hand=hand, hand_number=self.hand_number + 1)
        if isinstance(event, HandEnded):
            return replace(self, results=(*self.results, self._result(event)))
        assert self.hand and isinstance(event, Played | Drew | Passed | LeadGiven)
        return replace(self, hand=self.hand.apply(event))

    def public(self) -> PublicView:
        return self._public

    @cached_property
    def _public(self) -> PublicView:
        hand = self.hand
        return PublicView(
            rules=self.rules,
            scores=self.scores,
            results=self.results,
            hand_number=self.hand_number,
            line=hand.line if hand else Line(self.rules.spinner, (), self.tile_set),
            turns=hand.turns if hand else (),
            forced_lead=hand.forced_lead if hand else None,
            turn=next(iter(self.to_act), None),
            tile_counts=tuple(map(len, hand.held)) if hand else (0,) * self.players,
            boneyard=hand.stock if hand else 0,
            lead_given=bool(hand and hand.lead_given),
        )

    def view(self, seat: int) -> SeatView:
        held = self.hand.held[seat] if self.hand else ()
        drawn = tuple(tile for by, tile in self.hand.drawn if by == seat) if self.hand else ()
        return SeatView(self.public(), seat, tuple(sorted(held, reverse=True)), drawn)

    @property
    def _unsettled(self) -> Hand | None:
        return self.hand if self.hand_number > len(self.results) else None

    def _scored_in_play(self) -> tuple[int, ...]:
        scored = [0] * len(self.sides)
        for turn in self.hand.turns if self.hand else ():
            if turn.points:
                scored[(turn.seat + isinstance(turn.move, Pass)) % len(scored)] += turn.points
        return tuple(scored)

    def _result(self, end: HandEnded) -> HandResult:
        assert self.hand

        def awarded(counts: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(
                0 if end.wiped else count + end.award * (side == end.winner)
                for side, count in enumerate(counts)
            )

        return HandResult(
            hands=tuple(tuple(sorted(held, reverse=True)) for held in self.hand.held),
            leader=self.hand.leader,
            last_to_play=self.hand.last_to_play,
            winner=end.winner,
            went_out=end.went_out,
            award=end.award,
            wiped=end.wiped,
            points=awarded(self._scored_in_play()),
            scores=awarded(self.scores),
            items=end.items or self._settle().items,  # the first release logged none
            seat=end.seat,
        )
