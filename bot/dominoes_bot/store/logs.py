"""A table's events: a row each while it is in use, and then packed together into one."""

import zlib
from collections.abc import Sequence

from dominoes_bot.store.db import Db

Entry = tuple[str, str]  # an event's kind, and its fields in JSON


async def read(db: Db, table_id: int) -> Sequence[Entry]:
    """Give the whole log, or nothing if any of it is missing."""
    if loose := await _loose(db, table_id):
        return loose
    return unpacked(await db.value("SELECT packed FROM logs WHERE table_id = :id", id=table_id))


def unpacked(packed: bytes | None) -> Sequence[Entry]:
    """Unpack a log into its entries. A log that is missing or damaged has none."""
    try:
        lines = zlib.decompress(packed or b"").decode().split("\n")
    except (zlib.error, TypeError):
        return ()
    return [(kind, data) for kind, _, data in (line.partition(" ") for line in lines)]


async def pack(db: Db, table_id: int) -> None:
    """Replace a table's rows of events with one compressed row.

    A log that has a gap is left as it is, for someone to look into.
    """
    if loose := await _loose(db, table_id):
        text = "\n".join(f"{kind} {data}" for kind, data in loose)
        query = "INSERT INTO logs VALUES (:id, :packed) ON CONFLICT DO NOTHING"
        await db.run(query, id=table_id, packed=zlib.compress(text.encode(), level=9))
        await db.run("DELETE FROM events WHERE table_id = :id", id=table_id)


async def _loose(db: Db, table_id: int) -> Sequence[Entry]:
    """Give the events that still have rows of their own, or nothing if they have a gap."""
    query = "SELECT number, kind, data FROM events WHERE table_id = :id ORDER BY number"
    rows = await db.run(query, id=table_id)
    has_gap = bool(rows) and rows[-1]["number"] != len(rows) - 1
    return () if has_gap else [(kind, data) for _number, kind, data in rows]
