"""A finished table as a match record."""

from datetime import UTC, datetime

from dominoes_bot.model.kind import Json
from dominoes_bot.model.table import Seat, Table
from dominoes_engine.game import Events


def match_record(table: Table, log: Events) -> Json:
    assert table.kind.archive
    seats, gave_up = table.seats, table.gave_up
    ended = None if gave_up is None else (str(seats[gave_up].absence), gave_up)
    earlier = [n for n in table.people if seats[n].absence and n != gave_up]
    earlier.sort(key=lambda seat: table.departure(seat).order)
    left = [(str(seats[n].absence), n, table.departure(n).logged) for n in earlier]
    names, finished = list(map(_name, seats)), datetime.fromtimestamp(int(table.touched), UTC)
    record = table.kind.archive.record(table.setup.start(len(seats)), log, names, ended, left)
    record |= {"id": table.id, "finished": finished.isoformat()}
    if shuffle := table.sealed:
        salts = list(shuffle.salts)
        record["shuffle"] = {"seal": shuffle.seal, "secret": shuffle.secret, "salts": salts}
    return record | {"voided": True} if table.voided else record


def _name(seat: Seat) -> str:
    return (seat.person.name or "Anonymous") if seat.person else f"Bot ({seat.level})"
