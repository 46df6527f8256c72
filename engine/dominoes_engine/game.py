"""The one interface of every game: a move is checked into events, which fold into a new state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from dominoes_engine.errors import IllegalMove, Refusal

MoveT = TypeVar("MoveT")
PublicT = TypeVar("PublicT")  # what a spectator sees
SeatT = TypeVar("SeatT")  # what one seat sees


class Event:
    """Something that happened, with its outcome spelt out. Subclasses are frozen dataclasses.

    `kind` and the field names are how an event is stored, so they never change.
    """

    __slots__ = ()
    kind: ClassVar[str]


Events = tuple[Event, ...]


class Game(ABC, Generic[MoveT, PublicT, SeatT]):
    """An immutable game in progress. All chance is in the deal.

    Seats and sides are numbered from 0. A side is one seat, or two partners who share a score.
    """

    __slots__ = ()
    event_types: ClassVar[tuple[type[Event], ...]]

    @property
    @abstractmethod
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each side's score. In some games less is better, so use `places` to rank them."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...] | None:
        """The sides that won (none, in a lost solitaire), or None until the game is over."""

    @property
    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """The seats that may move. There are none before a deal and after the end."""

    @abstractmethod
    def deal(self, rng: Random) -> Events:
        """Shuffle, and return the events of the deal. Call it only when `needs_deal`."""

    @abstractmethod
    def moves(self, seat: int) -> tuple[MoveT, ...]:
        """Return the seat's distinct legal moves. Buttons rely on their order, so it is fixed."""

    @abstractmethod
    def parse(self, text: str) -> MoveT:
        """Read a move as `str(move)` writes it, or raise `Malformed`."""

    @abstractmethod
    def _decide(self, seat: int, move: MoveT) -> Events:
        """Do the work of `decide`, which has checked that the seat is on turn."""

    @abstractmethod
    def apply(self, event: Event) -> Self:
        """Return the state after an event, unchecked, so that old logs outlive a change of rule."""

    @abstractmethod
    def public(self) -> PublicT:
        """Return what a spectator sees."""

    @abstractmethod
    def view(self, seat: int) -> SeatT:
        """Return what one seat sees."""

    @property
    def forced(self) -> tuple[int, MoveT] | None:
        """The seat and move that follow without anyone being asked, if there are any."""
        return None

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        """The score sheet: a row for each deal, with each side's points in it."""
        return (self.scores,)

    @property
    def places(self) -> tuple[int, ...]:
        """Each side's place as things stand, from 0. Sides that are level share one."""
        best_first = sorted(self.scores, reverse=True)
        return tuple(best_first.index(score) for score in self.scores)

    @property
    def leaders(self) -> tuple[int, ...]:
        """The sides that are in first place as things stand."""
        return tuple(side for side, place in enumerate(self.places) if place == 0)

    @property
    def needs_deal(self) -> bool:
        return self.winners is None and not self.to_act

    def side_of(self, seat: int) -> int:
        return next(side for side, seats in enumerate(self.sides) if seat in seats)

    def ranking(self, left: Sequence[int]) -> tuple[int, ...]:
        """Return `places` once the sides in `left` have left, in that order.

        The sides that stayed keep their order, and the first to leave comes last.
        """
        places = self.places
        stayed = sorted(place for side, place in enumerate(places) if side not in left)
        last = len(places) - 1
        return tuple(
            last - left.index(side) if side in left else stayed.index(place)
            for side, place in enumerate(places)
        )

    def winners_after(self, left: Sequence[int]) -> tuple[int, ...]:
        """Return the sides that win if it ends here: the best placed of those not in `left`."""
        if self.winners == ():
            return ()
        ranking = self.ranking(left)
        return tuple(side for side, place in enumerate(ranking) if place == 0 and side not in left)

    def overlooking(self, left: Sequence[int]) -> Self:
        """Return the game, ready to decide a move now that the sides in `left` have left.

        Only a cap on hands takes any notice, since it looks only at the sides that stayed.
        """
        return self

    def decide(self, seat: int, move: MoveT) -> Events:
        """Return the events that a move brings about, or raise `IllegalMove`."""
        if seat not in self.to_act:
            raise IllegalMove(Refusal.OUT_OF_TURN if self.to_act else Refusal.NOT_IN_PLAY)
        return self._decide(seat, move)

    def fold(self, events: Iterable[Event]) -> Self:
        """Return the state after all these events."""
        game = self
        for event in events:
            game = game.apply(event)
        return game

    def play(self, seat: int, move: MoveT) -> Self:
        """Return the state after a move, or raise `IllegalMove`."""
        return self.fold(self.decide(seat, move))


@cache
def each_alone(players: int) -> tuple[tuple[int, ...], ...]:
    """Return the sides of a game that has no partners."""
    return tuple((seat,) for seat in range(players))
