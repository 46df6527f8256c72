"""What line and hub matches share: they are dealt hand after hand, and a record can hold them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self, cast

from dominoes_engine.errors import BadRules
from dominoes_engine.game import Event, Events, Game, MoveT, PublicT, SeatT
from dominoes_engine.house import HouseValue, MatchRules
from dominoes_engine.moves import Draw, Pass, Play, Turn
from dominoes_engine.tiles import Tile, Tiles, TileSet, highest_first, shuffled
from dominoes_engine.views import HandResult, SeatView


class Deal(Event):
    """The first event of a hand."""

    __slots__ = ()
    hands: tuple[Tiles, ...]
    boneyard: Tiles


class Moved(Event, ABC):
    """A seat played, drew or passed. These are the events that a record lists as moves."""

    __slots__ = ()
    seat: int

    @property
    @abstractmethod
    def move(self) -> Play | Draw | Pass: ...


class Settlement(Event):
    """The last event of a hand, which says what it was worth."""

    __slots__ = ()


# It has no repr, so that no tile can reach a log line.
@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class BaseHand(ABC):
    """One deal from its first move to its last, with the hidden tiles.

    Each family's `Hand` adds the tiles on its table.
    """

    held: tuple[Tiles, ...]  # by each seat
    boneyard: Tiles  # in the order in which it is drawn
    turn: int  # the seat to move
    turns: tuple[Turn, ...] = ()
    drawn: tuple[tuple[int, Tile], ...] = ()  # each tile drawn, with the seat that drew it

    @abstractmethod
    def apply(self, event: Event) -> Self:
        """Return the hand after an event of its play."""

    @property
    def stock(self) -> int:
        """How many tiles the boneyard has, less any that the rules keep in reserve."""
        return len(self.boneyard)

    @property
    def someone_is_out(self) -> bool:
        return not all(self.held)

    @property
    def turned_over(self) -> tuple[Tiles, ...]:
        """Each seat's tiles, sorted as they are shown when the hand ends."""
        return tuple(map(highest_first, self.held))

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % len(self.held)

    def _held_after_playing(self, seat: int, tile: Tile) -> tuple[Tiles, ...]:
        held = list(self.held)
        held[seat] = tuple(each for each in held[seat] if each != tile)
        return tuple(held)

    def _after_drawing(self, turn: Turn, tile: Tile) -> Self:
        held = list(self.held)
        held[turn.seat] += (tile,)
        return replace(
            self,
            held=tuple(held),
            boneyard=tuple(each for each in self.boneyard if each != tile),
            turns=(*self.turns, turn),
            drawn=(*self.drawn, (turn.seat, tile)),
        )


