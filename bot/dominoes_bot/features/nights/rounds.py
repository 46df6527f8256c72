"""Running a night: the draw, each round in turn, and the organiser's say. All pure."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random

from dominoes_bot.club.ratings import START
from dominoes_bot.features.nights import league, pairing
from dominoes_bot.features.nights.entries import require_impartial, seed_numbered
from dominoes_bot.features.nights.model import Decided, Entry, Fixture, Format, Night, Phase
from dominoes_bot.model.seat import Person
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

FEWEST = 3  # entries
COMPUTER = None  # as a member of an entry

Team = tuple[Person | None, ...]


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

    So does one that both forfeit, in a knockout; in a league, both lose it.
    """
    by_default = fixture.seeds[0] if night.format is Format.KNOCKOUT else None
    winner = fixture.seeds[min(ahead)] if ahead else by_default
    return night.with_fixture(fixture, replace(fixture, how=how, winner=winner, scores=scores))


def again(night: Night, fixture: Fixture) -> Night:
    """Give a match a new ticket, so that it gets a new table."""
    night = replace(night, numbers=night.numbers + 1)
    return night.with_fixture(fixture, replace(fixture, ticket=night.numbers))


def award(night: Night, number: int, round_: int, user_id: int) -> Night:
    """Give an entry its match in this round, even one that has been decided."""
    seed = seed_numbered(night, number)
    fixture = next((each for each in night.round if seed in each.seeds), None)
    if round_ != len(night.rounds) or not fixture or fixture.how is Decided.BYE:
        raise Refused(_("That round is over."))
    require_impartial(night, seed, user_id)
    night = decide(night, fixture, Decided.AWARDED, [fixture.seeds.index(seed)])
    return night.with_entry(seed, out=False, removed=False)


def pause(night: Night, paused: bool) -> Night:
    if night.phase is Phase.ENTRIES:
        raise Refused(_("The night has not begun."))
    return replace(night, phase=Phase.PAUSED if paused else Phase.PLAYING)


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
        Fixture(seeds, ticket) if len(seeds) == 2 else Fixture(seeds, 0, Decided.BYE, seeds[0])
        for ticket, seeds in enumerate(_matches(night), night.numbers + 1)
    )
    return replace(night, rounds=(*night.rounds, fixtures), numbers=night.numbers + len(fixtures))


def _matches(night: Night) -> list[pairing.Match]:
    if night.format is Format.ROUND_ROBIN:
        return pairing.round_robin(len(night.field), len(night.rounds))
    if night.format is Format.SWISS:
        wins = {record.seed: record.wins for record in league.standings(night)}
        order = [seed for seed in wins if not night.entries[seed].out]
        return pairing.swiss(order, wins, {each.seeds for each in night.fixtures})
    through = [each.winner for each in night.round if each.winner is not None]
    return pairing.paired_off(through) if through else pairing.bracket(len(night.field))


def _finish(night: Night) -> Night:
    """Nobody is crowned for a night that they all walked away from."""
    best = night.entries[league.standings(night)[0].seed]
    won_it = night.format is Format.KNOCKOUT and night.round[0].how is Decided.PLAYED
    return replace(night, phase=Phase.CANCELLED if best.out and not won_it else Phase.FINISHED)
