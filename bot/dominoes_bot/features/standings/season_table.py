"""Who has won a season. It follows from the results that are not void."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominoes_bot.features.standings.model import Season
from dominoes_bot.model.seat import Person
from dominoes_bot.tables.listener import Contest

FOR_PLACES = 10, 7, 5, 3  # season points, from the first place down
FOR_TAKING_PART = 1


class Record(NamedTuple):
    """One listed person's matches against people in a season."""

    person: Person
    wins: int
    losses: int


class Line(NamedTuple):
    place: int
    record: Record
    points: int


@dataclass(frozen=True)
class SeasonTable:
    season: Season
    lines: Sequence[Line]
    contests: Sequence[Contest]
    is_vacant: bool = False  # its champion has since been barred or forgotten

    @property
    def champions(self) -> list[Person]:
        """Those who are level at the top share it. Nobody is champion without a win."""
        top = (line.record for line in self.lines if line.place == 1)
        return [record.person for record in top if record.wins and not self.is_vacant]


def work_out(season: Season, records: Sequence[Record], contests: Sequence[Contest]) -> SeasonTable:
    """Rank by season points, then by wins, and then by fewest losses. The winless come last."""
    points: Counter[int | None] = Counter()
    for contest in contests:
        for place, people in enumerate(contest.places):
            for person in people:
                is_placed = place < len(FOR_PLACES)
                points[person.user_id] += FOR_PLACES[place] if is_placed else FOR_TAKING_PART

    def rank(record: Record) -> tuple[int, ...]:
        return not record.wins, -points[record.person.user_id], -record.wins, record.losses

    lines: list[Line] = []
    for number, record in enumerate(sorted(records, key=rank), 1):
        is_level = bool(lines) and rank(lines[-1].record) == rank(record)
        place = lines[-1].place if is_level else number
        lines.append(Line(place, record, points[record.person.user_id]))
    return SeasonTable(season, lines, contests)