@dataclass(frozen=True)
class HandByHand(Game[MoveT, PublicT, SeatT]):
    """A match of several hands. A family of games says how one is played, scored and won."""

    games: ClassVar[Mapping[str, MatchRules]]  # the family's, by their keys
    seat_view: ClassVar[Callable[..., SeatView]]  # the family's subclass

    rules: MatchRules
    players: int = 2
    results: tuple[HandResult, ...] = ()
    hand_number: int = 0  # of the latest deal, from 1
    hand: BaseHand | None = None  # the latest deal, finished or not

    def __post_init__(self) -> None:
        if self.hand is None:
            self.rules.check(self.players)

    @classmethod
    def start(cls, game: str, house: Mapping[str, Any], players: int) -> Self:
        """Return an undealt match of that game with those house rules, or raise `BadRules`."""
        standard = cls.games[game]
        for rule, value in house.items():
            if rule not in standard.takes:
                raise BadRules(rule, value, ())
        return cls(standard.house(**house), players)

    @abstractmethod
    def deal_these(self, hands: Sequence[Tiles], boneyard: Tiles) -> Events:
        """Deal known tiles, as from a record."""

    @abstractmethod
    def _hand_from(self, deal: Any) -> BaseHand:
        """Return the hand that the family's `Deal` begins."""

    @abstractmethod
    def _result_of(self, settlement: Any) -> HandResult:
        """Return the result that the family's `Settlement` gives the latest hand."""

    @abstractmethod
    def _public_view(self, **shared: Any) -> PublicT:
        """Return the family's public view, given the fields that every public view has."""

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def house_rules(self) -> dict[str, HouseValue]:
        return self.rules.house_rules(self.players)

    @property
    def tile_set(self) -> TileSet:
        return self.rules.set_for(self.players)

    @property
    def hand_size(self) -> int:
        return self.rules.hand_size(self.players)

    @property
    def to_shuffle(self) -> Tiles:
        """The tiles from which the next hand is dealt."""
        return self.tile_set.tiles

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(self.players)

    @property
    def moment(self) -> tuple[int, int]:
        """How many hands are finished, and how many moves of the next have been made."""
        hand = self._unsettled
        return len(self.results), len(hand.turns) if hand else 0

    @cached_property
    def scores(self) -> tuple[int, ...]:
        banked = self.results[-1].scores if self.results else (0,) * len(self.sides)
        if self._unsettled is None:
            return banked
        return added(banked, self._scored_in_play())

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        settled = tuple(result.points for result in self.results)
        return (*settled, self._scored_in_play()) if self._unsettled else settled

    @cached_property
    def to_act(self) -> tuple[int, ...]:
        hand = self._unsettled
        return (hand.turn,) if hand and self.winners is None else ()

    def deal(self, rng: Random) -> Events:
        return self.deal_from(shuffled(rng, self.to_shuffle))

    def deal_from(self, tiles: Tiles) -> Events:
        """Deal a whole hand to each seat in turn. The rest are the boneyard."""
        size = self.hand_size
        hands = [tiles[seat * size : (seat + 1) * size] for seat in range(self.players)]
        return self.deal_these(hands, tiles[self.players * size :])

    def moves(self, seat: int) -> tuple[MoveT, ...]:
        return self._moves if seat in self.to_act else ()

    def recorded(self, event: Event) -> tuple[int, MoveT] | None:
        """Return the seat and move that a record has for an event, if it has any."""
        return (event.seat, cast(MoveT, event.move)) if isinstance(event, Moved) else None

    def decide_recorded(self, seat: int, text: str) -> Events:
        """Return the events of a move as a record writes it."""
        return self.decide(seat, self.parse(text))

    def apply(self, event: Event) -> Self:
        if isinstance(event, Deal):
            return replace(self, hand=self._hand_from(event), hand_number=self.hand_number + 1)
        if isinstance(event, Settlement):
            return replace(self, results=(*self.results, self._result_of(event)))
        assert self.hand
        return replace(self, hand=self.hand.apply(event))

    def public(self) -> PublicT:
        return self._public

    def view(self, seat: int) -> SeatT:
        return cast(SeatT, self._seen_by(seat))

    def _scored_in_play(self) -> tuple[int, ...]:
        """Return what each side has scored in the latest hand, before it is settled."""
        return (0,) * len(self.sides)

    @property
    def _unsettled(self) -> BaseHand | None:
        """The latest hand, unless it already has its result."""
        return self.hand if self.hand_number > len(self.results) else None

    @cached_property
    def _moves(self) -> tuple[MoveT, ...]:
        return tuple(self._seen_by(self.to_act[0]).moves)

    @cached_property
    def _public(self) -> PublicT:
        hand = self.hand
        return self._public_view(
            rules=self.rules,
            scores=self.scores,
            results=self.results,
            hand_number=self.hand_number,
            turns=hand.turns if hand else (),
            turn=self.to_act[0] if self.to_act else None,
            tile_counts=tuple(map(len, hand.held)) if hand else (0,) * self.players,
            boneyard=hand.stock if hand else 0,
        )

    def _seen_by(self, seat: int) -> SeatView:
        held: Tiles = ()
        drawn: Tiles = ()
        if self.hand:
            held = highest_first(self.hand.held[seat])
            drawn = tuple(tile for drawer, tile in self.hand.drawn if drawer == seat)
        return type(self).seat_view(self.public(), seat, held, drawn)


AnyMatch = HandByHand[Any, Any, Any]


def added(scores: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
    """Return each side's score with its points added."""
    return tuple(score + more for score, more in zip(scores, points, strict=True))
