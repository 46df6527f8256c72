"""Saving and loading tables, each with its log of events."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest

from pydantic import TypeAdapter

from dominoes_bot.club import ladder, series
from dominoes_bot.club.outcome import Verdict, verdict
from dominoes_bot.club.results import spends_an_exit
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.seat import Seat
from dominoes_bot.model.table import Afterword, Stored, Table
from dominoes_bot.store import bests, logs, results, rows
from dominoes_bot.store.db import Database, Db, batches, inserting, listed, setting
from dominoes_bot.store.errors import StoreError
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_engine.game import Events

logger = logging.getLogger(__name__)

SEATS = """
    SELECT seats.*, user_id, name, username, rating, rating_change, provisional FROM seats
    LEFT JOIN players ON players.id = seats.player_id LEFT JOIN results USING (table_id, seat)
    WHERE table_id IN ({}) ORDER BY table_id, seat
"""
QUEUES = """
    SELECT * FROM waiting JOIN players ON players.id = player_id
    WHERE table_id IN ({}) ORDER BY table_id, place
"""
CHECKED_AT_ONCE = 50
VERDICT = TypeAdapter(Verdict)
# Until a changed table is at rest again, a restart must wake it at once and show it.
_NOT_AT_REST = {"shown": False, "due": 0}
_DAMAGE = ValueError, LookupError, TypeError, AssertionError

WhileSaving = Callable[[Db, Table | None, Table], Awaitable[Table]]


@dataclass(frozen=True, slots=True)
class Posts:
    """The public messages that a table has up."""

    board_id: int | None = None
    reminder_id: int | None = None
    reminder_turn: int | None = None  # the last turn for which a ping was due
    warned: int | None = None  # the last notice given in that turn
    result_id: int | None = None


class Tables(Repository):
    def __init__(self, database: Database, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._kinds = kinds
        self.while_saving: Sequence[WhileSaving] = ()  # each is given the table before and after
        self.after_commit: list[Callable[[Table], None]] = []

    async def insert(self, table: Table) -> Table:
        return self._committed(await self._insert(table))

    async def update(self, before: Table, table: Table) -> Table:
        """Commit a change, and with the last one the result. Returns the table as stored."""
        return self._committed(await self._update(before, table))

    def _committed(self, stored: Table) -> Table:
        for take_note in self.after_commit:
            take_note(stored)
        return stored

    @writes
    async def put_away(self, db: Db, table_id: int) -> None:
        """A table that was never dealt or posted leaves nothing worth keeping."""
        await db.run(
            """DELETE FROM tables WHERE id = :id AND turn = 0 AND board_id IS NULL AND NOT called
               AND NOT EXISTS (SELECT 1 FROM direct_posts WHERE table_id = :id)""",
            id=table_id,
        )
        await _put_away(db, table_id)

    @writes
    async def save_posts(self, db: Db, table_id: int, posts: Posts) -> None:
        values = asdict(posts)
        await db.run(f"UPDATE tables SET {setting(values)} WHERE id = :id", id=table_id, **values)

    async def posts(self, table_id: int) -> tuple[Posts, bool]:
        """Give a table's posts, and whether they were current when it was last at rest."""
        found = await self._database.look_up(
            """SELECT board_id, reminder_id, reminder_turn, warned, result_id, shown
               FROM tables WHERE id = :id""",
            id=table_id,
        )
        if not found:
            return Posts(), False
        *posts, shown = found[0]
        return Posts(*posts), bool(shown)

    async def load(self, table_id: int) -> Table | None:
        """Give None if there is no such table, or if it is damaged."""
        outlines, log = await self._read(table_id)
        if not outlines:
            return None
        try:
            table = await asyncio.to_thread(rows.replayed, outlines[0], log)
        except _DAMAGE as error:
            _report(table_id, error)
            return None
        was_played = table.over and table.state is not None
        if was_played and (table.kind.bests or ladder.counts(table)):
            return await self.with_afterword(table)
        return table

    @reads
    async def with_afterword(self, db: Db, table: Table) -> Table:
        return await _with_afterword(db, table)

    @reads
    async def outlines(self, db: Db, ids: Sequence[int]) -> list[Table]:
        """Give the tables without their games, newest first."""
        return await self._outlines(db, ids)

    async def log(self, table: Table) -> Events:
        found = await self._database.read(lambda db: logs.read(db, table.id))
        return await asyncio.to_thread(rows.read_events, table, found)

    async def damaged(self) -> list[int]:
        """List the tables that cannot be read.

        A packed log has a checksum, so only the others need to be played through again.
        """
        damaged = []
        for some in batches(await self._ids("SELECT id FROM tables ORDER BY id"), CHECKED_AT_ONCE):
            query = f"SELECT table_id, packed FROM logs WHERE table_id IN ({listed(some)})"
            packed = await self._database.find(query)
            sound = {table_id for table_id, log in packed if logs.unpacked(log)}
            sound &= {table.id for table in await self.outlines(some)}
            damaged += [each for each in some if each not in sound and not await self.load(each)]
        if not damaged:
            return []
        # A table that was deleted meanwhile is gone, and not damaged.
        return await self._ids(f"SELECT id FROM tables WHERE id IN ({listed(damaged)}) ORDER BY id")

    async def add_finished(self, db: Db, table: Table) -> Table:
        """Store a match that was played elsewhere, with its result. It has nothing to show."""
        table = await _record_result(db, await self._add(db, table))
        await _put_away(db, table.id)
        return table

    @writes
    async def _insert(self, db: Db, table: Table) -> Table:
        return await self._add(db, table)

    async def _add(self, db: Db, table: Table) -> Table:
        await rows.open_club(db, table.venue)
        values = rows.fixed(table) | rows.changing(table)
        table_id = await db.value(f"INSERT INTO tables {inserting(values)} RETURNING id", **values)
        return await self._save_contents(db, None, replace(table, id=table_id), revision=0)

    @writes
    async def _update(self, db: Db, before: Table, table: Table) -> Table:
        if table.over and spends_an_exit(table):
            table = await results.charge_for_exit(db, table)
        revision = before.stored.revision + 1
        values = rows.changing(table) | _NOT_AT_REST | {"revision": revision}
        query = f"""UPDATE tables SET {setting(values)}
                    WHERE id = :id AND revision = :revision - 1 RETURNING id"""
        if not await db.run(query, id=table.id, **values):
            raise StoreError(f"Table {table.id} was changed or deleted by something else")
        if table.stored.events < before.stored.events:  # only an undo shortens a log
            query = "DELETE FROM events WHERE table_id = :id AND number >= :kept"
            await db.run(query, id=table.id, kept=table.stored.events)
        table = await self._save_contents(db, before, table, revision)
        return await _record_result(db, table) if table.over and table.state else table

    async def _save_contents(
        self, db: Db, before: Table | None, table: Table, revision: int
    ) -> Table:
        await _save_seats(db, table, before.seats if before else ())
        if table.queue != (before.queue if before else ()):
            await _save_queue(db, table)
        query = "INSERT INTO events VALUES (:table, :number, :kind, :data)"
        await db.run_each(query, rows.unsaved_events(table))
        for hook in self.while_saving:
            table = await hook(db, before, table)
        return replace(table, stored=Stored(revision, table.events))

    @reads
    async def _read(self, db: Db, table_id: int) -> tuple[list[Table], Sequence[logs.Entry]]:
        return await self._outlines(db, [table_id]), await logs.read(db, table_id)

    async def _outlines(self, db: Db, ids: Sequence[int]) -> list[Table]:
        seats = rows.by_table(await db.run(SEATS.format(listed(ids))))
        queues = rows.by_table(await db.run(QUEUES.format(listed(ids))))
        found = await db.run(f"SELECT * FROM tables WHERE id IN ({listed(ids)}) ORDER BY id DESC")
        tables = []
        for row in found:
            table_id = row["id"]
            try:
                kind = self._kinds[row["game"]]
                tables.append(rows.read_outline(kind, row, seats[table_id], queues[table_id]))
            except _DAMAGE as error:
                _report(table_id, error)
        return tables


