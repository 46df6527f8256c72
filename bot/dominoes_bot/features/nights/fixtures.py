"""Making a night's tables, and reading its results from them. Every function here is pure."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from dominoes_bot.club.outcome import outcome
from dominoes_bot.features.nights import entries, rounds
from dominoes_bot.features.nights.model import Decided, Fixture, Night, Phase
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.seat import Ending, Person, Seat
from dominoes_bot.model.table import Stage, Table, Ticket, Times


def table_for(night: Night, fixture: Fixture, channel_id: int, now: float) -> Table:
    members = _in_seat_order(night, fixture)
    return Table(
        replace(night.venue, channel_id=channel_id),
        night.setup,
        tuple(Seat(member) if member else Seat(level=DEFAULT_LEVEL) for member in members),
        Stage.INVITING,
        Times.beginning(now),
        host=next(seat for seat, member in enumerate(members) if member),
        called=True,
        ticket=Ticket(night.id, fixture.ticket),
    )


def updated(night: Night, tables: Mapping[int, Table], barred: Collection[int]) -> Night:
    """Give the night after any bars, and the results at its tables, which are given by ticket."""
    if night.over:
        return night
    night = entries.bar(night, barred)
    under_way = []
    for fixture in night.round:
        table = tables.get(fixture.ticket)
        if fixture.how or table is None:
            continue
        expelled = _expelled(night, fixture, table, barred)
        people = {seat % 2 for seat in table.people}
        if table.over:
            night = _after(night, fixture, table, expelled)
        elif table.turn and expelled <= people:  # computers that are removed cannot resign
            under_way.append(fixture.ticket)
    return rounds.advance(night, under_way)


def must_resign(night: Night, table: Table, barred: Collection[int]) -> list[int]:
    """List the users whose match ends now, because their side has been removed or barred."""
    assert table.ticket
    fixture = next((each for each in night.round if each.ticket == table.ticket.number), None)
    if night.over or fixture is None or table.stage is not Stage.PLAYING:
        return []
    expelled = _expelled(night, fixture, table, barred)
    seats = [seat for number, seat in enumerate(table.seats) if number % 2 in expelled]
    return [seat.user_id for seat in seats if seat.user_id and not seat.absence]


def due(night: Night, tables: Mapping[int, Table]) -> list[Fixture]:
    """List the matches that need a table."""
    playing = night.round if night.phase is Phase.PLAYING else ()
    return [each for each in playing if not each.how and each.ticket not in tables]


def unwanted(night: Night, table: Table) -> bool:
    """Tell whether an open table should be called off."""
    assert table.ticket
    if table.over:
        return False
    fixture = next((each for each in night.fixtures if each.ticket == table.ticket.number), None)
    if fixture is None:
        return True
    if table.turn:  # once it is dealt only a ruling stops it, so that no loss can be cancelled
        return bool(fixture.how)
    wanted = [member.user_id if member else None for member in _in_seat_order(night, fixture)]
    has_other_people = wanted != [seat.user_id for seat in table.seats]
    return bool(fixture.how) or night.phase is not Phase.PLAYING or has_other_people


def _in_seat_order(night: Night, fixture: Fixture) -> list[Person | None]:
    """The two sides sit alternately, so a seat's number modulo 2 is its side."""
    one, other = (night.entries[seed].members for seed in fixture.seeds)
    return [member for neighbours in zip(one, other, strict=True) for member in neighbours]


def _expelled(night: Night, fixture: Fixture, table: Table, barred: Collection[int]) -> set[int]:
    """Find the sides that may not win. Someone barred may be playing on for a substitute."""
    sides = {side for side, seed in enumerate(fixture.seeds) if night.entries[seed].expelled}
    playing = table.present if table.turn else ()
    return sides | {seat % 2 for seat in playing if table.seats[seat].user_id in barred}


def _after(night: Night, fixture: Fixture, table: Table, expelled: set[int]) -> Night:
    if table.ending is Ending.CHANNEL_GONE and table.venue == night.venue:
        return rounds.cancel(night)
    absent = _absent(table)
    left = table.sides_left if table.state else []
    if table.stage is Stage.CLOSED and not (absent or left):
        return rounds.again(night, fixture)
    for side in absent:
        night = night.with_entry(fixture.seeds[side], out=True)
    if table.stage is Stage.FINISHED:
        ended = outcome(table)
        if ahead := set(ended.winning_sides) - expelled:
            return rounds.decide(night, fixture, Decided.PLAYED, ahead, ended.scores)
    there = {0, 1} - absent - set(left) - expelled
    return rounds.decide(night, fixture, Decided.FORFEIT, there)


def _absent(table: Table) -> set[int]:
    """Find the sides that did not come or did not stay. Resigning is not going away."""
    match table.ending:
        case Ending.LAPSED:
            return {seat % 2 for seat in table.people if not table.seats[seat].ready}
        case Ending.DECLINED | Ending.FORFEIT | Ending.IDLE if table.gave_up is not None:
            return {table.gave_up % 2}
        case Ending.DESERTED | Ending.IDLE:
            return {seat % 2 for seat in table.people}
    return set()
