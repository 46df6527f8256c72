"""How the entrants of a night stand, going by the results that are not void."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from dominoes_bot.features.nights.model import Decided, Fixture, Format, Night


class Record(NamedTuple):
    seed: int
    wins: int  # at the table
    losses: int
    walkovers: int
    byes: int  # that are worth a point
    has_place: bool
    margin: int  # points for, less points against

    @property
    def points(self) -> int:
        return self.wins + self.walkovers + self.byes


@dataclass
class _Account:
    """All that one entry has done so far."""

    wins: int = 0
    walkovers: int = 0
    byes: int = 0
    losses: int = 0
    margin: int = 0  # points for, less points against
    met: list[int] = field(default_factory=list)
    beat: set[int] = field(default_factory=set)
    has_played: bool = False
    stayed_away: bool = False  # from a match that its rival stayed away from too


def standings(night: Night) -> list[Record]:
    return standings_without(night, night.voided)


def standings_without(night: Night, void: Collection[int]) -> list[Record]:
    """Rank by points, then wins over those level, opponents' points, points difference and seed.

    A knockout goes first by how far each entry got, and a mixer only by points and their
    difference. Whoever has no place comes last.
    """
    accounts = _accounts(night, void)
    records = {seed: _record(night, seed, accounts[seed]) for seed in night.field}
    is_midway = len(night.rounds) < night.length or bool(night.undecided)

    def points(seed: int) -> int:
        return records[seed].points

    def rank(seed: int) -> tuple[int, ...]:
        account = accounts[seed]
        if night.format is Format.MIXER:
            return not records[seed].has_place, -points(seed), -account.margin, seed
        level_and_beaten = [other for other in account.beat if points(other) == points(seed)]
        return (
            not records[seed].has_place,
            -_rounds_survived(night, seed) if night.format is Format.KNOCKOUT else 0,
            -points(seed),
            account.losses if is_midway else 0,  # while some have played more than others
            -len(level_and_beaten),
            -sum(map(points, account.met)),
            -account.margin,
            seed,
        )

    return [records[seed] for seed in sorted(records, key=rank)]


def _record(night: Night, seed: int, account: _Account) -> Record:
    # In a round robin everyone has a bye or nobody does, and in a knockout it only leads on.
    byes = account.byes if night.format is Format.SWISS else 0
    has_place = _has_place(night, seed, account)
    return Record(
        seed, account.wins, account.losses, account.walkovers, byes, has_place, account.margin
    )


def _has_place(night: Night, seed: int, account: _Account) -> bool:
    if night.format is Format.KNOCKOUT:
        won_the_final = night.over and _rounds_survived(night, seed) == night.length
        return won_the_final or not (night.entries[seed].expelled or account.stayed_away)
    never_came = account.stayed_away and not (account.has_played or account.walkovers)
    return not (night.entries[seed].expelled or never_came)


def _rounds_survived(night: Night, seed: int) -> int:
    return len([each for each in night.fixtures if each.winner == seed])


def _accounts(night: Night, void: Collection[int]) -> dict[int, _Account]:
    accounts: dict[int, _Account] = defaultdict(_Account)
    for fixture in night.fixtures:
        if fixture.how is Decided.BYE:
            accounts[fixture.seeds[0]].byes += 1
        elif fixture.how and fixture.ticket not in void:
            for seed in fixture.seeds:
                _count(accounts[seed], night, fixture, fixture.side_of(seed))
    return accounts


def _count(account: _Account, night: Night, fixture: Fixture, side: int) -> None:
    other_side = 1 - side
    rivals = fixture.sides[other_side]
    account.met += rivals
    if fixture.how is Decided.PLAYED:
        account.has_played = True
    if fixture.winner is None:
        account.stayed_away = True
    if fixture.winner != fixture.seeds[side]:
        account.losses += 1
    elif fixture.how is Decided.PLAYED:
        account.wins += 1
        account.beat.update(rivals)
    else:
        account.walkovers += 1
        account.beat.update(rivals)
    if fixture.scores:
        ahead = fixture.scores[side] - fixture.scores[other_side]
        rules = night.setup.kind.standings
        account.margin += -ahead if rules and rules.penalties else ahead
