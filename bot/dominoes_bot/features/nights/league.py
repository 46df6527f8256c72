"""How the entrants of a night stand."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from dominoes_bot.features.nights.model import Decided, Fixture, Format, Night, Phase


class Record(NamedTuple):
    seed: int
    wins: int
    losses: int


@dataclass
class _Account:
    """All that one entry has done so far."""

    wins: int = 0
    byes: int = 0
    losses: int = 0
    margin: int = 0  # points for, less points against
    met: list[int] = field(default_factory=list)
    beat: set[int] = field(default_factory=set)


def standings(night: Night) -> list[Record]:
    """Rank by wins, then wins over those level, opponents' wins, points difference and seed.

    In a league, whoever is out comes after all who stayed.
    """
    accounts = _accounts(night)
    is_midway = len(night.rounds) < night.length or not all(each.how for each in night.round)

    def score(seed: int) -> int:
        # In a round robin everyone has a bye or nobody does, so there it is worth nothing.
        byes = 0 if night.format is Format.ROUND_ROBIN else accounts[seed].byes
        return accounts[seed].wins + byes

    def rank(seed: int) -> tuple[int, ...]:
        account = accounts[seed]
        level_and_beaten = [other for other in account.beat if score(other) == score(seed)]
        return (
            night.entries[seed].out and night.format is not Format.KNOCKOUT,
            -score(seed),
            account.losses if is_midway else 0,  # while some have played more than others
            -len(level_and_beaten),
            -sum(map(score, account.met)),
            -account.margin,
            seed,
        )

    def shown_wins(seed: int) -> int:
        # In a knockout a bye takes one through, but is no win to show.
        return accounts[seed].wins if night.format is Format.KNOCKOUT else score(seed)

    order = sorted(night.field, key=rank)
    return [Record(seed, shown_wins(seed), accounts[seed].losses) for seed in order]


def champion(night: Night) -> int | None:
    return standings(night)[0].seed if night.phase is Phase.FINISHED else None


def earns_a_title(night: Night) -> bool:
    """There is no title for beating computers alone, nor without winning a match at the table."""
    best = champion(night)
    won_one = any(each.how is Decided.PLAYED and each.winner == best for each in night.fixtures)
    with_people = [seed for seed in night.field if any(night.entries[seed].members)]
    return won_one and len(with_people) > 1


def _accounts(night: Night) -> dict[int, _Account]:
    accounts: dict[int, _Account] = defaultdict(_Account)
    for fixture in night.fixtures:
        if fixture.how is Decided.BYE:
            accounts[fixture.seeds[0]].byes += 1
        elif fixture.how:
            for side in (0, 1):
                _count(accounts[fixture.seeds[side]], night, fixture, side)
    return accounts


def _count(account: _Account, night: Night, fixture: Fixture, side: int) -> None:
    other_side = 1 - side
    rival = fixture.seeds[other_side]
    account.met.append(rival)
    if fixture.winner == fixture.seeds[side]:
        account.wins += 1
        account.beat.add(rival)
    else:
        account.losses += 1
    if fixture.scores:
        ahead = fixture.scores[side] - fixture.scores[other_side]
        rules = night.setup.kind.standings
        account.margin += -ahead if rules and rules.penalties else ahead
