"""A table: who sits where, what they play and how far they have got."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from dominoes_bot.model.kind import AnyGame, AnyKind, Options, Score
from dominoes_engine.game import Events
from dominoes_engine.shuffle import Shuffle


class Stage(StrEnum):
    DRAFT = auto()  # held back while its host decides whether to resume another instead
    INVITING = auto()  # a challenge or a rematch, until everyone has accepted
    LOBBY = auto()
    PLAYING = auto()
    FINISHED = auto()
    CLOSED = auto()  # without a result


class Ending(StrEnum):
    RESIGNATION = auto()
    FORFEIT = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    DESERTED = auto()
    IDLE = auto()
    MODERATOR = auto()
    CHANNEL_GONE = auto()
    CALLED_OFF = auto()  # by the night that it was part of
    RESTORED = auto()  # the database went back to before it ended


class Pause(StrEnum):
    """Why the clocks are stopped."""

    SERVER_DOWN = auto()  # Discord reports the table's server unavailable
    SLOW = auto()  # a click is taking long to answer
    OUTAGE = auto()  # Discord is failing to take messages
    NO_ACCESS = auto()  # the bot may not post in the channel
    NO_TIMERS = auto()  # the demo


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int | None  # None once erased
    name: str | None  # as the club sees it
    username: str | None = None  # which nobody else has


@dataclass(frozen=True, slots=True)
class RatingChange:
    rating: int
    change: int
    provisional: bool

    @property
    def shown(self) -> str:
        return f"{self.rating}{'?' * self.provisional}"


@dataclass(frozen=True, slots=True)
class Best:
    """A line of a club's ranking."""

    place: int
    person: Person
    table_id: int  # where it was set
    score: Score


@dataclass(frozen=True, slots=True)
class Departure:
    """How things stood when a seat was given up."""

    order: int  # the higher, the later
    logged: int
    scores: tuple[int, ...]
    best_hand: int


@dataclass(frozen=True, slots=True)
class Seat:
    """A person, a computer of some level, or (in a lobby) neither."""

    person: Person | None = None
    level: str | None = None
    ready: bool = False  # has accepted; between hands, has asked for the next
    moved: bool = False  # by choice: not a forced lead, a pass or a move made on a time-out
    strikes: int = 0  # time-outs since their own last move
    absence: Ending | None = None  # resignation or forfeit, after which the computer stands in
    departure: Departure | None = None  # with the absence; the first release kept none
    made_for: tuple[int, ...] = ()  # the events of moves that a computer made for the person
    missed_reveal: bool = False  # the next hand was dealt before they had asked for it
    tally: int = 0  # matches won before this one in a run of rematches
    run: int = 0  # and of those, the latest in a row
    rating: RatingChange | None = None

    @property
    def empty(self) -> bool:
        return self.person is None and self.level is None

    @property
    def user_id(self) -> int | None:
        return self.person.user_id if self.person else None


@dataclass(frozen=True, slots=True)
class Waiter:
    """Someone who has next."""

    person: Person
    paired: bool = False  # with the one before
    seat: int | None = None  # that they play meanwhile, in place of a stand-in


class Ticket(NamedTuple):
    """A table's place in a night."""

    night: int
    number: int


@dataclass(frozen=True, slots=True)
class Venue:
    club_id: int  # a server's id; or negated, a chat's, or the person's in the bot's own DM
    channel_id: int
    language: str = "en"  # of public messages, unless the server has chosen one
    tokens_only: bool = False  # the bot is not there, and can only answer clicks

    @property
    def has_company(self) -> bool:
        return self.club_id > 0 or self.tokens_only


@dataclass(frozen=True, slots=True)
class Setup:
    kind: AnyKind
    options: Options
    clock: int | None = None  # seconds a turn

    def start(self, players: int) -> AnyGame:
        return self.kind.start(self.options, players)


