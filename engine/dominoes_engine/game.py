"""The one interface of every game: a move is checked into events, which fold into a new state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import reduce
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from dominoes_engine.errors import IllegalMove, Refusal

MoveT = TypeVar("MoveT")
PublicT = TypeVar("PublicT")
SeatT = TypeVar("SeatT")


class Event:
    """Something that happened, with its outcome spelt out. Subclasses are frozen dataclasses.

    `kind` and the field names are how an event is stored, so they never change.
    """

    __slots__ = ()
    kind: ClassVar[str]


Events = tuple[Event, ...]


class Game(ABC, Generic[MoveT, PublicT, SeatT]):
    """An immutable game in progress. All chance is in the deal."""

    __slots__ = ()
    event_types: ClassVar[tuple[type[Event], ...]]

    @property
    @abstractmethod
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each side's score. To rank sides, use `places`."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...] | None:
        """The sides that won (none, in a lost solitaire), or None until the game is over."""

    @property
    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """The seats that may move; empty before a deal and after the end."""

    @abstractmethod
    def deal(self, rng: Random) -> Events:
        """Shuffle and deal, when `needs_deal`."""

    @abstractmethod
    def moves(self, seat: int) -> tuple[MoveT, ...]:
        """The seat's distinct legal moves. `str(move)` is what `parse` reads."""

    @abstractmethod
    def parse(self, text: str) -> MoveT:
        """Read a move, or raise `Malformed`."""

    @abstractmethod
    def _decide(self, seat: int, move: MoveT) -> Events:
        """`decide`, for a seat known to be on turn."""

    @abstractmethod
    def apply(self, event: Event) -> Self:
        """The state after an event. It checks nothing, so old logs outlive a change of rule."""

    @abstractmethod
    def public(self) -> PublicT:
        """What a spectator sees."""

    @abstractmethod
    def view(self, seat: int) -> SeatT:
        """What one seat sees."""

    @property
    def forced(self) -> tuple[int, MoveT] | None:
        """The seat and move that follow without anyone being asked."""
        return None

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        """The score sheet: each side's points in each deal."""
        return (self.scores,)

    @property
    def places(self) -> tuple[int, ...]:
        """Each side's place as things stand, from 0. Sides that are level share one."""
        scores = self.scores
        return tuple(sum(other > score for other in scores) for score in scores)

    @property
    def needs_deal(self) -> bool:
        return self.winners is None and not self.to_act

    def side_of(self, seat: int) -> int:
        return next(side for side, seats in enumerate(self.sides) if seat in seats)

    def ranking(self, left: Sequence[int]) -> tuple[int, ...]:
        """`places`, once the sides in `left` have left in that order. The first to go is last."""
        stayed = [at for side, at in enumerate(self.places) if side not in left]
        return tuple(
            len(self.sides) - 1 - left.index(side)
            if side in left
            else sum(other < at for other in stayed)
            for side, at in enumerate(self.places)
        )

    def winners_after(self, left: Sequence[int]) -> tuple[int, ...]:
        """The sides that win if it ends here: the best placed of those that have not left."""
        first = (side for side, at in enumerate(self.ranking(left)) if at == 0)
        return () if self.winners == () else tuple(side for side in first if side not in left)

    def winners_without(self, seat: int) -> tuple[int, ...]:
        """The sides that win if `seat` gives up: the best placed of the others."""
        return self.winners_after([self.side_of(seat)])

    def decide(self, seat: int, move: MoveT) -> Events:
        """What a move brings about, or `IllegalMove`."""
        if seat not in self.to_act:
            raise IllegalMove(Refusal.OUT_OF_TURN if self.to_act else Refusal.NOT_IN_PLAY)
        return self._decide(seat, move)

    def fold(self, events: Iterable[Event]) -> Self:
        return reduce(lambda game, event: game.apply(event), events, self)

    def play(self, seat: int, move: MoveT) -> Self:
        return self.fold(self.decide(seat, move))
