"""Finished line matches, for people to look back on and for export."""

from collections.abc import Iterator
from typing import Any

from dominoes_bot.model.club import PAGE
from dominoes_bot.model.table import Seat, Table
from dominoes_bot.store import log, tables
from dominoes_bot.store.database import Db
from dominoes_engine.game import Events
from dominoes_engine.line import GAMES, Match, record

_FINISHED = f"stage = 'finished' AND game IN ({', '.join(map(repr, GAMES))})"


def page(db: Db, server_id: int, user_id: int, number: int) -> tuple[list[Table], bool]:
    """A page of the person's matches, newest first, and whether there are older ones."""
    rows = db.execute(
        f"""SELECT table_id FROM players JOIN seats ON seats.player_id = players.id
            JOIN tables ON tables.id = table_id
            WHERE players.server_id=? AND user_id=? AND {_FINISHED}
            ORDER BY table_id DESC LIMIT ? OFFSET ?""",
        (server_id, user_id, PAGE + 1, number * PAGE),
    ).fetchall()
    found = [table for (table_id,) in rows[:PAGE] if (table := tables.load(db, table_id))]
    return found, len(rows) > PAGE


def match_log(db: Db, table: Table) -> tuple[Match, Events]:
    """The match before its first deal, and everything that happened in it."""
    start = table.setup.start(len(table.seats))
    assert isinstance(start, Match)
    return start, log.read(db, table.id, start)


def match_record(db: Db, table: Table) -> dict[str, Any]:
    ended = None if table.gave_up is None else (str(table.ending), table.gave_up)
    return record.write(*match_log(db, table), list(map(_name, table.seats)), ended)


def all_records(db: Db) -> Iterator[dict[str, Any]]:
    for (table_id,) in db.execute(f"SELECT id FROM tables WHERE {_FINISHED} ORDER BY id"):
        if table := tables.load(db, table_id):
            yield match_record(db, table)


def _name(seat: Seat) -> str:
    return (seat.person.name or "Anonymous") if seat.person else f"Bot ({seat.level})"
