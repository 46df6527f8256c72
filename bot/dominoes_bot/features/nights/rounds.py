"""Running a night: the draw, and each round in turn. Every function here is pure."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random

from dominoes_bot.club.ratings import START
from dominoes_bot.features.nights import league, pairing
from dominoes_bot.features.nights.model import Decided, Entry, Fixture, Format, Night, Phase, Team
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

FEWEST = 3  # entries
COMPUTER = None  # as a member of an entry


def start(night: Night, ratings: Mapping[int, int], rng: Random) -> Night:
    """Draw partners, let computers make up the numbers, and seed by rating."""
    if night.phase is not Phase.ENTRIES:
        raise Refused(_("The night has begun."))
    if not any(member for entry in night.entries for member in entry.members):
        raise Refused(_("Nobody has entered yet."))
    teams = _teams(night, rng)
    rng.shuffle(teams)  # so that equals are seeded by chance
    teams.sort(key=lambda team: _strength(team, ratings), reverse=True)
    # New numbers, so that no button made before the draw can find an entry after it.
    numbers = night.numbers + len(teams)
    entries = tuple(Entry(numbers - seed, team) for seed, team in enumerate(teams))
    night = replace(night, phase=Phase.PLAYING, entries=entries, numbers=numbers)
    return _next_round(replace(night, length=length(night.format, len(entries))))


def _teams(night: Night, rng: Random) -> list[Team]:
    size = night.side_size
    teams = [entry.members for entry in night.entries if len(entry.members) == size]
    alone = [entry.members[0] for entry in night.entries if len(entry.members) < size]
    alone = rng.sample(alone, len(alone))
    if len(alone) % 2:
        alone.append(COMPUTER)
    teams += zip(alone[::2], alone[1::2], strict=True)
    while len(teams) < FEWEST:
        teams.append((COMPUTER,) * size)
    return teams


def _strength(team: Team, ratings: Mapping[int, int]) -> int:
    return sum(ratings.get(member.user_id or 0, START) for member in team if member)


def length(format_: Format, entrants: int) -> int:
    """Count the rounds that a night needs."""
    if format_ is Format.ROUND_ROBIN:
        return pairing.rounds_for_all(entrants)
    return pairing.rounds_to_one(entrants)


def advance(night: Night, under_way: Collection[int]) -> Night:
    """Settle what needs no table, and go on for as long as that ends rounds.

    A match under way, whose ticket is given, is left to its players even if one of them is out.
    """
    while night.phase is Phase.PLAYING:
        for fixture in night.round:
            if not fixture.how and fixture.ticket not in under_way:
                night = _unplayed(night, fixture)
        if not all(fixture.how for fixture in night.round):
            break
        night = _next_round(night) if len(night.rounds) < night.length else _finish(night)
    return night


def decide(
    night: Night,
    fixture: Fixture,
    how: Decided,
    ahead: Collection[int],
    scores: tuple[int, ...] = (),
) -> Night:
    """Settle a match. `ahead` is the sides that won, and a level match goes to the higher seed.

    If neither side came, both lose it.
    """
    winner = fixture.seeds[min(ahead)] if ahead else None
    return night.with_fixture(fixture, replace(fixture, how=how, winner=winner, scores=scores))


def again(night: Night, fixture: Fixture) -> Night:
    """Give a match a new ticket, so that it gets a new table."""
    night = replace(night, numbers=night.numbers + 1)
    return night.with_fixture(fixture, replace(fixture, ticket=night.numbers))


def pause(night: Night, paused: bool) -> Night:
    if night.phase is Phase.ENTRIES:
        raise Refused(_("The night has not begun."))
    phase = Phase.PAUSED if paused else Phase.PLAYING
    if night.phase is phase:
        raise Refused(_("That has been done already."))
    return replace(night, phase=phase)


def cancel(night: Night) -> Night:
    return replace(night, phase=Phase.CANCELLED)


def _unplayed(night: Night, fixture: Fixture) -> Night:
    """Settle a match that a side will not come to, or that is between computers."""
    entries = [night.entries[seed] for seed in fixture.seeds]
    if any(entry.absent for entry in entries):
        there = [side for side, entry in enumerate(entries) if not entry.absent]
        return decide(night, fixture, Decided.FORFEIT, there)
    if any(member for entry in entries for member in entry.members):
        return night
    game = night.setup.start(2 * night.side_size)
    computer = night.setup.kind.computer
    assert computer
    rng = Random(f"{night.id} {fixture.ticket}")
    while game.winners is None:
        if game.needs_deal:
            game = game.fold(game.deal(rng))
        else:
            seat = game.to_act[0]
            game = game.fold(game.decide(seat, computer.stand_in(game.view(seat), rng)))
    return decide(night, fixture, Decided.PLAYED, game.winners, game.scores)


def _next_round(night: Night) -> Night:
    fixtures = tuple(
        _fixture(seeds, ticket) for ticket, seeds in enumerate(_matches(night), night.numbers + 1)
    )
    return replace(night, rounds=(*night.rounds, fixtures), numbers=night.numbers + len(fixtures))


def _fixture(seeds: pairing.Match, ticket: int) -> Fixture:
    if not seeds:
        return Fixture(seeds, how=Decided.FORFEIT)
    if len(seeds) == 1:
        return Fixture(seeds, how=Decided.BYE, winner=seeds[0])
    return Fixture(seeds, ticket)


def _matches(night: Night) -> list[pairing.Match]:
    if night.format is Format.ROUND_ROBIN:
        return pairing.round_robin(len(night.field), len(night.rounds))
    if night.format is Format.SWISS:
        points = {record.seed: record.points for record in league.standings(night)}
        order = [seed for seed in points if not night.entries[seed].out]
        return pairing.swiss(order, points, {each.seeds for each in night.fixtures})
    if not night.rounds:
        return pairing.bracket(len(night.field))
    return pairing.paired_off([each.winner for each in night.round])


def _finish(night: Night) -> Night:
    """Nobody is crowned for a night that they all walked away from."""
    if night.format is Format.KNOCKOUT:
        winner = night.round[0].winner
        is_won = winner is not None and not night.entries[winner].expelled
    else:
        best = league.standings(night)[0]
        is_won = best.has_place and best.wins + best.walkovers > 0
        night = replace(night, void_at_the_end=night.voided)
    return replace(night, phase=Phase.FINISHED if is_won else Phase.CANCELLED)
