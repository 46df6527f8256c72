"""The log of a hub match."""

from dataclasses import dataclass

from dominoes_engine.game import Event
from dominoes_engine.hub.moves import End
from dominoes_engine.match import Deal
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Dealt(Deal):
    kind = "hub-dealt"
    hub: Tile
    hands: tuple[Tiles, ...]
    boneyard: Tiles
    starter: int


@dataclass(frozen=True, slots=True)
class Played(Event):
    kind = "hub-played"
    seat: int
    tile: Tile
    end: End
    goes_on: bool


@dataclass(frozen=True, slots=True)
class Drew(Event):
    kind = "hub-drew"
    seat: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Passed(Event):
    kind = "hub-passed"
    seat: int


@dataclass(frozen=True, slots=True)
class HandEnded(Event):
    kind = "hub-hand-ended"
    points: tuple[int, ...]  # against each seat
