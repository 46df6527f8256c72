"""Running a night: the draw, and each round in turn. Every function here is pure."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random

from dominoes_bot.club.ratings import START
from dominoes_bot.features.nights import dates, league, pairing
from dominoes_bot.features.nights.model import (
    Call,
    Decided,
    Entry,
    Fixture,
    Format,
    Night,
    Phase,
    Reason,
    Team,
)
from dominoes_bot.tables.clocks import DAY
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

FEWEST = 3  # entries
COMPUTER = None  # as a member of an entry


def start(night: Night, ratings: Mapping[int, int], rng: Random, now: float) -> Night:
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
    night = replace(
        night, length=length(night, len(entries)), round_ends=min(night.start or now, now)
    )
    return _next_round(night, now)


def _teams(night: Night, rng: Random) -> list[Team]:
    size = night.side_size
    teams = [entry.members for entry in night.entries if len(entry.members) == size]
    alone = [entry.members[0] for entry in night.entries if len(entry.members) < size]
    alone = rng.sample(alone, len(alone))
    if len(alone) % 2:
        alone.append(COMPUTER)
    teams += zip(alone[::2], alone[1::2], strict=True)
    while len(teams) < fewest(night):
        teams.append((COMPUTER,) * size)
    return teams


def _strength(team: Team, ratings: Mapping[int, int]) -> int:
    return sum(ratings.get(member.user_id or 0, START) for member in team if member)


def fewest(night: Night) -> int:
    """Say how many entries a night needs. Computers make up the number."""
    return pairing.TABLE if night.format is Format.MIXER else FEWEST


def length(night: Night, entrants: int) -> int:
    """Count the rounds: as many as the organiser asked for, or else as the format needs."""
    if night.format is Format.ROUND_ROBIN:
        return night.asked_length or pairing.rounds_for_all(entrants)
    if night.format is Format.MIXER:
        return night.asked_length or pairing.rounds_to_mix(entrants)
    needed = pairing.rounds_to_one(entrants)
    if night.format is Format.SWISS and night.asked_length:
        without_rematches = max(needed, entrants // 2)
        return min(night.asked_length, without_rematches)
    return needed


def advance(night: Night, under_way: Collection[int], now: float) -> Night:
    """Settle what needs no table, and go on for as long as that ends rounds.

    A match under way, whose ticket is given, is left to its players even if one of them is out.
    """
    while night.phase is Phase.PLAYING:
        for fixture in night.undecided:
            if fixture.ticket not in under_way:
                night = _unplayed(night, fixture)
        if _has_another_round(night) and _may_go_on(night, now):
            night = _next_round(night, now)
        elif not (_has_another_round(night) or night.undecided):
            night = _finish(night)
        else:
            break
    return night


def _has_another_round(night: Night) -> bool:
    if night.format is Format.MIXER and len(_still_in(night)) < pairing.TABLE:
        return False
    return len(night.rounds) < night.length


def _may_go_on(night: Night, now: float) -> bool:
    """A league keeps to its calendar, and only a knockout has to wait for a slow match."""
    needs_every_result = night.format is Format.KNOCKOUT or not night.is_league
    if needs_every_result and night.undecided:
        return False
    return not night.is_league or now >= night.round_ends


def _still_in(night: Night) -> list[int]:
    return [seed for seed in night.field if not night.entries[seed].absent]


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
    afresh = Fixture(fixture.seeds, night.numbers, play_by=fixture.play_by)
    return night.with_fixture(fixture, afresh)


def pause(night: Night, paused: bool) -> Night:
    if not night.rounds:
        raise Refused(_("The night has not begun."))
    phase = Phase.PAUSED if paused else Phase.PLAYING
    if night.phase is phase:
        raise Refused(_("That has been done already."))
    return replace(night, phase=phase)


def cancel(night: Night) -> Night:
    return replace(night, phase=Phase.CANCELLED)


def _unplayed(night: Night, fixture: Fixture) -> Night:
    """Settle a match that a side will not come to, or that is between computers."""
    absent = {fixture.side_of(seed) for seed in fixture.seeds if night.entries[seed].absent}
    if absent:
        return decide(night, fixture, Decided.FORFEIT, {0, 1} - absent)
    if any(night.seated(fixture)):
        return night
    game = night.setup.start(night.seats)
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


def _next_round(night: Night, now: float) -> Night:
    if night.is_league:
        night = replace(night, round_ends=_next_date(night, now), call=Call(Reason.NEW_ROUND, now))
    play_by = night.round_ends if night.is_league else 0
    matches = enumerate(_matches(night), night.numbers + 1)
    fixtures = tuple(_fixture(seeds, ticket, play_by) for ticket, seeds in matches)
    return replace(night, rounds=(*night.rounds, fixtures), numbers=night.numbers + len(fixtures))


def _next_date(night: Night, now: float) -> float:
    """Rounds end at the same time of day, unless one begins far from when it was due."""
    is_on_time = abs(now - night.round_ends) < night.round_days * DAY / 2
    return dates.days_after(night.round_ends if is_on_time else now, night.round_days, night.zone)


def _fixture(seeds: pairing.Match, ticket: int, play_by: float) -> Fixture:
    if not seeds:
        return Fixture(seeds, how=Decided.FORFEIT)
    if len(seeds) == 1:
        return Fixture(seeds, how=Decided.BYE, winner=seeds[0])
    return Fixture(seeds, ticket, play_by=play_by)


def _matches(night: Night) -> list[pairing.Match]:
    if night.format is Format.ROUND_ROBIN:
        return pairing.round_robin(len(night.field), len(night.rounds))
    if night.format is Format.SWISS:
        points = {record.seed: record.points for record in league.standings(night)}
        order = [seed for seed in points if not night.entries[seed].out]
        return pairing.swiss(order, points, {each.seeds for each in night.fixtures})
    if night.format is Format.MIXER:
        return pairing.mixer(_still_in(night), [each.seeds for each in night.fixtures])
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
        night = replace(night, void_at_the_end=night.voided, length=len(night.rounds))
    return replace(night, phase=Phase.FINISHED if is_won else Phase.CANCELLED)
