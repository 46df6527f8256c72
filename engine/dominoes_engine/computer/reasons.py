"""Why a move is advised. Each reason is a fact that the seat can check for itself."""

from dataclasses import dataclass

from dominoes_engine.line import Move


@dataclass(frozen=True, slots=True)
class OnlyMove:
    """There is no choice: the forced lead, a draw, a pass or the one play that fits."""


@dataclass(frozen=True, slots=True)
class GoesOut:
    """It plays the seat's last tile."""


@dataclass(frozen=True, slots=True)
class Scores:
    """It scores `points` at once."""

    points: int


@dataclass(frozen=True, slots=True)
class LocksLine:
    """No tile off the table fits afterwards, and the seat is left holding `pips`."""

    pips: int


@dataclass(frozen=True, slots=True)
class Starves:
    """It leaves `numbers` open, and the opponent in `seat` drew or passed on them and has none."""

    seat: int
    numbers: tuple[int, ...]
    drew: bool  # on all of them; otherwise passed on all of them


@dataclass(frozen=True, slots=True)
class SparesPartner:
    """It takes `number` off the ends, and the partner in `seat` has shown they have none."""

    seat: int
    number: int


@dataclass(frozen=True, slots=True)
class ShowsSuit:
    """It leaves `number` at `ends` of the open ends, and the seat holds `held` more with it."""

    number: int
    ends: int
    held: int


@dataclass(frozen=True, slots=True)
class ShedsDouble:
    """It gets rid of the double of `number`."""

    number: int


@dataclass(frozen=True, slots=True)
class ShedsPips:
    """It gets rid of `pips`: no tile that fits is heavier, and some are lighter."""

    pips: int


@dataclass(frozen=True, slots=True)
class KeepsVariety:
    """The tiles kept show `numbers` different numbers, more than some other play would leave."""

    numbers: int


@dataclass(frozen=True, slots=True)
class LeavesEnds:
    """It leaves `numbers` open, which `held` of the seat's tiles and `unseen` hidden tiles fit."""

    numbers: tuple[int, ...]
    held: int
    unseen: int


Reason = (
    OnlyMove
    | GoesOut
    | Scores
    | LocksLine
    | Starves
    | SparesPartner
    | ShowsSuit
    | ShedsDouble
    | ShedsPips
    | KeepsVariety
    | LeavesEnds
)


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reasons: tuple[Reason, ...]  # one to three, the most telling first
