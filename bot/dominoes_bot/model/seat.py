"""The people at a table: those in its seats, and those in its queue."""

from dataclasses import dataclass
from enum import StrEnum, auto

from dominoes_bot.ui.actions import Phrase
from dominoes_engine.tiles import Tiles


class Ending(StrEnum):
    """Why a table ended before its match was played out, or why a person left their seat."""

    RESIGNATION = auto()
    FORFEIT = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    DESERTED = auto()  # only in old results, since such a table is now adjourned
    IDLE = auto()
    MODERATOR = auto()
    CHANNEL_GONE = auto()
    CALLED_OFF = auto()  # by the tournament that it was part of
    TAKEN_OUT = auto()  # of that tournament, which counts as a resignation
    RESTORED = auto()  # the database went back to before it ended


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int | None  # None once erased
    name: str | None  # as the club sees it
    username: str | None = None  # which nobody else has


class Sanction(StrEnum):
    """Either keeps a person off the club's boards."""

    BARRED = auto()  # and from its tables
    UNLISTED = auto()  # only until they are seen in the server again


@dataclass(frozen=True, slots=True)
class RatingChange:
    rating: int
    change: int
    provisional: bool

    @property
    def shown(self) -> str:
        return f"{self.rating}?" if self.provisional else str(self.rating)


@dataclass(frozen=True, slots=True)
class Departure:
    """How things stood when a seat was given up."""

    order: int  # the higher, the later
    logged: int  # how many events there had been
    scores: tuple[int, ...]
    best_hand: int


@dataclass(frozen=True, slots=True, repr=False)
class Plan:
    """What a person means to play in this hand. It is as secret as their tiles."""

    tiles: Tiles = ()
    is_followed: bool = False  # the bot plays it for them
    is_open: bool = False  # they are laying it out, in place of looking at their hand
    unasked: tuple[int, ...] = ()  # the events of their moves that needed no tap


NO_PLAN = Plan()


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat holds a person, a computer of some level, or (in a lobby) neither."""

    person: Person | None = None
    level: str | None = None
    ready: bool = False  # has accepted; between hands, has asked for the next
    moved: bool = False  # by choice: not a forced lead, a pass or a move made on a time-out
    strikes: int = 0  # time-outs since their own last move
    absence: Ending | None = None  # resignation or forfeit, after which the computer stands in
    departure: Departure | None = None  # set with the absence; the first release kept none
    made_for: tuple[int, ...] = ()  # the events of moves that a computer made for the person
    hurried_hints: tuple[int, ...] = ()  # the events of moves that a smaller search advised on
    missed_reveal: bool = False  # the next hand was dealt before they had asked for it
    lent: bool = False  # someone from the queue has held these tiles, and given them back
    came_at: int | None = None  # the event at which the person took this seat from a computer
    took_from: str | None = None  # the level of that computer
    said: Phrase | None = None  # a set phrase, which the others see until the next deal
    plan: Plan = NO_PLAN
    back_at: float | None = None  # when they last came back to an adjourned table
    away_until: float = 0  # a slow clock of theirs does not run before then
    rating: RatingChange | None = None

    @property
    def empty(self) -> bool:
        return self.person is None and self.level is None

    @property
    def user_id(self) -> int | None:
        return self.person.user_id if self.person else None


@dataclass(frozen=True, slots=True)
class Waiter:
    """Someone in the queue to play next."""

    person: Person
    paired: bool = False  # they are the partner of the one before
    seat: int | None = None  # that they play meanwhile, in place of the computer that stands in
    asks_for: int | None = None  # a computer's seat, to have as their own from the next hand
    agreed: tuple[int, ...] = ()  # the seats that have said yes to that
