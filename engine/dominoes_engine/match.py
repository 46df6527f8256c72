"""What line and hub matches share: they are dealt hand after hand, and a record can hold them."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Self

from dominoes_engine.game import Event, Events, Game, MoveT, PublicT, SeatT
from dominoes_engine.tiles import Tiles, TileSet, shuffled

HouseValue = int | bool | str


class HandByHand(Game[MoveT, PublicT, SeatT]):
    players: int
    hand_number: int  # from 1

    @property
    @abstractmethod
    def game(self) -> str:
        """Its key."""

    @property
    @abstractmethod
    def house_rules(self) -> dict[str, HouseValue]:
        """Its length, and whatever else is not the game's own."""

    @property
    @abstractmethod
    def tile_set(self) -> TileSet: ...

    @property
    @abstractmethod
    def hand_size(self) -> int: ...

    @property
    @abstractmethod
    def moment(self) -> tuple[int, int]:
        """How many hands are finished, and how many moves of the next."""

    @abstractmethod
    def deal_these(self, hands: Sequence[Tiles], boneyard: Tiles) -> Events:
        """Deal known tiles, as from a record."""

    @abstractmethod
    def recorded(self, event: Event) -> tuple[int, MoveT] | None:
        """The seat and move that a record has for an event."""

    @property
    def to_shuffle(self) -> Tiles:
        """For the next hand."""
        return self.tile_set.tiles

    def deal(self, rng: Random) -> Events:
        return self.deal_from(shuffled(rng, self.to_shuffle))

    def deal_from(self, tiles: Tiles) -> Events:
        """A whole hand to each seat in turn; the rest are the boneyard."""
        size = self.hand_size
        hands = [tiles[seat * size : (seat + 1) * size] for seat in range(self.players)]
        return self.deal_these(hands, tiles[self.players * size :])

    def play_recorded(self, seat: int, text: str) -> Self:
        return self.play(seat, self.parse(text))


class Deal(Event):
    """The first event of a hand."""

    __slots__ = ()
    hands: tuple[Tiles, ...]
    boneyard: Tiles
