"""The log of a line match. Each event holds its outcome, so folding needs no rule."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dominoes_engine.game import Event
from dominoes_engine.line.layout import End
from dominoes_engine.line.moves import Play
from dominoes_engine.line.rules import Scored
from dominoes_engine.match import Deal, Moved, Settlement
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Dealt(Deal):
    kind = "dealt"
    hands: tuple[Tiles, ...]
    boneyard: Tiles
    leader: int
    forced_lead: Tile | None  # None if the leader may play any tile


@dataclass(frozen=True, slots=True)
class Played(Moved):
    kind = "played"
    seat: int
    tile: Tile
    end: End | None
    turned: bool
    points: int  # scored at once, for the count or a salida

    @property
    def move(self) -> Play:
        return Play(self.tile, self.end, self.turned)


@dataclass(frozen=True, slots=True)
class Drew(Moved):
    kind = "drew"
    seat: int
    tile: Tile

    @property
    def move(self) -> Draw:
        return Draw()


@dataclass(frozen=True, slots=True)
class Passed(Moved):
    kind = "passed"
    seat: int
    points: int = 0  # to the next seat's side, for a pase corrido

    @property
    def move(self) -> Pass:
        return Pass()


@dataclass(frozen=True, slots=True)
class LeadGiven(Event):
    kind = "lead-given"
    seat: int  # the partner, who now leads


class Item(NamedTuple):
    """One part of what a hand was worth."""

    scored: Scored
    points: int


@dataclass(frozen=True, slots=True)
class HandEnded(Settlement):
    kind = "hand-ended"
    winner: int | None  # the side, or None for a tie
    went_out: int | None  # the seat, or None for a block
    award: int  # what the winner scores
    wiped: bool  # in six-love, all sides go back to zero
    # Release 1.0.0 stored neither of these.
    items: tuple[Item, ...] = field(default=(), compare=False)  # they add up to the award
    seat: int | None = field(default=None, compare=False)  # that went out or took the block
    left: tuple[int, ...] = ()  # the sides that had left, if the match has a cap on hands
