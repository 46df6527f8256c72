"""The log of a hub match. Each event holds its outcome, so folding needs no rule."""

from dataclasses import dataclass

from dominoes_engine.hub.moves import End, Play
from dominoes_engine.match import Deal, Moved, Settlement
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Dealt(Deal):
    kind = "hub-dealt"
    hub: Tile
    hands: tuple[Tiles, ...]
    boneyard: Tiles
    starter: int  # the seat that moves first


@dataclass(frozen=True, slots=True)
class Played(Moved):
    kind = "hub-played"
    seat: int
    tile: Tile
    end: End
    goes_on: bool  # the same seat moves again

    @property
    def move(self) -> Play:
        return Play(self.tile, self.end)


@dataclass(frozen=True, slots=True)
class Drew(Moved):
    kind = "hub-drew"
    seat: int
    tile: Tile

    @property
    def move(self) -> Draw:
        return Draw()


@dataclass(frozen=True, slots=True)
class Passed(Moved):
    kind = "hub-passed"
    seat: int

    @property
    def move(self) -> Pass:
        return Pass()


@dataclass(frozen=True, slots=True)
class HandEnded(Settlement):
    kind = "hub-hand-ended"
    points: tuple[int, ...]  # against each seat
