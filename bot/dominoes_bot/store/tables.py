"""Saving and loading tables."""

import json
import logging
from dataclasses import astuple, replace
from itertools import zip_longest
from sqlite3 import Row

from dominoes_bot.model.ratings import RatingChange
from dominoes_bot.model.results import results
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Ending, Person, Place, Posts, Seat, Setup, Stage, Table
from dominoes_bot.store import bests, log, players, standings
from dominoes_bot.store.database import Db

logger = logging.getLogger(__name__)

_CHANGING = "stage, host, version, turn, opened, touched, assisted, ending, gave_up"
_SLOTS = ", ".join("?" for _ in _CHANGING.split(", "))


def _changing(table: Table) -> list[object]:
    return [getattr(table, column) for column in _CHANGING.split(", ")]


def insert(db: Db, table: Table) -> Table:
    place, setup = table.place, table.setup
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (place.server_id,))
    fixed = (*astuple(place), setup.game, json.dumps(setup.options), setup.clock, table.rematch_of)
    added = db.execute(
        "INSERT INTO tables (server_id, channel_id, language, game, options, clock, rematch_of,"
        f" {_CHANGING}) VALUES (?, ?, ?, ?, ?, ?, ?, {_SLOTS})",
        (*fixed, *_changing(table)),
    )
    return _save_contents(db, replace(table, id=added.lastrowid or 0), ())


def update(db: Db, before: Table, table: Table) -> Table:
    """Commit a change, and with the last one the result. Returns the table as stored."""
    query = f"UPDATE tables SET ({_CHANGING}) = ({_SLOTS}) WHERE id=?"
    db.execute(query, (*_changing(table), table.id))
    table = _save_contents(db, table, before.seats)
    if table.over and table.state:
        standings.record(db, table.id, results(table))
        bests.record(db, table)
        table = replace(table, seats=_seats(db, table.id), bests=bests.around(db, table))
    return table


def _save_contents(db: Db, table: Table, seats_before: tuple[Seat, ...]) -> Table:
    if len(table.seats) < len(seats_before):
        db.execute("DELETE FROM seats WHERE table_id=? AND seat>=?", (table.id, len(table.seats)))
    for number, (seat, old) in enumerate(
        zip_longest(table.seats, seats_before[: len(table.seats)])
    ):
        if seat == old:
            continue
        state = seat.level, seat.ready, seat.moved, seat.strikes, seat.absence, seat.tally
        if old and old.person == seat.person:
            db.execute(
                """UPDATE seats SET (level, ready, moved, strikes, absence, tally)
                   = (?, ?, ?, ?, ?, ?) WHERE table_id=? AND seat=?""",
                (*state, table.id, number),
            )
        else:
            player = seat.person and players.enrol(db, table.place.server_id, seat.person)
            db.execute(
                "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (table.id, number, player, *state),
            )
    log.append(db, table.id, table.logged, table.unlogged)
    return replace(table, logged=table.logged + len(table.unlogged), unlogged=())


def save_posts(db: Db, table_id: int, posts: Posts) -> None:
    db.execute(
        "UPDATE tables SET board_id=?, reminder_id=?, reminder_turn=? WHERE id=?",
        (*astuple(posts), table_id),
    )


def put_away(db: Db, table_id: int) -> None:
    """A table that was never dealt or posted leaves nothing worth keeping."""
    db.execute("DELETE FROM tables WHERE id=? AND turn=0 AND board_id IS NULL", (table_id,))
    db.execute("UPDATE tables SET put_away=1 WHERE id=?", (table_id,))


def load(db: Db, table_id: int) -> Table | None:
    row = db.execute("SELECT * FROM tables WHERE id=?", (table_id,)).fetchone()
    return _table(db, row) if row else None


def in_use(db: Db, shards: Shards) -> list[Table]:
    """The tables to carry on with after a restart."""
    tables = []
    for row in db.execute("SELECT * FROM tables WHERE NOT put_away").fetchall():
        try:
            if shards.serves(row["server_id"]):
                tables.append(_table(db, row))
        except (ValueError, LookupError, TypeError, AssertionError) as error:
            # One damaged log must not keep every other table shut. Its text may hold tiles.
            logger.error("Table %d cannot be read (%s)", row["id"], type(error).__name__)
    return tables


def _table(db: Db, row: Row) -> Table:
    table = Table(
        place=Place(row["server_id"], row["channel_id"], row["language"]),
        setup=Setup(row["game"], json.loads(row["options"]), row["clock"]),
        seats=_seats(db, row["id"]),
        stage=Stage(row["stage"]),
        opened=row["opened"],
        touched=row["touched"],
        id=row["id"],
        host=row["host"],
        rematch_of=row["rematch_of"],
        version=row["version"],
        turn=row["turn"],
        assisted=bool(row["assisted"]),
        ending=row["ending"] and Ending(row["ending"]),
        gave_up=row["gave_up"],
        posts=Posts(row["board_id"], row["reminder_id"], row["reminder_turn"]),
    )
    if not table.turn:
        return table
    start = table.setup.start(len(table.seats))
    events = log.read(db, table.id, start)
    table = replace(table, state=start.fold(events), logged=len(events))
    return replace(table, bests=bests.around(db, table))


def _seats(db: Db, table_id: int) -> tuple[Seat, ...]:
    rows = db.execute(
        """SELECT seats.*, user_id, name, rating, rating_change, provisional FROM seats
           LEFT JOIN players ON players.id = seats.player_id
           LEFT JOIN results USING (table_id, seat)
           WHERE table_id=? ORDER BY seat""",
        (table_id,),
    )
    return tuple(
        Seat(
            person=Person(row["user_id"], row["name"]) if row["player_id"] else None,
            level=row["level"],
            ready=bool(row["ready"]),
            moved=bool(row["moved"]),
            strikes=row["strikes"],
            absence=row["absence"] and Ending(row["absence"]),
            tally=row["tally"],
            rating=None
            if row["rating"] is None
            else RatingChange(row["rating"], row["rating_change"], bool(row["provisional"])),
        )
        for row in rows
    )
