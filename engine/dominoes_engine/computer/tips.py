"""What a tutor says: one move set against another, by a fact that the seat can check."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple

from dominoes_engine.game import MoveT, SeatT


class Point(Enum):
    """What a contrast is about. The comments say what `mine` and `theirs` then count."""

    ONLY_MOVE = auto()
    EITHER = auto()  # no other move is clearly worse
    ON_AVERAGE = auto()  # no plain fact tells them apart
    SCORES = auto()  # points
    LOCKS = auto()  # the pips left in hand; only the move locks the line
    STAYS_OPEN = auto()  # the same; only the rival does
    STARVES = auto()  # the ends showing a number that `seat` lacks, such as `number`
    STUCK = auto()  # the same, and with the move that is every end
    SPARES_PARTNER = auto()  # the same, of the partner
    ANSWERS = auto()  # the own tiles that fit afterwards
    SHEDS_DOUBLE = auto()
    SHEDS_PIPS = auto()  # what the tile costs
    KEEPS_NUMBER = auto()  # the rival spends the last tile that shows `number`
    REPLIES = auto()  # the hidden tiles that fit afterwards
    UNMARKS = auto()
    CHAIN = auto()  # the own tiles that can then be laid in a row on its own train


class Contrast(NamedTuple):
    point: Point
    mine: int = 0  # with the move
    theirs: int = 0  # with its rival
    number: int = 0
    seat: int = 0


@dataclass(frozen=True, slots=True)
class Tip(Generic[MoveT]):
    move: MoveT
    rival: MoveT  # the move itself, if there is no other
    contrast: Contrast
    gain: float = 0  # in the hand's points, on average over the deals the seat could be facing


@dataclass(frozen=True, slots=True)
class Slip(Generic[SeatT, MoveT]):
    """A move that was clearly not the best. It is the tip's rival."""

    event: int  # its place in the log
    hand: int  # from 1
    view: SeatT
    tip: Tip[MoveT]
    clear: bool  # enough for a puzzle: a large cost, one right answer and a plain reason


@dataclass(frozen=True, slots=True)
class Report(Generic[SeatT, MoveT]):
    slips: tuple[Slip[SeatT, MoveT], ...]  # the three costliest
    choices: int
    sound: int  # of those, the best move or too close to it to tell
