"""A search for a game, the aliases that people go by, and what walking out costs."""

from dataclasses import dataclass
from enum import StrEnum, auto
from hashlib import sha256
from random import Random

from dominoes_bot.model.seat import Person
from dominoes_bot.tables.clocks import DAY, HOUR

LIVE_CLOCK = 60  # seconds a turn
SLOW_CLOCK = DAY
WALKOUTS_COUNT_FOR = 7 * DAY
_WAITS = (2 * 60, 10 * 60, 30 * 60, 2 * HOUR, DAY)  # after a first walkout, a second, and so on

# Animals whose names read in all of the bot's languages.
_ANIMALS = [
    "Alpaca",
    "Anaconda",
    "Beluga",
    "Bongo",
    "Cobra",
    "Condor",
    "Coyote",
    "Dingo",
    "Gecko",
    "Iguana",
    "Impala",
    "Jaguar",
    "Koala",
    "Lemur",
    "Mamba",
    "Manta",
    "Okapi",
    "Orca",
    "Panda",
    "Puma",
    "Quetzal",
    "Tapir",
    "Zebra",
]


class Computers(StrEnum):
    """How far someone has got with the offer of computers for the last seats."""

    OFFERED = auto()
    WANTED = auto()
    REFUSED = auto()


class End(StrEnum):
    """Why a search is over."""

    SEATED = auto()
    NOT_READY = auto()
    NOBODY_CAME = auto()
    SHUT_OUT = auto()


@dataclass(frozen=True, slots=True)
class Search:
    user_id: int
    alias: str
    games: tuple[str, ...]
    is_live: bool
    since: float
    rating: float = 0
    avoids: frozenset[str] = frozenset()  # the marks of those whom they will not play again
    card_id: int | None = None
    computers: Computers | None = None
    table_id: int | None = None  # at which they have been asked if they are ready
    ending: End | None = None

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.alias)

    @property
    def is_free(self) -> bool:
        """They can be paired. Until their card has arrived, their DMs may be closed."""
        return self.card_id is not None and self.table_id is None and self.ending is None

    @property
    def computers_offered_at(self) -> float:
        return self.since + (60 if self.is_live else HOUR)

    @property
    def lapses_at(self) -> float:
        return self.since + (15 * 60 if self.is_live else 7 * DAY)


def mark_of(user_id: int) -> str:
    """Give what stands for a person in whatever must outlast their Forget me."""
    return sha256(f"online:{user_id}".encode()).hexdigest()


def new_alias(rng: Random, digits: int) -> str:
    return f"{rng.choice(_ANIMALS)} {rng.randrange(10 ** (digits - 1), 10**digits)}"


def wait_after(walkouts: int) -> float:
    """Say for how many seconds someone may not search, after this many walkouts in a week."""
    return _WAITS[min(walkouts, len(_WAITS)) - 1]
