"""The commands that look after the database."""

import asyncio
import os
import signal
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dominoes_bot.cli.output import existing_store, fail, failing_on, load_settings, with_store

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings
    from dominoes_bot.store import Store


def backup(
    to: Annotated[
        str | None,
        typer.Argument(
            help="A new file, or a folder that exists. Default: beside the database, dated."
        ),
    ] = None,
) -> None:
    """Write a consistent copy of the database."""
    from dominoes_bot.store import StoreError, backups

    source = _sqlite_file("pg_dump")
    target = Path(to) if to else source.parent
    if target.is_dir():
        target /= backups.dated(source)
    elif to and to.endswith(("/", os.sep)):
        fail(f"there is no folder {to}; make it first")
    if target.exists():
        fail(f"{target} already exists; name a new file")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
    with failing_on(StoreError):
        asyncio.run(backups.take(source, target))
    typer.echo(f"Backed up to {target}")


def recount() -> None:
    """Rebuild standings, ratings and bests from the stored games. Games can go on meanwhile."""

    async def count(store: "Store") -> int:
        await store.rescoring.recount()
        return await store.standings.recount()

    matches = with_store(count)
    typer.echo(f"Matches recounted: {matches}")


def restore(
    backup: Annotated[Path, typer.Argument(help="A backup; `status` names the latest.")],
) -> None:
    """Put a backup in the database's place, keeping what was there. Stop the bot first."""
    from dominoes_bot.store import StoreError, backups

    path = _sqlite_file("pg_restore")
    with failing_on(StoreError):
        aside = asyncio.run(backups.restore(path, backup))
    typer.echo(f"Restored {path} from {backup}")
    if aside:
        typer.echo(f"What it replaced is in {aside}; delete that once all is well.")


def copy() -> None:
    """Move the SQLite database to the empty PostgreSQL one at DOMINOES_DATABASE_URL."""
    from dominoes_bot.store import StoreError

    settings = load_settings()
    if not settings.database_url:
        fail("set DOMINOES_DATABASE_URL to the PostgreSQL database to copy to")
    with failing_on(StoreError):
        rows = asyncio.run(_copy(settings))
    typer.echo(f"Copied and checked {rows:,} rows. {settings.database} is no longer used.")


async def _copy(settings: "Settings") -> int:
    from rich.progress import Progress

    from dominoes_bot.games import KINDS
    from dominoes_bot.model.shards import Shards
    from dominoes_bot.store import Store, files

    target = Store(settings.place, KINDS).database
    from dominoes_bot.store import copying

    async with existing_store(settings.database), files.existing(settings.database) as source:
        with files.claim(settings.database, Shards()), Progress() as progress:
            rows = sum((await copying.tables_of(source)).values())
            advance = partial(progress.advance, progress.add_task("Copying", total=2 * rows))
            try:
                await target.prepare()
                await target.write(lambda db: copying.copy(source, db, advance))
            finally:
                await target.close()
    return rows


def status() -> None:
    """Show how much is being played, and when the last backup was made."""
    from rich.filesize import decimal

    async def look(store: "Store") -> dict[str, object]:
        census = await store.upkeep.census(since=time.time() - 7 * 86400)
        return {
            "Servers": census.servers,
            "Private chats": census.chats,
            "Players": census.players,
            "Live tables": census.live_tables,
            "Matches this week": census.matches,
            "Database": f"{decimal(await store.database.size())}, {store.database.name}",
            "Last backup": _last_backup(store),
        }

    for name, value in with_store(look).items():
        typer.echo(f"{name:19}{value}")


def _last_backup(store: "Store") -> str:
    from dominoes_bot.store import backups
    from dominoes_bot.store.sqlite_database import SqliteDatabase

    if not isinstance(store.database, SqliteDatabase):
        return "not known: on PostgreSQL, backups are made with pg_dump"
    latest = backups.latest(store.database.path)
    return f"{backups.made(latest):%Y-%m-%d %H:%M} UTC, {latest}" if latest else "none yet"


def _sqlite_file(otherwise: str) -> Path:
    if (settings := load_settings()).database_url:
        fail(f"this is for an SQLite file; on PostgreSQL, use {otherwise}")
    return settings.database
