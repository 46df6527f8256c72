"""What the host's commands and the processes themselves ask of the database."""

import json
import os
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import logs
from dominoes_bot.store.db import PROBE_BYTES, Db, batches
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_bot.store.tables import Tables

IDENTIFY_GAP = 5.5  # seconds; Discord takes one connection in five, from the whole bot
PACKED_AT_ONCE = 4  # logs in one transaction, so that no move waits long behind it
_JSON_COLUMNS = (
    ("servers", "settings"),
    ("preferences", "houses"),
    ("nights", "state"),
    ("nights", "options"),
    ("scorepads", "state"),
    ("scorepads", "options"),
    ("tables", "winners"),
    ("seats", "verdict"),
    ("bests", "variant"),
)


class Census(NamedTuple):
    servers: int
    chats: int
    players: int
    live_tables: int
    matches: int


class Upkeep(Repository):
    @reads
    async def census(self, db: Db, since: float) -> Census:
        [counts] = await db.run(
            """SELECT (SELECT count(*) FROM servers WHERE id > 0 AND removed IS NULL),
                      (SELECT count(*) FROM servers WHERE chat),
                      (SELECT count(DISTINCT user_id) FROM players),
                      (SELECT count(*) FROM tables WHERE NOT put_away AND stage = 'playing'),
                      (SELECT count(*) FROM tables
                       WHERE stage = 'finished' AND touched > :since)""",
            since=since,
        )
        return Census(*counts)

    async def outage_clock(self, shards: Shards) -> float | None:
        """Give the last stored reading of these shards' outage clock.

        Shards that have none take the earliest of any shard's, which is the kindest to players.
        """
        [(own, earliest)] = await self._database.find(
            "SELECT min(heard) FILTER (WHERE shard = :shard), min(heard) FROM hearing",
            shard=shards.ids[0],
        )
        reading: float | None = own or earliest
        return reading

    @writes
    async def save_outage_clock(self, db: Db, shards: Shards, reading: float) -> None:
        await db.run(
            """INSERT INTO hearing VALUES (:shard, :reading)
               ON CONFLICT (shard) DO UPDATE SET heard = :reading""",
            shard=shards.ids[0],
            reading=reading,
        )

    async def unreadable(self, tables: Tables) -> str | None:
        """Say what cannot be read, of the things whose damage the database would not notice."""
        if damaged := await tables.damaged():
            return f"these tables cannot be read: {', '.join(map(str, damaged))}"
        for table, column in _JSON_COLUMNS:
            if not await self._database.read(partial(_is_json, table, column)):
                return f"a row of {table} cannot be read"
        return None

    @writes
    async def try_writing(self, db: Db) -> None:
        """Write more than a move does, and take it out again. This fails if a move would."""
        await db.run("UPDATE provenance SET probe = :probe", probe=os.urandom(PROBE_BYTES))
        await db.run("UPDATE provenance SET probe = NULL")

    @writes
    async def book_identify(self, db: Db, shard: int, shard_count: int, now: float) -> float:
        """Book the next free turn to connect to the gateway, and return the seconds until then."""
        # A booking further off than every other shard could explain was made by a wrong clock.
        furthest = now + (shard_count - 1) * IDENTIFY_GAP
        at = await db.value(
            f"""INSERT INTO identifies VALUES (1, :shard, :now) ON CONFLICT (id) DO UPDATE
                SET shard = :shard, at = CASE
                    WHEN identifies.at > :furthest THEN :furthest + {IDENTIFY_GAP}
                    WHEN identifies.at + {IDENTIFY_GAP} > :now THEN identifies.at + {IDENTIFY_GAP}
                    ELSE :now END
                RETURNING at""",
            shard=shard,
            now=now,
            furthest=furthest,
        )
        return float(at - now)

    @writes
    async def note_identify(self, db: Db, now: float) -> None:
        await db.run("UPDATE identifies SET at = :now WHERE at < :now", now=now)

    @reads
    async def last_identify(self, db: Db) -> float:
        return float(await db.value("SELECT coalesce(max(at), 0) FROM identifies"))

    async def pack_logs(self, shards: Shards) -> None:
        """Pack each log into one row, for the old tables that the first release left unpacked."""
        found = await self._database.find(
            """SELECT id, server_id FROM tables
               WHERE put_away AND id IN (SELECT table_id FROM events WHERE number = 0)"""
        )
        own_tables = [table_id for table_id, club_id in found if shards.serves(club_id)]
        for batch in batches(own_tables, PACKED_AT_ONCE):
            await self._database.write_in_turn(partial(_pack, batch))


async def _is_json(table: str, column: str, db: Db) -> bool:
    sound = True
    async for rows in db.stream(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL"):
        try:
            for (text,) in rows:
                json.loads(text)
        except (ValueError, TypeError):
            sound = False
    return sound


async def _pack(ids: Sequence[int], db: Db) -> None:
    for table_id in ids:
        await logs.pack(db, table_id)
