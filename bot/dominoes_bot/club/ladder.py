"""A person's rating against the computers, whose own ratings never move."""

from collections.abc import Iterable
from dataclasses import dataclass

from dominoes_bot.club.ratings import PROVISIONAL_MATCHES
from dominoes_bot.model.seat import RatingChange
from dominoes_bot.model.table import Table
from dominoes_engine.computer import LEVELS

# The gaps roughly follow how often each beats the one below at Draw.
RATINGS = {"easy": 1000, "medium": 1320, "hard": 1560, "expert": 1680}
START = 1100
STEP = 40  # the most that one match can move it
REMEMBERED = 300  # matches; older ones would make no difference


@dataclass(frozen=True, slots=True)
class Climb:
    curve: tuple[int, ...]  # the rating at the start, and after each match
    beaten: frozenset[str]  # levels

    @classmethod
    def of(cls, matches: Iterable[tuple[str, bool]]) -> "Climb":
        """Work out an Elo rating from each level played, oldest first, and whether it was won."""
        curve = [float(START)]
        beaten = set()
        for level, won in matches:
            expected = 1 / (1 + 10 ** ((RATINGS[level] - curve[-1]) / 400))
            curve.append(curve[-1] + STEP * ((1 if won else 0) - expected))
            if won:
                beaten.add(level)
        return cls(tuple(map(round, curve)), frozenset(beaten))

    @property
    def latest(self) -> RatingChange | None:
        if len(self.curve) < 2:
            return None
        *_, before, now = self.curve
        return RatingChange(now, now - before, len(self.curve) <= PROVISIONAL_MATCHES)


def opponent(table: Table) -> str | None:
    """Give the computers' level, if one person plays a two-sided game with just that level."""
    levels = {seat.level for seat in table.seats if seat.level}
    is_casual = not (table.ticket or table.practice or table.venue.is_online)
    alone = table.kind.standings and len(table.people) == 1 and is_casual
    return levels.pop() if alone and len(levels) == 1 and len(table.game.sides) == 2 else None


def counts(table: Table) -> bool:
    """Tell whether a match moves the ladder. It must be as long as a rated one."""
    standings = table.kind.standings
    if standings is None or opponent(table) is None:
        return False
    return standings.rated(table.setup.options, len(table.seats))


def above(level: str) -> str | None:
    stronger = LEVELS[LEVELS.index(level) + 1 :]
    return stronger[0] if stronger else None
