"""A hub match: a set number of hands, each around a lower double."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add
from typing import Any

from dominoes_engine.errors import BadRules, IllegalMove
from dominoes_engine.game import Event, Events
from dominoes_engine.hub.events import Dealt, Drew, HandEnded, Passed, Played
from dominoes_engine.hub.hand import Hand
from dominoes_engine.hub.moves import Foul, Move, Play, parse_move
from dominoes_engine.hub.rules import GAMES, Rules
from dominoes_engine.hub.views import HandResult, PublicView, SeatView
from dominoes_engine.match import HandByHand, HouseValue
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tile, Tiles, TileSet


@dataclass(frozen=True)
class Match(HandByHand[Move, PublicView, SeatView]):
    event_types = (Dealt, Played, Drew, Passed, HandEnded)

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
            if name not in ("rounds", *GAMES[game].takes):
                raise BadRules(name, value, ())
        return cls(GAMES[game].house(**house), players)

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def house_rules(self) -> dict[str, HouseValue]:
        return {"rounds": self.rules.rounds, **self.rules.house_rules(self.players)}

    @property
    def tile_set(self) -> TileSet:
        return self.rules.tile_set

    @property
    def hand_size(self) -> int:
        return self.rules.hand_size(self.players)

    @property
    def to_shuffle(self) -> Tiles:
        return tuple(tile for tile in self.tile_set.tiles if tile != self._next_hub)

    @property
    def moment(self) -> tuple[int, int]:
        return len(self.results), len(self.public().turns) if self.to_act else 0

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(self.players))

    @property
    def scores(self) -> tuple[int, ...]:
        return self.results[-1].scores if self.results else (0,) * self.players

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        settled = tuple(result.points for result in self.results)
        return (*settled, (0,) * self.players) if self.to_act else settled

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(sum(other < score for other in self.scores) for score in self.scores)

    @property
    def winners(self) -> tuple[int, ...] | None:
        if len(self.results) < self.rules.rounds:
            return None
        return tuple(seat for seat, place in enumerate(self.places) if place == 0)

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.hand.turn,) if self.hand and self.hand_number > len(self.results) else ()

    @property
    def forced(self) -> tuple[int, Move] | None:
        """A draw, a pass, or a drawn tile that fits only one way."""
        for seat in self.to_act:
            move, *others = self.moves(seat)
            if not others and (self.public().has_drawn or not isinstance(move, Play)):
                return seat, move
        return None

    def deal_these(self, hands: Sequence[Tiles], boneyard: Tiles) -> Events:
        return (Dealt(self._next_hub, tuple(hands), boneyard, self.hand_number % self.players),)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return self.view(seat).moves

    def parse(self, text: str) -> Move:
        return parse_move(text, self.tile_set)

    def recorded(self, event: Event) -> tuple[int, Move] | None:
        if isinstance(event, Played):
            return event.seat, Play(event.tile, event.end)
        if isinstance(event, Drew | Passed):
            return event.seat, Draw() if isinstance(event, Drew) else Pass()
        return None

    def _decide(self, seat: int, move: Move) -> Events:
        hand, view = self.hand, self.view(seat)
        assert hand
        if move not in view.moves:
            raise IllegalMove(_foul(view, move))
        event: Played | Drew | Passed
        if isinstance(move, Play):
            kept = tuple(tile for tile in view.hand if tile != move.tile)
            goes_on = hand.layout.place(seat, move.tile, move.end).goes_on(seat, kept)
            event = Played(seat, move.tile, move.end, goes_on)
        else:
            event = Drew(seat, hand.boneyard[0]) if move == Draw() else Passed(seat)
        if not (after := hand.apply(event)).finished:
            return (event,)
        return event, HandEnded(tuple(sum(map(self.rules.cost, held)) for held in after.held))

    def apply(self, event: Event) -> "Match":
        if isinstance(event, Dealt):
            hand = Hand.dealt(self.rules, event)
            return replace(self, hand=hand, hand_number=self.hand_number + 1)
        assert self.hand
        if isinstance(event, HandEnded):
            hands = tuple(tuple(sorted(held, reverse=True)) for held in self.hand.held)
            result = HandResult(hands, event.points, tuple(map(add, self.scores, event.points)))
            return replace(self, results=(*self.results, result))
        assert isinstance(event, Played | Drew | Passed)
        return replace(self, hand=self.hand.apply(event))

    def public(self) -> PublicView:
        return self._public

    @cached_property
    def _public(self) -> PublicView:
        hand = self._in_view
        return PublicView(
            rules=self.rules,
            scores=self.scores,
            results=self.results,
            hand_number=self.hand_number,
            layout=hand.layout,
            turns=hand.turns,
            turn=next(iter(self.to_act), None),
            tile_counts=tuple(map(len, hand.held)),
            boneyard=len(hand.boneyard),
        )

    def view(self, seat: int) -> SeatView:
        hand = self._in_view
        drawn = tuple(tile for by, tile in hand.drawn if by == seat)
        return SeatView(self.public(), seat, tuple(sorted(hand.held[seat], reverse=True)), drawn)

    @property
    def _in_view(self) -> Hand:
        """Before the first deal, an empty table."""
        return self.hand or Hand.dealt(
            self.rules, Dealt(self._next_hub, ((),) * self.players, (), 0)
        )

    @property
    def _next_hub(self) -> Tile:
        number = self.rules.set - self.hand_number
        return Tile(number, number)


def _foul(view: SeatView, move: Move) -> Foul:
    layout = view.public.layout
    if isinstance(move, Play):
        if move.tile not in view.hand:
            return Foul.NOT_HELD
        is_open = move.end in layout.ends(view.seat)
        return Foul.NO_MATCH if is_open else layout.closed(view.seat, move.end)
    if view.plays:
        return Foul.MUST_PLAY
    return Foul.NO_DRAWING if move == Draw() else Foul.MUST_DRAW
