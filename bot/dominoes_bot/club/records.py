"""A finished table as a match record."""

from dominoes_bot.model.kind import Json
from dominoes_bot.model.table import Seat, Table
from dominoes_engine.game import Events


def match_record(table: Table, log: Events) -> Json:
    assert table.kind.archive
    ended = None if table.gave_up is None else (str(table.ending), table.gave_up)
    return table.kind.archive.record(table.setup.options, log, list(map(_name, table.seats)), ended)


def _name(seat: Seat) -> str:
    return (seat.person.name or "Anonymous") if seat.person else f"Bot ({seat.level})"
