"""A finished table as a match record."""

from datetime import UTC, datetime

from dominoes_bot.model.kind import Ended, Json, Left
from dominoes_bot.model.seat import Seat
from dominoes_bot.model.table import Table
from dominoes_engine.game import Events


def match_record(table: Table, log: Events) -> Json:
    assert table.kind.archive
    start = table.setup.start(len(table.seats))
    names = list(map(_name, table.seats))
    record = table.kind.archive.record(start, log, names, _ended(table), _left_earlier(table))
    record["id"] = table.id
    record["finished"] = datetime.fromtimestamp(int(table.times.touched), UTC).isoformat()
    if shuffle := table.sealed:
        salts = list(shuffle.salts)
        record["shuffle"] = {"seal": shuffle.seal, "secret": shuffle.secret, "salts": salts}
    if table.voided:
        record["voided"] = True
    return record


def _ended(table: Table) -> Ended | None:
    seat = table.gave_up
    return None if seat is None else (str(table.seats[seat].absence), seat)


def _left_earlier(table: Table) -> list[Left]:
    """List those who left a match that went on without them, in the order that they left."""
    gone = [seat for seat in table.people if table.seats[seat].absence and seat != table.gave_up]
    gone.sort(key=lambda seat: table.departure(seat).order)
    return [(str(table.seats[seat].absence), seat, table.departure(seat).logged) for seat in gone]


def _name(seat: Seat) -> str:
    return (seat.person.name or "Anonymous") if seat.person else f"Bot ({seat.level})"