@dataclass(frozen=True, repr=False)  # no repr, so no tile can reach a log line
class Table:
    venue: Venue
    setup: Setup
    seats: tuple[Seat, ...]
    stage: Stage
    opened: float  # or, once under way, when play began
    touched: float  # when a person last acted
    id: int = 0
    host: int = 0  # a seat
    rematch_of: int | None = None
    queue: tuple[Waiter, ...] = ()
    called: bool = False  # from a queue or by a night, so that its guests have only so long
    ticket: Ticket | None = None
    voided: bool = False  # by a moderator
    version: int = 0  # rises with every change that can be seen
    turn: int = 0  # rises when the choice of moves changes; a button from another turn is stale
    assisted: bool = False  # by a hint or an undo
    practice: bool = False  # it counts for nothing, since its tiles may have been seen before
    undo_points: tuple[int, ...] = ()  # the events at which a lone person chose, in this hand
    ending: Ending | None = None
    gave_up: int | None = None  # the seat that ended it by declining, resigning or forfeiting
    bests: tuple[Best, ...] = ()  # to show beside the result of a pastime
    streak: int = 0  # likewise of a daily deal: the days in a row, up to its own
    par: int | None = None  # and the expert's score
    ladder: RatingChange | None = None  # and of a match against the computer
    shuffle: Shuffle | None = None  # of a daily deal, only its seed
    click: int = 0  # the id of the latest, which salts the next deal; not stored
    state: AnyGame | None = None
    revision: int = 0  # commits so far, so that none can overwrite another
    logged: int = 0  # events in the store
    unlogged: Events = ()  # folded into the state, and awaiting their commit
    turn_started: float = 0
    seen: float | None = None  # when the turn was first in front of those who must move
    lost: float = 0  # the reading of `Hearing.lost` that its times allow for
    claimable_since: float | None = None  # what `touched` was, a week before it could be claimed
    pauses: frozenset[Pause] = frozenset()  # not stored
    paused_at: float = 0

    @property
    def kind(self) -> AnyKind:
        return self.setup.kind

    @property
    def game(self) -> AnyGame:
        assert self.state, "nothing has been dealt"
        return self.state

    @cached_property
    def over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CLOSED)

    @property
    def solitaire(self) -> bool:
        return len(self.seats) == 1 or self.kind.private

    @property
    def day(self) -> str | None:
        """Of a daily deal, at which only a person's first try counts."""
        return self.kind.daily.day(self.setup.options) if self.kind.daily else None

    @property
    def sealed(self) -> Shuffle | None:
        """Its secret is for nobody until the table is over."""
        return None if self.day else self.shuffle

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats that were given to people."""
        return tuple(number for number, seat in enumerate(self.seats) if seat.person)

    @cached_property
    def present(self) -> tuple[int, ...]:
        """The seats that people still play themselves."""
        return tuple(number for number in self.people if not self.seats[number].absence)

    @cached_property
    def subs(self) -> dict[int, Person]:
        """By seat. The result is as if the stand-in had played on, so theirs is unrated."""
        return {each.seat: each.person for each in self.queue if each.seat is not None}

    @cached_property
    def manned(self) -> tuple[int, ...]:
        """The seats that anyone plays, a substitute included."""
        return tuple(sorted({*self.present, *self.subs})) if self.queue else self.present

    @property
    def guests(self) -> list[int]:
        """The ids of those who have yet to accept."""
        seats = () if self.state else self.seats
        return [seat.user_id for seat in seats if seat.user_id and not seat.ready]

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        """The people who may move."""
        to_act = self.game.to_act if self.stage is Stage.PLAYING else ()
        return tuple(number for number in self.manned if number in to_act)

    @cached_property
    def waiting_for(self) -> tuple[int, ...]:
        """The people who must move, or ask for the next hand."""
        if self.stage is Stage.PLAYING and self.game.needs_deal:
            return tuple(seat for seat in self.manned if not self.seats[seat].ready)
        return self.awaited

    @property
    def claimable(self) -> bool:
        return self.claimable_since == self.touched and not self.over

    @property
    def may_have_help(self) -> bool:
        return bool(self.kind.coach) and len(self.people) == 1 and not (self.ticket or self.day)

    @property
    def computer_to_act(self) -> int | None:
        """Where several seats may move at once, computers leave it to the people."""
        if self.stage is not Stage.PLAYING or self.awaited:
            return None
        return next(iter(self.game.to_act), None)

    @property
    def sides_left(self) -> list[int]:
        """The sides that began with people and have none, in the order that they went."""
        gone = {
            side: max(self.departure(seat).order for seat in people)
            for side, seats in enumerate(self.game.sides)
            if (people := set(seats) & set(self.people)) and people.isdisjoint(self.present)
        }
        return sorted(gone, key=gone.__getitem__)

    @property
    def events(self) -> int:
        return self.logged + len(self.unlogged)

    def departure(self, seat: int) -> Departure:
        """The seat's own; or failing that, as if it left now."""
        game, gone = self.game, [each.departure.order for each in self.seats if each.departure]
        order = (
            -1 if self.seats[seat].absence and seat != self.gave_up else max(gone, default=0) + 1
        )
        best_hand = max((points[game.side_of(seat)] for points in game.points), default=0)
        return self.seats[seat].departure or Departure(order, self.events, game.scores, best_hand)

    def user_at(self, seat: int) -> int | None:
        """Who holds the seat's tiles. When the match is over, they are its first player's again."""
        sub = None if self.over else self.subs.get(seat)
        return sub.user_id if sub else self.seats[seat].user_id

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n in range(len(self.seats)) if self.user_at(n) == user_id), None)

    def place_of(self, user_id: int) -> int | None:
        """In the queue."""
        return next(
            (n for n, each in enumerate(self.queue) if each.person.user_id == user_id), None
        )

    def includes(self, user_id: int) -> bool:
        """In any seat, even one that they have left, or in the queue."""
        return self.place_of(user_id) is not None or any(s.user_id == user_id for s in self.seats)

    def seats_still(self, user_id: int) -> bool:
        """Whether the person has a seat that they have not resigned."""
        seat = self.seat_of(user_id)
        resigned = seat is not None and self.seats[seat].absence is Ending.RESIGNATION
        return seat is not None and (not resigned or (seat in self.subs and not self.over))

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seat = replace(self.seats[number], **changes)
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def closed(self, ending: Ending) -> "Table":
        return replace(self, stage=Stage.CLOSED, ending=ending)
