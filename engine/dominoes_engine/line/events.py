"""The log of a line match. Each event holds its outcome, so folding needs no rule."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from dominoes_engine.game import Event
from dominoes_engine.line.layout import End
from dominoes_engine.match import Deal
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Dealt(Deal):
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
    points: int = 0  # to the next seat's side, for a pase corrido


@dataclass(frozen=True, slots=True)
class LeadGiven(Event):
    kind = "lead-given"
    seat: int  # who now leads


class Scored(StrEnum):
    """What points are for."""

    PIPS = auto()  # those left in one hand
    OWN_PIPS = auto()  # taken off
    ROUNDING = auto()
    HAND = auto()
    AFTER_TIE = auto()
    TOO_FEW = auto()  # taken off, since it is under the least that a first score may be
    CAPICUA = auto()  # going out with a tile whose two numbers are the two ends
    CHUCHAZO = auto()  # going out on the double blank
    TRANQUE = auto()  # winning a block
    EARLY_HAND = auto()
    SALIDA = auto()  # in play: the lead makes the next seat pass, and the partner follows it
    PASE_CORRIDO = auto()  # in play: the other three pass


class Item(NamedTuple):
    scored: Scored
    points: int


@dataclass(frozen=True, slots=True)
class HandEnded(Event):
    kind = "hand-ended"
    winner: int | None  # the side, or None for a tie
    went_out: int | None  # the seat, or None for a block
    award: int
    wiped: bool  # six-love: all sides return to zero
    items: tuple[Item, ...] = field(default=(), compare=False)  # they add up to the award
    seat: int | None = field(default=None, compare=False)  # that went out or took the block
