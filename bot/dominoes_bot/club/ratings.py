"""Ratings: openskill's Plackett-Luce model, on a scale that chess players know."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

START = 1500
PROVISIONAL_MATCHES = 10
_UNCERTAINTY = 150
# A wide beta, because the deal decides much: a first win between equals moves about 24 points.
_MODEL = PlackettLuce(mu=START, sigma=_UNCERTAINTY, beta=300, tau=8)


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float = START  # the estimate
    sigma: float = _UNCERTAINTY  # how unsure it is
    matches: int = 0

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


@dataclass(frozen=True, slots=True)
class Entrant:
    rating: Rating
    side: int
    place: int  # of the side; 0 is first
    quit: bool


def rate(entrants: Sequence[Entrant]) -> list[Rating]:
    """Give everyone's rating after a match. Whoever quit is rated last, even if their side won."""
    teams: dict[int, list[int]] = defaultdict(list)  # each side's places in `entrants`
    for number, entrant in enumerate(entrants):
        teams[entrant.side].append(number)
    sides = sorted(teams)

    def after(number: int) -> Rating:
        entrant = entrants[number]
        own = sides.index(entrant.side)
        ranks = [float(entrants[teams[side][0]].place) for side in sides]
        if entrant.quit:
            ranks[own] = max(ranks) + 1
        before = [
            [_MODEL.rating(entrants[n].rating.mu, entrants[n].rating.sigma) for n in teams[side]]
            for side in sides
        ]
        new = _MODEL.rate(before, ranks=ranks)[own][teams[entrant.side].index(number)]
        return Rating(new.mu, new.sigma, entrant.rating.matches + 1)

    return [after(number) for number in range(len(entrants))]
