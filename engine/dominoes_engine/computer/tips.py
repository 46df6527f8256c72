"""What a tutor says: a move is set against a rival move, by a fact that the seat can check."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple

from dominoes_engine.game import MoveT, SeatT


class Point(Enum):
    """The point that a contrast makes. Where it counts something, the comment says what."""

    ONLY_MOVE = auto()  # there is no rival
    GOES_OUT = auto()  # it is the seat's last tile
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
    LEAVES = auto()  # nothing else differs; the counts are the numbers that each leaves open
    LEADS_DOUBLE = auto()  # counts the tiles kept that show its `number`; `seat` is the partner
    LONG_NUMBER = auto()  # only the move leaves `number` open; counts the tiles kept that show it
    RESPECTS = auto()  # only the move leaves open the `number` that the partner in `seat` led
    HELPS = auto()  # only the move leaves open a `number` that the partner in `seat` has shown
    COVERS = auto()  # only the move covers a `number` that the opponent in `seat` has repeated
    UNMARKS = auto()  # only the move takes the mark off the seat's train
    CHAIN = auto()  # counts the tiles kept that can then be laid in a row on the seat's train


class Contrast(NamedTuple):
    point: Point
    mine: int = 0  # the count with the move
    theirs: int = 0  # the count with its rival
    number: int = 0
    seat: int = 0


class Weighed(NamedTuple):
    """A contrast, with how much of the difference between two moves it is taken to explain."""

    weight: float
    contrast: Contrast


@dataclass(frozen=True, slots=True)
class Tip(Generic[MoveT]):
    move: MoveT
    rival: MoveT  # the move itself, if there is no other
    contrast: Contrast
    gain: float = 0  # in the chance of winning the match, from 0 to 1
    merits: tuple["Tip[MoveT]", ...] = ()  # where either is fine, what each has over the other
    is_hurried: bool = False  # its search was smaller than a review's, which might disagree


@dataclass(frozen=True, slots=True)
class Slip(Generic[SeatT, MoveT]):
    """A move that was clearly not the best. The move that was played is the tip's rival."""

    event: int  # its place in the log
    hand: int  # from 1
    moves_before: int  # in that hand
    view: SeatT  # what the seat saw as it chose
    tip: Tip[MoveT]
    clear: bool  # it would make a puzzle: it has a large cost, one right answer and a plain reason


class Split(NamedTuple):
    """What took a side from an even chance to where it ended. Each is a change in that chance."""

    own: float  # its moves, against those that `medium` would have made
    others: float  # the same of its opponents' moves
    luck: float


@dataclass(frozen=True, slots=True)
class Report(Generic[SeatT, MoveT]):
    """A review of one seat's play."""

    slips: tuple[Slip[SeatT, MoveT], ...]  # the costliest first
    choices: int  # the turns on which it had more than one play
    accuracy: float | None  # the share of what was at stake that it kept; None if too little was
