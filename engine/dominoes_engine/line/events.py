"""The log of a line match. Each event holds its outcome, so folding needs no rule."""

from dataclasses import dataclass

from dominoes_engine.game import Event
from dominoes_engine.line.layout import End
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "dealt"
    hands: tuple[Tiles, ...]
    boneyard: Tiles
    leader: int
    forced_lead: Tile | None


@dataclass(frozen=True, slots=True)
class Played(Event):
    kind = "played"
    seat: int
    tile: Tile
    end: End | None
    turned: bool
    points: int


@dataclass(frozen=True, slots=True)
class Drew(Event):
    kind = "drew"
    seat: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Passed(Event):
    kind = "passed"
    seat: int


@dataclass(frozen=True, slots=True)
class HandEnded(Event):
    kind = "hand-ended"
    winner: int | None  # the side, or None for a tie
    went_out: int | None  # the seat, or None for a block
    award: int
    wiped: bool  # six-love: both sides return to zero
