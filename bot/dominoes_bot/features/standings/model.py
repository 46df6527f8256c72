"""What a leaderboard, a person's statistics and a season are made of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dominoes_bot.club.calendar import season_period
from dominoes_bot.club.ladder import Climb
from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Remark

PAGE = 10


def has_points(game: str) -> bool:
    """The points of unlike games are never added up, nor are penalties."""
    standings = KINDS[game].standings if game else None
    return standings is not None and not standings.penalties


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    name: str
    began: float
    ended: float | None
    finale_channel: int | None = None
    finale_language: str | None = None
    finale_id: int | None = None  # of its message, once that is posted
    champions: str | None = None  # as stored; None until they have been worked out

    @property
    def period(self) -> str:
        return season_period(self.id)


def told_apart(newest_first: Sequence[Season]) -> list[Season]:
    """Number any season that has the name of an earlier one."""
    times_used: Counter[str] = Counter()
    seasons = []
    for season in reversed(newest_first):
        times_used[season.name] += 1
        nth = times_used[season.name]
        seasons.append(replace(season, name=f"{season.name} ({nth})") if nth > 1 else season)
    return seasons[::-1]


class Periods(NamedTuple):
    """What a leaderboard can be narrowed to."""

    this_month: str
    seasons: Sequence[Season]


@dataclass(frozen=True)
class Ranking:
    """Which leaderboard. An empty game or month stands for all of them; a season is a month too."""

    by: str = "wins"
    game: str = ""
    month: str = ""
    against: str = PEOPLE


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    person: Person
    wins: int
    losses: int
    points: int = 0
    streak: int = 0
    best_streak: int = 0
    best_hand: int = 0
    rating: Rating | None = None
    partner: Person | None = None  # in the table of pairs


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    rows: tuple[Standing, ...]
    own: Standing | None  # the reader's, on whichever page it is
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
    climb: Climb
    finished: dict[str, int]  # how many of each game they have seen to the end
    honours: Sequence[Remark] = ()  # from other features


class Meeting(NamedTuple):
    """A match that two people were both in, and that stands."""

    game: str
    were_partners: bool
    won: tuple[bool, bool]  # by each of them
    points: tuple[int, int]


class Rivalry(NamedTuple):
    people: tuple[Person, Person]
    meetings: Sequence[Meeting]  # the latest first
