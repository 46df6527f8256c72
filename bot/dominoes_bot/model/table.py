"""A table: who sits where, what they play and how far they have got."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple, cast

from dominoes_bot.model.kind import AnyGame, AnyKind, Options, Score
from dominoes_bot.model.seat import Departure, Ending, Person, RatingChange, Seat, Waiter
from dominoes_bot.model.venue import Venue
from dominoes_engine.game import Events
from dominoes_engine.scoresheet import Scoresheet
from dominoes_engine.shuffle import Shuffle

LONG_CLOCK = 3600  # seconds; with this long a turn, players do not stay at the table
Remark = Callable[[], str]  # a line of text, which is worded later in its reader's language


class Stage(StrEnum):
    DRAFT = auto()  # held back while its host decides whether to resume another instead
    INVITING = auto()  # a challenge or a rematch, until everyone has accepted
    LOBBY = auto()
    PLAYING = auto()
    FINISHED = auto()
    CLOSED = auto()  # without a result


class Pause(StrEnum):
    """Why the clocks are stopped."""

    SERVER_DOWN = auto()  # Discord reports the table's server unavailable
    SLOW = auto()  # a click is taking long to answer
    OUTAGE = auto()  # Discord is failing to take messages
    NO_ACCESS = auto()  # the bot may not post in the channel
    NO_TIMERS = auto()  # the demo


class RealTable(StrEnum):
    """A match was played with real tiles, and this is how its server counted those then."""

    UNRATED = auto()
    RATED = auto()


class Ticket(NamedTuple):
    """A table's place in a tournament, which gives each number to at most one table."""

    tournament: int
    number: int


@dataclass(frozen=True, slots=True)
class Setup:
    kind: AnyKind
    options: Options
    clock: int | None = None  # seconds a turn
    real_table: RealTable | None = None  # if so, its game is only a scoresheet

    @property
    def is_slow(self) -> bool:
        """Its players may well be elsewhere between moves."""
        return self.clock is None or self.clock >= LONG_CLOCK

    def start(self, players: int) -> AnyGame:
        if self.real_table:
            return cast(AnyGame, Scoresheet(cast(Any, self.options), players))
        return self.kind.start(self.options, players)


@dataclass(frozen=True, slots=True)
class Times:
    """The moments that a table's deadlines are counted from, in seconds on the wall clock.

    When the bot has been in trouble, they are all moved later by the time that was lost.
    """

    opened: float  # or, once under way, when play began
    touched: float  # when a person last acted
    turn_started: float = 0
    seen: float | None = None  # when the turn was first in front of those who must move
    lost: float = 0  # the reading of `OutageClock.lost` that these moments allow for
    claimable_since: float | None = None  # what `touched` was when the win became claimable
    pauses: frozenset[Pause] = frozenset()  # not stored
    paused_at: float = 0

    @classmethod
    def beginning(cls, now: float) -> "Times":
        return cls(opened=now, touched=now)


@dataclass(frozen=True, slots=True, repr=False)
class Stored:
    """How much of a table the database has."""

    revision: int = 0  # commits so far, so that none can overwrite another
    events: int = 0
    unsaved: Events = ()  # already part of the game, and waiting for their commit


@dataclass(frozen=True, slots=True)
class Best:
    """A row of a club's ranking at a pastime."""

    place: int
    person: Person
    table_id: int  # where it was set
    score: Score


@dataclass(frozen=True, slots=True)
class Afterword:
    """What is shown beside a result. It is looked up when the table is over, and never stored."""

    bests: tuple[Best, ...] = ()
    ladder: RatingChange | None = None  # after a match against the computer
    remarks: tuple[Remark, ...] = field(default=(), compare=False)  # from features


Player = int | tuple[int, str] | None  # a person's id, a computer's seat and level, or nobody


@dataclass(frozen=True, slots=True)
class Series:
    """How things stand after the matches that a table follows on from. It is never stored."""

    players: tuple[Player, ...] = ()  # of the last of them, by seat
    tally: tuple[int, ...] = ()  # each side's wins since those players sat down
    runs: tuple[int, ...] = ()  # each of those players' latest wins in a row


