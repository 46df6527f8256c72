"""Saving and loading tables, each with its log of events."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import zip_longest

from dominoes_bot.club.results import results
from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Posts, Seat, Table
from dominoes_bot.store import bests, rows
from dominoes_bot.store import results as stored_results
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_bot.store.sqlite import Database, Db, Row, StoreError
from dominoes_engine.game import Events

logger = logging.getLogger(__name__)

SEATS = """
    SELECT seats.*, user_id, name, username, rating, rating_change, provisional FROM seats
    LEFT JOIN players ON players.id = seats.player_id LEFT JOIN results USING (table_id, seat)
    WHERE table_id IN ({}) ORDER BY table_id, seat
"""
_EVENTS = "SELECT * FROM events WHERE table_id IN ({}) ORDER BY table_id, number"
_POSTS = "SELECT id, board_id, reminder_id, reminder_turn, warned, result_id FROM tables WHERE "


class Tables(Repository):
    def __init__(self, database: Database, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._kinds = kinds
        archived = ", ".join(f"'{key}'" for key, kind in kinds.items() if kind.archive)
        self._archived = f"game IN ({archived})"

    @writes
    async def insert(self, db: Db, table: Table) -> Table:
        club_id, values = table.venue.club_id, rows.fixed(table) | rows.changing(table)
        await db.run("INSERT INTO servers (id) VALUES (:id) ON CONFLICT DO NOTHING", id=club_id)
        table_id = await db.value(f"INSERT INTO tables {_inserting(values)} RETURNING id", **values)
        return await _save_contents(db, replace(table, id=table_id), ())

    @writes
    async def update(self, db: Db, before: Table, table: Table) -> Table:
        """Commit a change, and with the last one the result. Returns the table as stored."""
        values = rows.changing(table) | {"revision": before.revision + 1}
        query = f"""UPDATE tables SET {_setting(values)}
                    WHERE id = :id AND revision = :revision - 1 RETURNING id"""
        if not await db.run(query, id=table.id, **values):
            raise StoreError(f"Table {table.id} was changed or deleted by something else")
        if table.logged < before.logged:  # an undo, the one thing that shortens a log
            undone = "DELETE FROM events WHERE table_id = :id AND number >= :kept"
            await db.run(undone, id=table.id, kept=table.logged)
        table = await _save_contents(db, replace(table, revision=values["revision"]), before.seats)
        if not (table.over and table.state):
            return table
        await stored_results.record(db, table.id, results(table))
        await bests.record(db, table)
        seats = tuple(map(rows.read_seat, await db.run(SEATS.format(":id"), id=table.id)))
        return replace(table, seats=seats, bests=await bests.around(db, table))

    @writes
    async def put_away(self, db: Db, table_id: int) -> None:
        """A table that was never dealt or posted leaves nothing worth keeping."""
        unseen = "DELETE FROM tables WHERE id = :id AND turn = 0 AND board_id IS NULL"
        await db.run(unseen, id=table_id)
        await db.run("UPDATE tables SET put_away = TRUE WHERE id = :id", id=table_id)

    @writes
    async def save_posts(self, db: Db, table_id: int, posts: Posts) -> None:
        values = asdict(posts)
        await db.run(f"UPDATE tables SET {_setting(values)} WHERE id = :id", id=table_id, **values)

    async def posts(self, table_id: int) -> Posts:
        found = await self._database.look_up(_POSTS + "id = :id", id=table_id)
        return Posts(*found[0][1:]) if found else Posts()

    async def posts_in_use(self) -> dict[int, Posts]:
        found = await self._database.look_up(_POSTS + "NOT put_away")
        return {table_id: Posts(*posts) for table_id, *posts in found}

    @reads
    async def load(self, db: Db, table_id: int) -> Table | None:
        return next(iter(await self._load(db, ":id", id=table_id)), None)

    @reads
    async def in_use(self, db: Db, shards: Shards) -> list[Table]:
        """The tables to carry on with after a restart."""
        which = """SELECT id FROM tables
                   WHERE NOT put_away
                   AND CASE WHEN server_id < 0 THEN 0 ELSE (server_id >> 22) % :count END
                   BETWEEN :first AND :last"""
        ids = shards.ids
        return await self._load(db, which, count=shards.count, first=ids[0], last=ids[-1])

    @reads
    async def history(self, db: Db, club_id: int, user_id: int, skip: int, n: int) -> list[Table]:
        """Some of the person's past matches, newest first."""
        which = f"""SELECT table_id FROM players JOIN seats ON seats.player_id = players.id
                    JOIN tables ON tables.id = table_id
                    WHERE players.server_id = :club AND user_id = :user AND {self._archived}
                    AND stage IN ('finished', 'closed') AND turn > 0
                    ORDER BY table_id DESC LIMIT :n OFFSET :skip"""
        return (await self._load(db, which, club=club_id, user=user_id, n=n, skip=skip))[::-1]

    async def archived(self) -> list[int]:
        query = f"SELECT id FROM tables WHERE stage = 'finished' AND {self._archived} ORDER BY id"
        return [table_id for (table_id,) in await self._database.look_up(query)]

    async def latest_rematch(self, table_id: int) -> int:
        """The last to be finished in the run of rematches that goes on from a table."""
        [(latest,)] = await self._database.look_up(
            """WITH RECURSIVE run AS (
                   SELECT id, stage FROM tables WHERE id = :id
                   UNION SELECT tables.id, tables.stage FROM tables JOIN run ON rematch_of = run.id)
               SELECT coalesce(max(id), :id) FROM run WHERE stage = 'finished'""",
            id=table_id,
        )
        return int(latest)

    async def damaged(self) -> list[int]:
        found = await self._database.look_up("SELECT id FROM tables ORDER BY id")
        return [table_id for (table_id,) in found if not await self.load(table_id)]

    @writes
    async def recount_bests(self, db: Db) -> None:
        await db.run("DELETE FROM bests")
        await self._restore_bests(db)

    async def do_chores(self) -> None:
        if await self._database.look_up("SELECT 1 FROM chores"):
            await self._database.write(self._restore_bests)

    async def _restore_bests(self, db: Db) -> None:
        for (table_id,) in await db.run(
            f"""SELECT id FROM tables WHERE stage IN ('finished', 'closed') AND turn > 0
                AND NOT {self._archived} ORDER BY touched, id"""
        ):
            for table in await self._load(db, ":id", id=table_id):
                await bests.record(db, table)
        await db.run("DELETE FROM chores WHERE name = 'restore bests'")

    @reads
    async def log(self, db: Db, table: Table) -> Events:
        found = await db.run(_EVENTS.format(":id"), id=table.id)
        return await asyncio.to_thread(rows.read_events, table, found)

    async def _load(self, db: Db, which: str, **values: object) -> list[Table]:
        """The tables whose ids `which` gives, oldest first."""
        found = await db.run(f"SELECT * FROM tables WHERE id IN ({which}) ORDER BY id", **values)
        seats, events = [await db.run(each.format(which), **values) for each in (SEATS, _EVENTS)]
        tables = await asyncio.to_thread(self._read, found, seats, events)
        return [replace(table, bests=await bests.around(db, table)) for table in tables]

    def _read(self, found: list[Row], seats: list[Row], events: list[Row]) -> list[Table]:
        tables, seats_of, log_of = [], _by_table(seats), _by_table(events)
        for row in found:
            try:
                contents = seats_of[row["id"]], log_of[row["id"]]
                tables.append(rows.read_table(self._kinds[row["game"]], row, *contents))
            except (ValueError, LookupError, TypeError, AssertionError) as error:
                # One damaged log must not keep every other table shut. Its text may hold tiles.
                logger.error("Table %d cannot be read (%s)", row["id"], type(error).__name__)
        return tables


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
            values["player_id"] = seat.person and await db.value(
                """INSERT INTO players (server_id, user_id, name, username)
                   VALUES (:club, :user_id, :name, :username)
                   ON CONFLICT (server_id, user_id)
                   DO UPDATE SET name = :name, username = coalesce(:username, players.username)
                   RETURNING id""",
                club=table.venue.club_id,
                **asdict(seat.person),
            )
        update = f"UPDATE seats SET {_setting(values)} WHERE {where}"
        values |= place
        await db.run(update if old else f"INSERT INTO seats {_inserting(values)}", **values)
    await db.run_each(
        "INSERT INTO events VALUES (:table, :number, :kind, :data)", rows.events(table)
    )
    if table.unlogged and not table.logged and await bests.tried_before(db, table):
        await db.run("UPDATE tables SET practice = TRUE WHERE id = :id", id=table.id)
        table = replace(table, practice=True)
    return replace(table, logged=table.logged + len(table.unlogged), unlogged=())


def _inserting(values: Json) -> str:
    return f"({', '.join(values)}) VALUES (:{', :'.join(values)})"


def _setting(values: Json) -> str:
    return ", ".join(f"{column} = :{column}" for column in values)


def _by_table(found: list[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in found:
        grouped[row["table_id"]].append(row)
    return grouped
