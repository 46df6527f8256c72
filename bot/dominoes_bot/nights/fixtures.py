"""Between a night's matches and their tables. All pure."""

from collections.abc import Mapping
from dataclasses import replace

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.night import Decided, Fixture, Night, Phase
from dominoes_bot.model.table import Ending, Seat, Stage, Table, Ticket
from dominoes_bot.nights import rounds


def table_for(night: Night, fixture: Fixture, channel_id: int, now: float) -> Table:
    one, other = (night.entries[seed].members for seed in fixture.seeds)
    members = [member for opposite in zip(one, other, strict=True) for member in opposite]
    return Table(
        replace(night.venue, channel_id=channel_id),
        night.setup,
        tuple(Seat(member) if member else Seat(level=DEFAULT_LEVEL) for member in members),
        Stage.INVITING,
        opened=now,
        touched=now,
        host=next(seat for seat, member in enumerate(members) if member),
        called=True,
        ticket=Ticket(night.id, fixture.ticket),
    )


def updated(night: Night, tables: Mapping[int, Table]) -> Night:
    """After the results at its tables, which are given by ticket."""
    for fixture in () if night.over else night.round:
        if not fixture.how and (table := tables.get(fixture.ticket)) and table.over:
            night = _after(night, fixture, table)
    return rounds.advance(night, [ticket for ticket, table in tables.items() if table.turn])


def due(night: Night, tables: Mapping[int, Table]) -> list[Fixture]:
    """The matches that need a table."""
    playing = night.round if night.phase is Phase.PLAYING else ()
    return [each for each in playing if not each.how and each.ticket not in tables]


def unwanted(night: Night, table: Table) -> bool:
    """One that has been dealt is stopped only by an award, so that no loss can be cancelled."""
    assert table.ticket
    fixtures = (each for fixtures in night.rounds for each in fixtures)
    fixture = next((each for each in fixtures if each.ticket == table.ticket.number), None)
    if table.over or not fixture or table.turn:
        return not table.over and (not fixture or fixture.how is Decided.AWARDED)
    wanted = [seat.user_id for seat in table_for(night, fixture, 0, 0).seats]
    same = wanted == [seat.user_id for seat in table.seats]
    return bool(fixture.how) or night.phase is not Phase.PLAYING or not same


def _after(night: Night, fixture: Fixture, table: Table) -> Night:
    if table.ending is Ending.CHANNEL_GONE and table.venue == night.venue:
        return rounds.cancel(night)
    absent, left = _absent(table), table.sides_left if table.state else []
    if table.stage is Stage.CLOSED and not (absent or left):
        return rounds.again(night, fixture)
    for side in absent:
        night = night.with_entry(fixture.seeds[side], out=True)
    if table.stage is Stage.FINISHED and table.game.winners:
        ended = outcome(table)
        return rounds.decide(night, fixture, Decided.PLAYED, ended.winning_sides, ended.scores)
    return rounds.decide(night, fixture, Decided.FORFEIT, {0, 1} - absent - set(left))


def _absent(table: Table) -> set[int]:
    """The sides that did not come or did not stay. Resigning is not going away."""
    match table.ending:
        case Ending.LAPSED:
            return {seat % 2 for seat in table.people if not table.seats[seat].ready}
        case Ending.DECLINED | Ending.FORFEIT | Ending.IDLE if table.gave_up is not None:
            return {table.gave_up % 2}
        case Ending.DESERTED | Ending.IDLE:
            return {seat % 2 for seat in table.people}
    return set()
