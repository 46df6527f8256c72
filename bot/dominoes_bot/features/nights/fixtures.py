"""Making a night's tables, and reading its results from them. Every function here is pure."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from dominoes_bot.club.outcome import outcome
from dominoes_bot.features.nights import entries, rounds
from dominoes_bot.features.nights.model import Decided, Fixture, Night, Phase
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.seat import Ending, Seat
from dominoes_bot.model.table import Stage, Table, Ticket, Times
from dominoes_bot.tables import play


def table_for(night: Night, fixture: Fixture, channel_id: int, now: float) -> Table:
    """Its players are called to it, unless they have agreed already to begin a league match."""
    members = night.seated(fixture)
    has_agreed = fixture.clock is not None
    table = Table(
        replace(night.venue, channel_id=channel_id),
        replace(night.setup, clock=fixture.clock or night.setup.clock),
        tuple(
            Seat(member, ready=has_agreed) if member else Seat(level=DEFAULT_LEVEL)
            for member in members
        ),
        Stage.INVITING,
        Times.beginning(now),
        host=next(seat for seat, member in enumerate(members) if member),
        called=True,
        ticket=Ticket(night.id, fixture.ticket),
    )
    return play.begin(table, now) if has_agreed else table


def updated(
    night: Night, tables: Mapping[int, Table], barred: Collection[int], now: float
) -> Night:
    """Give the night after any bars, and the results at its tables, which are given by ticket."""
    if night.over:
        return night
    night = entries.bar(night, barred)
    under_way = []
    for fixture in night.undecided:
        table = tables.get(fixture.ticket)
        if table is None:
            continue
        expelled = _expelled(night, fixture, table, barred)
        people = {seat % 2 for seat in table.people}
        if table.over:
            night = _after(night, fixture, table, expelled)
        elif table.turn and expelled <= people:  # computers that are removed cannot resign
            under_way.append(fixture.ticket)
    return rounds.advance(night, under_way, now)


def must_resign(night: Night, table: Table, barred: Collection[int]) -> list[int]:
    """List the users whose match ends now, because their side has been removed or barred."""
    assert table.ticket
    fixture = night.fixture(table.ticket.number)
    if night.over or fixture is None or table.stage is not Stage.PLAYING:
        return []
    expelled = _expelled(night, fixture, table, barred)
    seats = [seat for number, seat in enumerate(table.seats) if number % 2 in expelled]
    return [seat.user_id for seat in seats if seat.user_id and not seat.absence]


def due(night: Night, tables: Mapping[int, Table]) -> list[Fixture]:
    """List the matches that need a table."""
    undecided = night.undecided if night.phase is Phase.PLAYING else ()
    agreed = (each for each in undecided if each.clock or not night.is_league)
    return [each for each in agreed if each.ticket not in tables]


def unwanted(night: Night, table: Table) -> bool:
    """Tell whether an open table should be called off."""
    assert table.ticket
    if table.over:
        return False
    fixture = night.fixture(table.ticket.number)
    if fixture is None:
        return True
    if table.turn:  # once it is dealt only a ruling stops it, so that no loss can be cancelled
        return bool(fixture.how)
    wanted = [member.user_id if member else None for member in night.seated(fixture)]
    has_other_people = wanted != [seat.user_id for seat in table.seats]
    return bool(fixture.how) or night.phase is not Phase.PLAYING or has_other_people


def _expelled(night: Night, fixture: Fixture, table: Table, barred: Collection[int]) -> set[int]:
    """Find the sides that may not win. Someone barred may be playing on for a substitute."""
    sides = {fixture.side_of(seed) for seed in fixture.seeds if night.entries[seed].expelled}
    playing = table.present if table.turn else ()
    return sides | {seat % 2 for seat in playing if table.seats[seat].user_id in barred}


def _after(night: Night, fixture: Fixture, table: Table, expelled: set[int]) -> Night:
    if table.ending is Ending.CHANNEL_GONE and table.venue == night.venue:
        return rounds.cancel(night)
    absent = _absent(table)
    left = table.sides_left if table.state else []
    if table.stage is Stage.CLOSED and not (absent or left):
        return rounds.again(night, fixture)
    if not night.is_league:  # where one missed match says nothing of the next
        for seat in absent:
            night = night.with_entry(fixture.seed_at(seat), out=True)
    if table.stage is Stage.FINISHED:
        ended = outcome(table)
        if ahead := set(ended.winning_sides) - expelled:
            return rounds.decide(night, fixture, Decided.PLAYED, ahead, ended.scores)
    there = {0, 1} - {seat % 2 for seat in absent} - set(left) - expelled
    return rounds.decide(night, fixture, Decided.FORFEIT, there)


def _absent(table: Table) -> set[int]:
    """Find the seats whose people did not come or did not stay. Resigning is not going away."""
    match table.ending:
        case Ending.LAPSED:
            return {seat for seat in table.people if not table.seats[seat].ready}
        case Ending.DECLINED | Ending.FORFEIT | Ending.IDLE if table.gave_up is not None:
            return {table.gave_up}
        case Ending.DESERTED | Ending.IDLE:
            return set(table.people)
    return set()
