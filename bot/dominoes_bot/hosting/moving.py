"""Giving the bot another database on purpose: an empty one, or PostgreSQL in place of a file."""

import asyncio
import signal
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from dominoes_bot.hosting import copies
from dominoes_bot.store import copying, going_back, provenance
from dominoes_bot.store.db import Database, Db
from dominoes_bot.store.errors import Unfit
from dominoes_bot.store.sqlite import explained
from dominoes_bot.store.sqlite_database import SqliteDatabase

if TYPE_CHECKING:
    from dominoes_bot.store.postgres_database import PostgresDatabase


async def init(database: Database, home: Path) -> Path | None:
    """Make an empty database that `run` accepts. Returns any former one's last backup."""
    if (await provenance.of(database)).served:
        raise Unfit(
            f"{database.name} is in use already. To start afresh, name a new database first."
        )
    await database.prepare()
    await database.open()
    await database.write(_begin_afresh)
    with explained(home):
        return _spare_last_backup(home)


async def _begin_afresh(db: Db) -> None:
    await going_back.make_safe(db, time.time())  # old buttons are still in Discord
    await provenance.mark_served(db)


def _spare_last_backup(home: Path) -> Path | None:
    """Set the latest backup aside. Backups of the empty database would soon displace them all."""
    backups = copies.automatic(home)
    if not backups:
        return None
    spared = backups[-1].rename(copies.next_replaced(home))
    spared.touch()  # so that its time to expire counts from now
    return spared


async def move(
    source: SqliteDatabase,
    target: "PostgresDatabase",
    progress_of: Callable[[int], copying.Progress],
) -> int:
    """Copy the file's rows and mark it as moved. Returns how many rows there were."""
    await source.check()
    async with target.exclusively():
        await _require_unused(target)
        await source.prepare()
        async with source.exclusively(), source.inspecting() as file:
            rows = await copying.count_rows(file)
            progress = progress_of(2 * rows)  # each row is copied, and then checked
            async with target.loading(source.path, progress) as db:
                if await going_back.has_gone_back(file, source.path):
                    await going_back.make_safe(db, time.time())
                await provenance.mark_served(db)
                await _stop_heeding_signals()
                # Before the commit, so that a crash never leaves two databases that would serve.
                await provenance.mark_moving(file)
            # After it, so that the file is never deleted unless PostgreSQL has its rows.
            await provenance.mark_moved(file, time.time())
    return rows


async def _require_unused(target: Database) -> None:
    await target.check_can_write()
    if await target.version():
        async with target.inspecting() as db:
            if await provenance.holds_a_club(db):
                raise Unfit(f"{target.name} is in use already. Name an empty database.")


async def _stop_heeding_signals() -> None:
    """Ignore Ctrl-C and SIGTERM, so that the move finishes and its exit status tells the truth."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    await asyncio.sleep(0)  # so that a Ctrl-C that has just come still takes effect
