"""Saving and loading tables, each with its log of events."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import zip_longest

from pydantic import TypeAdapter

from dominoes_bot.club import ladder
from dominoes_bot.club.outcome import Verdict, verdict
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.posts import Posts
from dominoes_bot.model.table import Seat, Table
from dominoes_bot.store import bests, dailies, logs, rows
from dominoes_bot.store import results as stored_results
from dominoes_bot.store.db import Database, Db, batches, inserting, listed, setting
from dominoes_bot.store.errors import StoreError
from dominoes_bot.store.players import enrol, open_club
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
_STIRRED = {"shown": False, "due": 0}  # until it is at rest again
_DAMAGE = ValueError, LookupError, TypeError, AssertionError
VERDICT = TypeAdapter(Verdict)


class Tables(Repository):
    def __init__(self, database: Database, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._kinds = kinds
        self.after_commit: Callable[[Table], None] = lambda table: None

    async def insert(self, table: Table) -> Table:
        stored = await self._insert(table)
        self.after_commit(stored)
        return stored

    async def update(self, before: Table, table: Table) -> Table:
        """Commit a change, and with the last one the result. Returns the table as stored."""
        stored = await self._update(before, table)
        self.after_commit(stored)
        return stored

    @writes
    async def _insert(self, db: Db, table: Table) -> Table:
        values = rows.fixed(table) | rows.changing(table)
        await open_club(db, table.venue)
        table_id = await db.value(f"INSERT INTO tables {inserting(values)} RETURNING id", **values)
        table = await _save_contents(db, replace(table, id=table_id), ())
        if table.queue:
            await _save_queue(db, table)
        return table

    @writes
    async def _update(self, db: Db, before: Table, table: Table) -> Table:
        values = rows.changing(table) | _STIRRED | {"revision": before.revision + 1}
        query = f"""UPDATE tables SET {setting(values)}
                    WHERE id = :id AND revision = :revision - 1 RETURNING id"""
        if not await db.run(query, id=table.id, **values):
            raise StoreError(f"Table {table.id} was changed or deleted by something else")
        if table.logged < before.logged:  # an undo, the one thing that shortens a log
            for undone in ("events WHERE number", "puzzles WHERE event"):
                query = f"DELETE FROM {undone} >= :kept AND table_id = :id"
                await db.run(query, id=table.id, kept=table.logged)
        table = await _save_contents(db, replace(table, revision=values["revision"]), before.seats)
        if table.queue != before.queue:
            await _save_queue(db, table)
        if not (table.over and table.state):
            return table
        await db.lock(table.venue.club_id)
        await stored_results.record(db, table)
        await bests.keep(db, (bests.entry(table, seat) for seat in table.people))
        await save_verdicts(db, table)
        seats = tuple(map(rows.read_seat, await db.run(SEATS.format(":id"), id=table.id)))
        return await _in_context(db, replace(table, seats=seats))

    @writes
    async def put_away(self, db: Db, table_id: int) -> None:
        """A table that was never dealt or posted leaves nothing worth keeping."""
        unseen = "DELETE FROM tables WHERE id = :id AND turn = 0 AND board_id IS NULL"
        unseen += " AND NOT called"
        await db.run(unseen, id=table_id)
        await db.run("UPDATE tables SET put_away = TRUE WHERE id = :id", id=table_id)
        await logs.pack(db, table_id)

    @writes
    async def save_posts(self, db: Db, table_id: int, posts: Posts) -> None:
        values = asdict(posts)
        await db.run(f"UPDATE tables SET {setting(values)} WHERE id = :id", id=table_id, **values)

    async def posts(self, table_id: int) -> tuple[Posts, bool]:
        """And whether the board was current when the table was last at rest."""
        for *posts, shown in await self._database.look_up(
            """SELECT board_id, reminder_id, reminder_turn, warned, result_id, shown
               FROM tables WHERE id = :id""",
            id=table_id,
        ):
            return Posts(*posts), bool(shown)
        return Posts(), False

    async def load(self, table_id: int) -> Table | None:
        """None if there is none, or if it is damaged."""
        outlines, log = await self._read(table_id)
        if not outlines:
            return None
        try:
            table = await asyncio.to_thread(rows.replayed, outlines[0], log)
        except _DAMAGE as error:
            _report(table_id, error)
            return None
        beside = table.over and table.state and (table.kind.bests or ladder.counts(table))
        return await self.in_context(table) if beside else table

    @reads
    async def in_context(self, db: Db, table: Table) -> Table:
        return await _in_context(db, table)

    @reads
    async def _read(self, db: Db, table_id: int) -> tuple[list[Table], Sequence[logs.Entry]]:
        return await self._outlines(db, [table_id]), await logs.read(db, table_id)

    @reads
    async def outlines(self, db: Db, ids: Sequence[int]) -> list[Table]:
        """The tables without their games, newest first."""
        return await self._outlines(db, ids)

    async def _outlines(self, db: Db, ids: Sequence[int]) -> list[Table]:
        tables, seats = [], rows.by_table(await db.run(SEATS.format(listed(ids))))
        queues = rows.by_table(await db.run(QUEUES.format(listed(ids))))
        for row in await db.run(
            f"SELECT * FROM tables WHERE id IN ({listed(ids)}) ORDER BY id DESC"
        ):
            try:
                kind, table_id = self._kinds[row["game"]], row["id"]
                tables.append(rows.read_outline(kind, row, seats[table_id], queues[table_id]))
            except _DAMAGE as error:
                _report(row["id"], error)
        return tables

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
        return damaged


def _report(table_id: int, damage: Exception) -> None:
    """One damaged table must not keep every other shut. The error's text may hold tiles."""
    logger.error("Table %d cannot be read (%s)", table_id, type(damage).__name__)


