"""A club night: who has entered, and every round so far."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from typing import Any
from zoneinfo import ZoneInfo

from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Setup
from dominoes_bot.model.venue import Venue

Team = tuple[Person | None, ...]  # None for a computer


def slots_of(team: Team, user_ids: Collection[int]) -> frozenset[int]:
    """Find where in a team any of these users are."""
    return frozenset(slot for slot, each in enumerate(team) if each and each.user_id in user_ids)


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    MIXER = "mixer"  # everyone enters alone, and has a new partner in each round


class Phase(StrEnum):
    DRAFT = auto()  # its organiser is still choosing the date
    ENTRIES = auto()
    PLAYING = auto()
    PAUSED = auto()  # matches under way go on, and no other begins
    FINISHED = auto()
    CANCELLED = auto()


class Decided(StrEnum):
    """How a match was settled."""

    PLAYED = auto()  # it has a result, even if one side gave up
    FORFEIT = auto()  # a walkover
    AWARDED = auto()
    BYE = auto()


class Repeat(StrEnum):
    WEEKLY = auto()
    MONTHLY = auto()


@dataclass(frozen=True, slots=True)
class Schedule:
    local: datetime  # as the club's clocks will show it, so that daylight saving does not move it
    repeat: Repeat | None = None
    missed: int = 0  # how many before it in a row too few people came to


class Reason(StrEnum):
    """Why entrants are pinged."""

    TOMORROW = auto()
    CONFIRM = auto()
    NEW_ROUND = auto()
    LAST_DAY = auto()


@dataclass(frozen=True, slots=True)
class Call:
    reason: Reason
    at: float


@dataclass(frozen=True, slots=True)
class Offer:
    """One seat's willingness to play a league match."""

    seat: int
    ready_at: float = 0  # when they last said that they could play at once
    over_days: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A player or a pair."""

    number: int  # which stays with it when the entries are seeded
    members: Team
    out: bool = False  # it forfeits each match that falls due
    removed: bool = False  # by the organiser, so that it cannot come back
    asks: int = 0  # of people to be its partner
    barred: frozenset[int] = frozenset()  # the slots of members who were barred during the night

    @property
    def expelled(self) -> bool:
        """It did not leave by choice, so it has no place and cannot win."""
        return self.removed or bool(self.barred)

    @property
    def absent(self) -> bool:
        """It is out or expelled, or short of someone who asked to be forgotten."""
        is_short = any(each and not each.user_id for each in self.members)
        return self.out or self.expelled or is_short

    def has(self, user_id: int) -> bool:
        return bool(slots_of(self.members, [user_id]))


@dataclass(frozen=True, slots=True)
class Fixture:
    """One match of a night. An entry's seed is its place in `Night.entries`."""

    # Two with the higher first, or in a mixer four by seat. One is a bye, and none an empty place.
    seeds: tuple[int, ...]
    ticket: int = 0  # of its table
    how: Decided | None = None  # None until it is settled
    winner: int | None = None  # the first seed of the side that won
    scores: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()  # the slots of winners since barred, to whom it gives no title

    # Only a league's matches have these.
    play_by: float = 0
    offers: tuple[Offer, ...] = ()
    warned_at: float | None = None  # when its players were told that the date is near
    clock: int | None = None  # set once they have agreed to begin

    @property
    def is_match(self) -> bool:
        return len(self.seeds) > 1

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The seeds of each side. The sides sit alternately."""
        return [side for side in (self.seeds[0::2], self.seeds[1::2]) if side]

    def side_of(self, seed: int) -> int:
        return self.seeds.index(seed) % 2

    def seed_at(self, seat: int) -> int:
        return self.seeds[seat % len(self.seeds)]

    def was_won_by(self, seed: int) -> bool:
        return seed in self.seeds and self.winner == self.seeds[self.side_of(seed)]


@dataclass(frozen=True, slots=True)
class Sitting:
    """What the club's own records say of a match that was dealt. A night keeps no copy of it."""

    sides: tuple[Team, ...]  # in the order of the fixture's seeds
    winners: frozenset[Person]
    voided: bool

    def of(self, fixture: Fixture, seed: int) -> dict[int, Person | None]:
        """Give those who sat for one entry, by their slot in its side."""
        side = dict(enumerate(self.sides[fixture.side_of(seed)]))
        if len(fixture.seeds) == 2:
            return side
        slot = fixture.seeds.index(seed) // 2
        return {slot: side[slot]}