async def save_verdicts(db: Db, table: Table) -> None:
    """Store how the match went, so that history and tallies need not play it again."""
    winners = json.dumps(series.winners(table))
    await db.run("UPDATE tables SET winners = :seats WHERE id = :id", seats=winners, id=table.id)
    verdicts = {seat: VERDICT.dump_json(verdict(table, seat)).decode() for seat in table.people}
    await db.run_each(
        "UPDATE seats SET verdict = :verdict WHERE table_id = :table AND seat = :seat",
        ({"verdict": text, "table": table.id, "seat": seat} for seat, text in verdicts.items()),
    )


async def _put_away(db: Db, table_id: int) -> None:
    await db.run("UPDATE tables SET put_away = TRUE WHERE id = :id", id=table_id)
    await logs.pack(db, table_id)


def _report(table_id: int, damage: Exception) -> None:
    """One damaged table must not keep every other shut. The error's text may hold tiles."""
    logger.error("Table %d cannot be read (%s)", table_id, type(damage).__name__)


async def _record_result(db: Db, table: Table) -> Table:
    await db.lock(table.venue.club_id)
    await results.record(db, table)
    await bests.keep(db, (bests.entry(table, seat) for seat in table.people))
    await save_verdicts(db, table)
    with_ratings = tuple(map(rows.read_seat, await db.run(SEATS.format(":id"), id=table.id)))
    return await _with_afterword(db, replace(table, seats=with_ratings))


async def _with_afterword(db: Db, table: Table) -> Table:
    climbed = await results.ladder_change(db, table) if ladder.counts(table) else None
    return replace(table, afterword=Afterword(await bests.around(db, table), climbed))


async def _save_seats(db: Db, table: Table, before: tuple[Seat, ...]) -> None:
    """Write only the seats that have changed."""
    where = "table_id = :table_id AND seat = :seat"
    for number, (seat, old) in enumerate(zip_longest(table.seats, before)):
        if seat == old:
            continue
        key = {"table_id": table.id, "seat": number}
        if seat is None:
            await db.run(f"DELETE FROM seats WHERE {where}", **key)
            continue
        values = rows.seat(seat)
        if seat.person is None:
            values["player_id"] = None
        elif old is None or old.person != seat.person:
            values["player_id"] = await rows.enrol(db, table.venue.club_id, seat.person)
        if old:
            await db.run(f"UPDATE seats SET {setting(values)} WHERE {where}", **values, **key)
        else:
            await db.run(f"INSERT INTO seats {inserting(values | key)}", **values, **key)


async def _save_queue(db: Db, table: Table) -> None:
    await db.run("DELETE FROM waiting WHERE table_id = :id", id=table.id)
    for place, waiter in enumerate(table.queue):
        await db.run(
            "INSERT INTO waiting VALUES (:id, :place, :player, :paired, :seat, :asks_for, :agreed)",
            id=table.id,
            place=place,
            player=await rows.enrol(db, table.venue.club_id, waiter.person),
            paired=waiter.paired,
            seat=waiter.seat,
            asks_for=waiter.asks_for,
            agreed=json.dumps(waiter.agreed),
        )
