"""Where a database has been: whether it has served, has moved, or has gone back in time."""

from typing import NamedTuple

from dominoes_bot.store.db import Database, Db
from dominoes_bot.store.errors import Damaged

SINCE_VERSION = 11  # the migration that added the provenance table
_IN_DOUBT = "in doubt"  # a fingerprint that no database has


class Provenance(NamedTuple):
    served: bool = False  # a bot has run on it
    moving: bool = False  # `copy` has begun to commit it to PostgreSQL
    moved: float | None = None  # when `copy` finished
    is_copy: bool = False  # it came from a backup or a dump, and has not been made safe since
    went_back: float = 0  # when it was last made safe (see `going_back.py`), or 0 for never


async def of(database: Database) -> Provenance:
    """Read the provenance of a database of any version, even a missing one, and change nothing."""
    version = await database.version()
    if not version:
        return Provenance()
    async with database.inspecting() as db:
        if version >= SINCE_VERSION:
            return await read(db)
        served = await db.row("SELECT 1 FROM registrations UNION ALL SELECT 1 FROM tables LIMIT 1")
        return Provenance(served=bool(served))


async def read(db: Db) -> Provenance:
    row = await db.row("SELECT served, moving, moved, fingerprint, went_back FROM provenance")
    if not row:
        raise Damaged("The database", "provenance has lost its row")
    return Provenance(
        served=bool(row["served"]),
        moving=bool(row["moving"]),
        moved=row["moved"],
        is_copy=row["fingerprint"] != await db.fingerprint(),
        went_back=row["went_back"],
    )


async def mark_served(db: Db) -> None:
    """Note that this is the database to serve, as it is and where it is."""
    await db.run(
        "UPDATE provenance SET served = TRUE, fingerprint = :fingerprint",
        fingerprint=await db.fingerprint(),
    )


async def mark_in_doubt(db: Db) -> None:
    """Have the next start take this for a copy, and so ask Discord whether it lacks anything."""
    await db.run("UPDATE provenance SET served = TRUE, fingerprint = :mark", mark=_IN_DOUBT)


async def is_in_doubt(db: Db) -> bool:
    return bool(await db.value("SELECT fingerprint = :mark FROM provenance", mark=_IN_DOUBT))


async def mark_moving(db: Db) -> None:
    await db.run("UPDATE provenance SET moving = TRUE")


async def mark_moved(db: Db, now: float) -> None:
    await db.run("UPDATE provenance SET moving = FALSE, moved = :now", now=now)


async def holds_a_club(db: Db) -> bool:
    """Tell whether anyone has played or chosen anything. Merely starting the bot does neither."""
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM preferences)
                   OR EXISTS (SELECT 1 FROM seasons)
                   OR EXISTS (SELECT 1 FROM servers WHERE settings != '{}')"""
        )
    )
