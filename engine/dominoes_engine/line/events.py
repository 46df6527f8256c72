"""The log of a line match. Each event holds its outcome, so folding needs no rule."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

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


class Scored(StrEnum):
    """What a part of a hand's award is for."""

    PIPS = auto()  # those left in one hand
    OWN_PIPS = auto()  # taken off
    ROUNDING = auto()
    HAND = auto()
    AFTER_TIE = auto()


class Item(NamedTuple):
    scored: Scored
    points: int


@dataclass(frozen=True, slots=True)
class HandEnded(Event):
    kind = "hand-ended"
    winner: int | None  # the side, or None for a tie
    went_out: int | None  # the seat, or None for a block
    award: int
    wiped: bool  # six-love: both sides return to zero
    items: tuple[Item, ...] = field(default=(), compare=False)  # they add up to the award
