"""A server's leaderboards, a person's statistics and their past matches."""

from dataclasses import dataclass
from enum import StrEnum, auto

from dominoes_bot.club.ladder import Climb
from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.model.table import Person

ORDERS = ("wins", "rating", "points", "streak", "pairs")
PAGE = 10


@dataclass(frozen=True)
class Ranking:
    """Which leaderboard. An empty game or month stands for all of them; a season is a month too."""

    by: str = "wins"
    game: str = ""
    month: str = ""
    against: str = PEOPLE


@dataclass(frozen=True, slots=True)
class Totals:
    wins: int = 0
    losses: int = 0
    points: int = 0
    streak: int = 0
    best_streak: int = 0
    best_hand: int = 0

    def after(self, won: bool, points: int, best_hand: int) -> "Totals":
        streak = self.streak + 1 if won else 0
        return Totals(
            wins=self.wins + (1 if won else 0),
            losses=self.losses + (0 if won else 1),
            points=self.points + points,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            best_hand=max(self.best_hand, best_hand),
        )


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    person: Person
    wins: int
    losses: int
    points: int
    streak: int
    best_streak: int
    best_hand: int
    rating: Rating | None
    partner: Person | None = None  # in the table of pairs


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    rows: tuple[Standing, ...]
    own: Standing | None
    page: int  # from 0
    pages: int


@dataclass(frozen=True, slots=True)
class Partner:
    person: Person
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Stats:
    person: Person
    records: dict[str, Standing]  # by who they were against
    ratings: dict[str, Rating]  # by game, most played first
    curve: tuple[int, ...]  # the rating in that first game, match by match
    head_to_head: tuple[int, int]  # their wins over the asker, and the asker's over them
    best_partner: Partner | None
    assisted_wins: int
    titles: int  # nights won
    climb: Climb
    finished: dict[str, int]  # how many of each game they have seen to the end


class Sanction(StrEnum):
    """Either keeps a person off the club's boards."""

    BARRED = auto()  # and from its tables
    UNLISTED = auto()  # only until they are seen in the server again