@dataclass(frozen=True, repr=False)  # no repr, so no tile can reach a log line
class Table:
    venue: Venue
    setup: Setup
    seats: tuple[Seat, ...]
    stage: Stage
    times: Times
    id: int = 0

    # How it came about, and who is waiting for it.
    host: int = 0  # a seat
    rematch_of: int | None = None
    series: Series = Series()
    called: bool = False  # from a queue or by a tournament, so its guests have only so long
    ticket: Ticket | None = None
    queue: tuple[Waiter, ...] = ()

    # The game.
    state: AnyGame | None = None
    shuffle: Shuffle | None = None  # of a set deal, only its seed
    click: int = 0  # the id of the latest, which salts the next deal; not stored
    turn: int = 0  # rises when the choice of moves changes; a button from another turn is stale
    version: int = 0  # rises with every change that can be seen
    adjourned: bool = False  # everyone has left, so nobody is on turn
    undo_points: tuple[int, ...] = ()  # the events at which a lone person chose, in this hand

    # How it ended, and what keeps it from counting.
    ending: Ending | None = None
    gave_up: int | None = None  # the seat that ended it by declining, resigning or forfeiting
    early_loss: bool = False  # it would be void, but whoever gave up had no free exit left
    assisted: bool = False  # by a hint or an undo
    practice: bool = False  # it counts for nothing, since its tiles may have been seen before
    voided: bool = False  # by a moderator

    stored: Stored = Stored()
    afterword: Afterword = Afterword()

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
    def has_set_deal(self) -> bool:
        """Everyone who plays it is dealt the same tiles, so only a person's first try counts."""
        return self.kind.day_of(self.setup.options) is not None

    @property
    def sealed(self) -> Shuffle | None:
        """The shuffle whose seal may be shown now, and whose secret may be shown at the end."""
        return None if self.has_set_deal else self.shuffle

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
        """The people from the queue who play for someone who has left, by seat.

        The result is as if the computer had played on, so it is nothing to them.
        """
        return {each.seat: each.person for each in self.queue if each.seat is not None}

    @cached_property
    def manned(self) -> tuple[int, ...]:
        """The seats that anyone plays, a substitute included."""
        return tuple(sorted({*self.present, *self.subs})) if self.queue else self.present

    @property
    def user_ids(self) -> list[int]:
        """The ids of everyone in a seat or in the queue."""
        people = [*(seat.person for seat in self.seats), *(each.person for each in self.queue)]
        return list(dict.fromkeys(each.user_id for each in people if each and each.user_id))

    @property
    def guests(self) -> list[int]:
        """The ids of those who have yet to accept."""
        if self.state:
            return []
        return [seat.user_id for seat in self.seats if seat.user_id and not seat.ready]

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        """The seats of the people who may move."""
        to_act = self.game.to_act if self.stage is Stage.PLAYING and not self.adjourned else ()
        return tuple(number for number in self.manned if number in to_act)

    @cached_property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats of the people who must move, or ask for the next hand."""
        if self.stage is Stage.PLAYING and self.game.needs_deal:
            return tuple(seat for seat in self.manned if not self.seats[seat].ready)
        return self.awaited

    @property
    def claimable(self) -> bool:
        """Nobody has acted since those kept waiting were allowed to claim the win."""
        return self.times.claimable_since == self.times.touched and not self.over

    @property
    def may_have_help(self) -> bool:
        """Hints and undo are for one person against computers, with nothing else at stake."""
        casual = not (self.ticket or self.has_set_deal or self.venue.is_online)
        return bool(self.kind.coach) and len(self.people) == 1 and casual

    @property
    def computer_to_act(self) -> int | None:
        """Where several seats may move at once, computers leave it to the people."""
        if self.stage is not Stage.PLAYING or self.awaited or self.adjourned:
            return None
        return next(iter(self.game.to_act), None)

    @property
    def sides_left(self) -> list[int]:
        """The sides that began with people and have none, in the order that they went."""
        went = {}
        for side, seats in enumerate(self.game.sides):
            people = set(seats) & set(self.people)
            if people and people.isdisjoint(self.present):
                went[side] = max(self.departure(seat).order for seat in people)
        return sorted(went, key=lambda side: went[side])

    @property
    def events(self) -> int:
        return self.stored.events + len(self.stored.unsaved)

    def departure(self, seat: int) -> Departure:
        """Say how things stood when a seat was left, or how they stand if it were left now."""
        if recorded := self.seats[seat].departure:
            return recorded
        if self.seats[seat].absence and seat != self.gave_up:
            order = -1  # the first release kept no order, except for who left last
        else:
            earlier = [each.departure.order for each in self.seats if each.departure]
            order = max(earlier, default=0) + 1
        side = self.game.side_of(seat)
        best_hand = max((points[side] for points in self.game.points), default=0)
        return Departure(order, self.events, self.game.scores, best_hand)

    def user_at(self, seat: int) -> int | None:
        """Say who holds a seat's tiles. After the match, they are its first player's again."""
        sub = None if self.over else self.subs.get(seat)
        return sub.user_id if sub else self.seats[seat].user_id

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n in range(len(self.seats)) if self.user_at(n) == user_id), None)

    def place_in_queue(self, user_id: int) -> int | None:
        places = (n for n, each in enumerate(self.queue) if each.person.user_id == user_id)
        return next(places, None)

    def includes(self, user_id: int) -> bool:
        """Tell whether a person is in the queue or any seat, even one that they have left."""
        is_seated = any(seat.user_id == user_id for seat in self.seats)
        return is_seated or self.place_in_queue(user_id) is not None

    def seats_still(self, user_id: int) -> bool:
        """Tell whether the person has a seat that they have not resigned."""
        seat = self.seat_of(user_id)
        if seat is None:
            return False
        is_substitute = seat in self.subs and not self.over
        return is_substitute or self.seats[seat].absence is not Ending.RESIGNATION

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seat = replace(self.seats[number], **changes)
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_times(self, **changes: Any) -> "Table":
        return replace(self, times=replace(self.times, **changes))

    def touched_at(self, now: float) -> "Table":
        return self.with_times(touched=now)

    def with_new_turn(self, now: float) -> "Table":
        """Make the old buttons stale, and begin the turn's time afresh."""
        times = replace(self.times, turn_started=now, seen=None)
        return replace(self, turn=self.turn + 1, times=times)

    def with_remarks(self, remarks: Sequence[Remark]) -> "Table":
        afterword = replace(self.afterword, remarks=(*self.afterword.remarks, *remarks))
        return replace(self, afterword=afterword)

    def closed(self, ending: Ending) -> "Table":
        return replace(self, stage=Stage.CLOSED, ending=ending)
