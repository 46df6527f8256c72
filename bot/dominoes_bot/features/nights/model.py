"""A club night: who has entered, and every round so far."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Setup
from dominoes_bot.model.venue import Venue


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

    PLAYED = auto()
    FORFEIT = auto()
    AWARDED = auto()
    BYE = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    """A player or a pair."""

    number: int  # which stays with it when the entries are seeded
    members: tuple[Person | None, ...]  # None for a computer
    out: bool = False  # it forfeits each match that falls due
    removed: bool = False  # by the organiser, so that it cannot come back
    asks: int = 0  # of people to be its partner

    @property
    def absent(self) -> bool:
        """It is out, or short of someone who asked to be forgotten."""
        return self.out or any(each and not each.user_id for each in self.members)

    def has(self, user_id: int) -> bool:
        return any(each and each.user_id == user_id for each in self.members)


@dataclass(frozen=True, slots=True)
class Fixture:
    """One match of a night. An entry's seed is its place in `Night.entries`."""

    seeds: tuple[int, ...]  # the higher first; just one for a bye
    ticket: int = 0  # of its table
    how: Decided | None = None  # None until it is settled
    winner: int | None = None  # a seed
    scores: tuple[int, ...] = ()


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
class NightPosts:
    message_id: int | None = None
    shown_round: int | None = None  # the round for which that message was posted
    card_id: int | None = None  # of the champion's card
