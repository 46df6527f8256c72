"""Ratings: openskill's Plackett-Luce model, on a scale that chess players know."""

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
    mu: float = START
    sigma: float = _UNCERTAINTY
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
    """Everyone's rating after a match. Whoever quit is rated as last, even if their side won."""
    sides = sorted({entrant.side for entrant in entrants})
    members = [[n for n, each in enumerate(entrants) if each.side == side] for side in sides]
    places = [entrants[team[0]].place for team in members]

    def after(number: int) -> Rating:
        entrant = entrants[number]
        own = sides.index(entrant.side)
        ranks = [float(place) for place in places]
        if entrant.quit:
            ranks[own] = max(places) + 1
        teams = [
            [_MODEL.rating(entrants[n].rating.mu, entrants[n].rating.sigma) for n in team]
            for team in members
        ]
        new = _MODEL.rate(teams, ranks=ranks)[own][members[own].index(number)]
        return Rating(new.mu, new.sigma, entrant.rating.matches + 1)

    return [after(number) for number in range(len(entrants))]
