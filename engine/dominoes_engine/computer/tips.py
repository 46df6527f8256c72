"""What a tutor says: a move is set against a rival move, by a fact that the seat can check."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple

from dominoes_engine.game import MoveT, SeatT


class Point(Enum):
    """The point that a contrast makes. Where it counts something, the comment says what."""

    ONLY_MOVE = auto()  # there is no rival
    EITHER = auto()  # no rival is clearly worse
    ON_AVERAGE = auto()  # the move does better, but no plain fact says why
    SCORES = auto()  # counts the points scored at once
    LOCKS = auto()  # only the move locks the line; counts the pips left in hand
    STAYS_OPEN = auto()  # only the rival locks the line; counts the pips left in hand
    STARVES = auto()  # counts the ends that `seat` lacks, of which `number` is one
    STUCK = auto()  # counts as STARVES does, and after the move `seat` lacks every end
    SPARES_PARTNER = auto()  # counts as STARVES does, where `seat` is the partner
    ANSWERS = auto()  # counts the tiles kept that fit afterwards
    SHEDS_DOUBLE = auto()  # the move plays the double of `number`, and the rival no double
    SHEDS_PIPS = auto()  # counts what the tile would cost if it were kept
    KEEPS_NUMBER = auto()  # the rival spends the seat's last tile that shows `number`
    REPLIES = auto()  # counts the hidden tiles that fit afterwards
    UNMARKS = auto()  # only the move takes the mark off the seat's train
    CHAIN = auto()  # counts the tiles kept that can then be laid in a row on the seat's train


class Contrast(NamedTuple):
    point: Point
    mine: int = 0  # the count with the move
    theirs: int = 0  # the count with its rival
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
    """A move that was clearly not the best. The move that was played is the tip's rival."""

    event: int  # its place in the log
    hand: int  # from 1
    view: SeatT  # what the seat saw as it chose
    tip: Tip[MoveT]
    clear: bool  # it would make a puzzle: it has a large cost, one right answer and a plain reason


@dataclass(frozen=True, slots=True)
class Report(Generic[SeatT, MoveT]):
    """A review of one seat's play."""

    slips: tuple[Slip[SeatT, MoveT], ...]  # the three costliest
    choices: int  # the turns on which it had more than one play
    sound: int  # those on which it made the best move, or one too close to tell from it
