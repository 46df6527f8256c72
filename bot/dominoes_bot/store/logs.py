"""A table's events: a row each while it is in use, and then packed together."""

import zlib
from collections.abc import Sequence

from dominoes_bot.store.db import Db

Entry = tuple[str, str]  # an event's kind, and its fields in JSON
_LOOSE = "SELECT number, kind, data FROM events WHERE table_id = :id ORDER BY number"


async def read(db: Db, table_id: int) -> Sequence[Entry]:
    """Nothing, if any is missing."""
    if rows := await db.run(_LOOSE, id=table_id):
        return [(kind, data) for _, kind, data in rows] if rows[-1][0] == len(rows) - 1 else ()
    return unpacked(await db.value("SELECT packed FROM logs WHERE table_id = :id", id=table_id))


def unpacked(packed: bytes | None) -> Sequence[Entry]:
    try:
        lines = zlib.decompress(packed or b"").decode().split("\n")
    except (zlib.error, TypeError):
        return ()
    return [(kind, data) for kind, _, data in (line.partition(" ") for line in lines)]


async def pack(db: Db, table_id: int) -> None:
    """One that has a gap is left as it is, for someone to look into."""
    rows = await db.run(_LOOSE, id=table_id)
    if rows and rows[-1][0] == len(rows) - 1:
        packed = zlib.compress("\n".join(f"{kind} {data}" for _, kind, data in rows).encode(), 9)
        query = "INSERT INTO logs VALUES (:id, :packed) ON CONFLICT DO NOTHING"
        await db.run(query, id=table_id, packed=packed)
        await db.run("DELETE FROM events WHERE table_id = :id", id=table_id)