@dataclass(frozen=True, slots=True)
class Night:
    venue: Venue
    setup: Setup
    organiser: Person
    format: Format
    touched: float
    id: int = 0
    phase: Phase = Phase.ENTRIES
    entries: tuple[Entry, ...] = ()  # once it has begun, by seed
    rounds: tuple[tuple[Fixture, ...], ...] = ()
    length: int = 0  # in rounds
    numbers: int = 0  # the last one given out, to an entry or as a ticket
    orphaned: bool = False  # its organiser has been barred, or has asked to be forgotten
    void_at_the_end: tuple[int, ...] = ()  # tickets that a league's champion was found without
    sittings: Mapping[int, Sitting] = dataclasses.field(default_factory=dict)  # by ticket

    name: str | None = None
    zone: str = "UTC"
    schedule: Schedule | None = None  # without one, its organiser starts it
    confirmed: frozenset[int] = frozenset()  # the users who have said that they are coming
    call: Call | None = None  # the latest
    had_too_few: bool = False  # confirm, and so was called off
    asked_length: int | None = None  # in rounds
    round_days: int = 0  # which makes it a league
    round_ends: float = 0

    @property
    def is_league(self) -> bool:
        return self.round_days > 0

    @property
    def is_tonight(self) -> bool:
        """It is played in one sitting, and is not waiting for a date. A channel has one such."""
        return not self.is_league and (self.schedule is None or bool(self.rounds))

    @property
    def start(self) -> float | None:
        """When it is planned for."""
        if self.schedule is None:
            return None
        return self.schedule.local.replace(tzinfo=ZoneInfo(self.zone)).timestamp()

    @property
    def is_confirming(self) -> bool:
        """Its entrants have been asked whether they are coming."""
        was_asked = self.call is not None and self.call.reason is Reason.CONFIRM
        return was_asked and self.phase is Phase.ENTRIES

    @property
    def seats(self) -> int:
        """How many play in a match."""
        return self.setup.kind.players[0]

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def side_size(self) -> int:
        """How many people an entry has: 2 where pairs stay together, and otherwise 1."""
        return 1 if self.format is Format.MIXER else self.seats // 2

    @property
    def field(self) -> list[int]:
        """The seeds of the entries that are whole. A latecomer may be waiting for a partner."""
        return [n for n, entry in enumerate(self.entries) if len(entry.members) == self.side_size]

    @property
    def round(self) -> tuple[Fixture, ...]:
        return self.rounds[-1] if self.rounds else ()

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for round_ in self.rounds for fixture in round_]

    @property
    def undecided(self) -> list[Fixture]:
        """The matches still to be settled. In a league, some may be from earlier rounds."""
        return [fixture for fixture in self.fixtures if not fixture.how]

    @property
    def open_to_rulings(self) -> range:
        """The numbers of the rounds whose matches can be awarded. A league's may overlap."""
        is_any = self.is_league and self.format is not Format.KNOCKOUT
        return range(1 if is_any else max(1, len(self.rounds)), len(self.rounds) + 1)

    def fixture(self, ticket: int) -> Fixture | None:
        return next((each for each in self.fixtures if each.ticket == ticket), None)

    def seated(self, fixture: Fixture) -> list[Person | None]:
        """List who is to play a match, by seat."""
        entries = len(fixture.seeds)
        return [
            self.entries[fixture.seed_at(seat)].members[seat // entries]
            for seat in range(self.seats)
        ]

    @property
    def voided(self) -> tuple[int, ...]:
        """The tickets of the matches whose results are void."""
        return tuple(each.ticket for each in self.fixtures if self.is_void(each))

    def is_void(self, fixture: Fixture) -> bool:
        """Tell whether a match was settled at its table, and a moderator has voided that."""
        sitting = self.sittings.get(fixture.ticket)
        return fixture.how is Decided.PLAYED and sitting is not None and sitting.voided

    def match_of(self, seed: int, number: int | None = None) -> Fixture | None:
        """Give an entry's match in this round or the one with that number, unless it has a bye."""
        round_ = self.rounds[number - 1] if number else self.round
        matches = (each for each in round_ if each.is_match)
        return next((each for each in matches if seed in each.seeds), None)

    def as_seated(self, fixture: Fixture) -> "Night":
        """Give the night with the people who sat in that match, in place of any substitutes."""
        night = self
        if sitting := self.sittings.get(fixture.ticket):
            for seed in fixture.seeds:
                team = tuple(sitting.of(fixture, seed).values())
                if team != night.entries[seed].members:
                    night = night.with_entry(seed, members=team)
        return night

    @property
    def user_ids(self) -> list[int]:
        members = (member for entry in self.entries for member in entry.members)
        return [member.user_id for member in members if member and member.user_id]

    def seed_of(self, user_id: int) -> int | None:
        return next((n for n, entry in enumerate(self.entries) if entry.has(user_id)), None)

    def with_entry(self, seed: int, **changes: Any) -> "Night":
        entries = list(self.entries)
        entries[seed] = replace(entries[seed], **changes)
        return replace(self, entries=tuple(entries))

    def with_fixture(self, old: Fixture, new: Fixture) -> "Night":
        rounds = (tuple(new if each == old else each for each in round_) for round_ in self.rounds)
        return replace(self, rounds=tuple(rounds))


@dataclass(frozen=True, slots=True)
class Official:
    """The organiser or a moderator, as they decide something."""

    user_id: int
    is_moderator: bool


@dataclass(frozen=True, slots=True)
class NightPosts:
    message_id: int | None = None
    shown_round: int | None = None  # the round for which that message was posted
    card_id: int | None = None  # of the champion's card
    called_at: float | None = None  # of the latest call that was posted
    event_id: int | None = None  # in the server's list of events
    event_start: float | None = None