async def _in_context(db: Db, table: Table) -> Table:
    """With what its result is shown beside."""
    if ladder.counts(table):
        return replace(table, ladder=await stored_results.ladder_change(db, table))
    table = replace(table, bests=await bests.around(db, table))
    return await dailies.with_streak_and_par(db, table) if table.day else table


async def save_verdicts(db: Db, table: Table) -> None:
    await db.run_each(
        "UPDATE seats SET verdict = :verdict WHERE table_id = :table AND seat = :seat",
        (
            {"verdict": VERDICT.dump_json(verdict(table, seat)).decode()}
            | {"table": table.id, "seat": seat}
            for seat in table.people
        ),
    )


async def _save_contents(db: Db, table: Table, before: tuple[Seat, ...]) -> Table:
    for number, (seat, old) in enumerate(zip_longest(table.seats, before)):
        if seat == old:
            continue
        place, where = (
            {"table_id": table.id, "seat": number},
            "table_id = :table_id AND seat = :seat",
        )
        if seat is None:
            await db.run(f"DELETE FROM seats WHERE {where}", **place)
            continue
        values = rows.seat(seat)
        if old is None or old.person != seat.person:
            values["player_id"] = seat.person and await enrol(db, table.venue.club_id, seat.person)
        update = f"UPDATE seats SET {setting(values)} WHERE {where}"
        values |= place
        await db.run(update if old else f"INSERT INTO seats {inserting(values)}", **values)
    await db.run_each(
        "INSERT INTO events VALUES (:table, :number, :kind, :data)", rows.events(table)
    )
    if table.unlogged and not table.logged and table.day and await dailies.tried_before(db, table):
        await db.run("UPDATE tables SET practice = TRUE WHERE id = :id", id=table.id)
        table = replace(table, practice=True)
    return replace(table, logged=table.logged + len(table.unlogged), unlogged=())


async def _save_queue(db: Db, table: Table) -> None:
    await db.run("DELETE FROM waiting WHERE table_id = :id", id=table.id)
    for place, waiter in enumerate(table.queue):
        await db.run(
            "INSERT INTO waiting VALUES (:id, :place, :player, :paired, :seat)",
            id=table.id,
            place=place,
            player=await enrol(db, table.venue.club_id, waiter.person),
            paired=waiter.paired,
            seat=waiter.seat,
        )
