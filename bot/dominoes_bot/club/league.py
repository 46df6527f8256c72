"""How the entrants of a night stand."""

from collections import Counter, defaultdict
from typing import NamedTuple

from dominoes_bot.model.night import Decided, Format, Night, Phase


class Line(NamedTuple):
    seed: int
    wins: int
    losses: int


def standings(night: Night) -> list[Line]:
    """Best first: by wins, wins over those level, opponents' wins, points difference and seed.

    In a league, whoever is out comes after all who stayed.
    """
    wins, losses, margin = Counter[int](), Counter[int](), Counter[int]()
    met, beat = defaultdict[int, list[int]](list), set[tuple[int, int]]()
    rules = night.setup.kind.standings
    better = -1 if rules and rules.penalties else 1
    for fixture in (each for fixtures in night.rounds for each in fixtures if each.how):
        if fixture.how is Decided.BYE:  # in a round robin everyone has one
            wins[fixture.seeds[0]] += night.format is not Format.ROUND_ROBIN
            continue
        for side, (seed, other) in enumerate((fixture.seeds, fixture.seeds[::-1])):
            met[seed].append(other)
            (wins if seed == fixture.winner else losses)[seed] += 1
            beat |= {(seed, other)} if seed == fixture.winner else set()
            if fixture.scores:
                margin[seed] += better * (fixture.scores[side] - fixture.scores[1 - side])

    midway = len(night.rounds) < night.length or not all(each.how for each in night.round)

    def rank(seed: int) -> tuple[int, ...]:
        gone = night.entries[seed].out and night.format is not Format.KNOCKOUT
        over_level = sum((seed, other) in beat for other in met[seed] if wins[other] == wins[seed])
        opposition = sum(wins[other] for other in met[seed])
        so_far = losses[seed] if midway else 0  # while some have played more than others
        return gone, -wins[seed], so_far, -over_level, -opposition, -margin[seed], seed

    order = sorted(night.field, key=rank)
    if night.format is Format.KNOCKOUT:  # where a bye takes one through, but is no win to show
        return [Line(seed, len(met[seed]) - losses[seed], losses[seed]) for seed in order]
    return [Line(seed, wins[seed], losses[seed]) for seed in order]


def champion(night: Night) -> int | None:
    return standings(night)[0].seed if night.phase is Phase.FINISHED else None


def earns_a_title(night: Night) -> bool:
    """Not for beating computers alone, nor without winning a match at the table."""
    best, fixtures = champion(night), (each for fixtures in night.rounds for each in fixtures)
    won_one = any(each.how is Decided.PLAYED and each.winner == best for each in fixtures)
    return won_one and sum(any(night.entries[seed].members) for seed in night.field) > 1
