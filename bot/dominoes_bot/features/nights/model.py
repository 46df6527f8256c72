"""A club night: who has entered, and every round so far."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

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


class Phase(StrEnum):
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

    seeds: tuple[int, ...]  # the higher first; one for a bye, and none if nobody got this far
    ticket: int = 0  # of its table
    how: Decided | None = None  # None until it is settled
    winner: int | None = None  # a seed
    scores: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()  # the slots of winners since barred, to whom it gives no title


@dataclass(frozen=True, slots=True)
class Sitting:
    """What the club's own records say of a match that was dealt. A night keeps no copy of it."""

    sides: tuple[Team, ...]  # in the order of the fixture's seeds
    winners: frozenset[Person]
    voided: bool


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

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def side_size(self) -> int:
        """This is 2 in a partner game, and otherwise 1."""
        return self.setup.kind.players[0] // 2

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
    def voided(self) -> tuple[int, ...]:
        """The tickets of the matches whose results are void."""
        return tuple(each.ticket for each in self.fixtures if self.is_void(each))

    def is_void(self, fixture: Fixture) -> bool:
        """Tell whether a match was settled at its table, and a moderator has voided that."""
        sitting = self.sittings.get(fixture.ticket)
        return fixture.how is Decided.PLAYED and sitting is not None and sitting.voided

    def match_of(self, seed: int) -> Fixture | None:
        """Give an entry's match in this round, unless it has a bye."""
        matches = (each for each in self.round if len(each.seeds) == 2)
        return next((each for each in matches if seed in each.seeds), None)

    def as_seated(self, fixture: Fixture) -> "Night":
        """Give the night with the people who sat in that match, in place of any substitutes."""
        night = self
        if sitting := self.sittings.get(fixture.ticket):
            for seed, team in zip(fixture.seeds, sitting.sides, strict=True):
                if team != night.entries[seed].members:
                    night = night.with_entry(seed, members=team)
        return night

    def seed_of(self, user_id: int) -> int | None:
        return next((n for n, entry in enumerate(self.entries) if entry.has(user_id)), None)

    def with_entry(self, seed: int, **changes: Any) -> "Night":
        entries = list(self.entries)
        entries[seed] = replace(entries[seed], **changes)
        return replace(self, entries=tuple(entries))

    def with_fixture(self, old: Fixture, new: Fixture) -> "Night":
        """Replace a match of this round."""
        changed = tuple(new if each == old else each for each in self.round)
        return replace(self, rounds=(*self.rounds[:-1], changed))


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
