"""The bot serves only from the database that it served from before, as that now stands."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from dominoes_bot.settings import Settings
from dominoes_bot.store import carrying_over, erasure_notes, going_back, locks, provenance, stamp
from dominoes_bot.store.db import WHOLE_DATABASE, Database, Db
from dominoes_bot.store.errors import ClaimLost, Unfit
from dominoes_bot.store.provenance import Provenance
from dominoes_bot.store.sqlite_database import SqliteDatabase
from dominoes_bot.store.stamp import Stamp

logger = logging.getLogger(__name__)


async def require_right_one(
    database: Database, application_has_served: Callable[[], Awaitable[bool]]
) -> None:
    """Refuse a database that has moved, or that has never served though the application has."""
    history = await provenance.of(database)
    _refuse_moved(database, history)
    if history.served or not await application_has_served():
        return
    # A process that started beside this one marks the database before it registers the commands.
    if not (await provenance.of(database)).served:
        unknown = "".join(f" {name} is not a setting." for name in Settings.unknown())
        is_a_file = isinstance(database, SqliteDatabase)
        remedy = "restore a backup" if is_a_file else "bring your games with `dominoes-bot copy`"
        raise Unfit(
            f"This bot has served before, but not from {database.name}, which is missing or"
            f" empty.{unknown} Check DOMINOES_DATABASE, DOMINOES_DATABASE_URL and the working"
            f" folder, or {remedy}; `dominoes-bot init` makes an empty database on purpose."
        )


async def require_not_moved(database: Database) -> None:
    _refuse_moved(database, await provenance.of(database))


def _refuse_moved(database: Database, history: Provenance) -> None:
    if history.moved:
        raise Unfit(
            f"{database.name} was moved to PostgreSQL. Set DOMINOES_DATABASE_URL again, or come"
            " back with `dominoes-bot backup` there and `dominoes-bot restore` here."
        )
    if history.moving:
        raise Unfit(
            f"{database.name} was being moved to PostgreSQL. Set DOMINOES_DATABASE_URL again, and"
            " if that database is empty, run `dominoes-bot copy` once more."
        )


async def begin_serving(database: Database, home: Path, stamps: Sequence[Stamp]) -> float:
    """Mark the database as served, after making it safe if it has gone back to an earlier state.

    `stamps` are those that Discord has. Returns when it last went back, or 0 if it never has.
    """
    was_new = not (await provenance.of(database)).served
    uncounted = await database.write(partial(_begin, database, home, stamps))
    logger.info("Database: %s%s", database.name, " (new, so empty)" if was_new else "")
    if uncounted is not None:
        logger.warning(
            "The database has gone back to an earlier state. Games under way that no longer count:"
            " %d. Any bar or void since then is undone, and must be done again. So must any Forget"
            " me, if %s was lost or went back too.",
            uncounted,
            locks.folder_of(home),
        )
    return (await provenance.of(database)).went_back


async def start_again_safely(database: Database) -> NoReturn:
    """Stop serving a database that turns out to have gone back. The next start makes it safe."""
    await database.write(provenance.mark_in_doubt)
    raise ClaimLost("The database has gone back in time")


async def _begin(database: Database, home: Path, stamps: Sequence[Stamp], db: Db) -> int | None:
    """Mark the database. Return how many games no longer count, or None if it has not gone back."""
    await db.lock(WHOLE_DATABASE)
    uncounted = None
    at_discord = (await stamp.read(db)).latest_among(stamps)
    if await going_back.has_gone_back(db, home, at_discord):
        uncounted = await going_back.make_safe(db, time.time())
        await database.end_other_claims(db)
    await carrying_over.erase_again(db, erasure_notes.read(home, time.time()), time.time())
    await provenance.mark_served(db)
    return uncounted
