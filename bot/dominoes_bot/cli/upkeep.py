"""The commands that look after the database."""

import os
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dominoes_bot.cli.output import load_settings, refuse, with_database, with_store

if TYPE_CHECKING:
    from dominoes_bot.store import Store
    from dominoes_bot.store.db import Database


def init() -> None:
    """Make an empty database on purpose, for a bot that has served from another."""
    from dominoes_bot.hosting import moving

    settings = load_settings()

    async def make(database: "Database") -> None:
        spared = await moving.init(database, settings.home)
        typer.echo(f"Made the empty database {database.name}")
        if spared:
            typer.echo(f"The last backup of the former one is kept for 30 days, as {spared}")

    with_database(settings, make)


def backup(
    to: Annotated[
        str | None,
        typer.Argument(
            help="A new file, or a folder that exists. Default: beside the database, dated."
        ),
    ] = None,
) -> None:
    """Write a consistent copy of the database, and check it."""
    from dominoes_bot.hosting import backups, one_database

    settings = load_settings()
    try:
        target = _backup_target(to, settings.home)
    except OSError as error:
        refuse(f"cannot write to {to or settings.home} ({error.strerror}); name another place")

    async def take(database: "Database") -> None:
        await database.require_existing()
        await one_database.require_not_moved(database)
        await backups.take(database, settings.home, target)

    with_database(settings, take)
    typer.echo(f"Backed up to {target}")


def _backup_target(to: str | None, home: Path) -> Path:
    from dominoes_bot.hosting import copies

    target = Path(to) if to else home.with_name(copies.dated_name(home))
    if target.is_dir():
        target /= copies.dated_name(home)
    elif to and to.endswith(("/", os.sep)):
        refuse(f"there is no folder {to}; make it first")
    elif to and not target.parent.is_dir():
        refuse(f"there is no folder {target.parent}; make it first")
    if target.exists():
        refuse(f"{target} already exists; name a new file")
    return target


def restore(
    backup: Annotated[Path, typer.Argument(help="A backup; `status` names the latest.")],
) -> None:
    """Put a backup in the database's place, keeping what was there. Stop the bot first."""
    from dominoes_bot.hosting import restoring

    settings = load_settings()

    async def put_back(database: "Database") -> None:
        restored = await restoring.restore(database, settings.home, backup)
        typer.echo(f"Restored {database.name} from {backup}")
        if restored.set_aside:
            typer.echo(f"What it replaced is kept for 30 days, as {restored.set_aside}")
        if carried := restored.carried:
            typer.echo(
                f"Carried over from that: {carried.erasures} Forget me,"
                f" {carried.sanctions} bars or readmissions, {carried.voids} voids."
            )
        if restored.uncounted is None:
            typer.echo(
                "This backup was made while the bot was stopped. If the bot has not run since,"
                " nothing is lost. Otherwise games under way stop counting when it starts, and any"
                " bar or void since the backup may be undone, and must be done again."
            )
        elif not restored.is_caught_up:
            typer.echo(
                "The latest state of the database could not be read, so any bar or void"
                " since the backup may be undone, and must be done again."
            )
        if restored.uncounted:
            typer.echo(f"Games under way that no longer count: {restored.uncounted}")

    with_database(settings, put_back)


def copy() -> None:
    """Move the SQLite database to the empty PostgreSQL one at DOMINOES_DATABASE_URL."""
    from rich.progress import Progress

    settings = load_settings()
    if not settings.database_url:
        refuse("set DOMINOES_DATABASE_URL to the PostgreSQL database to copy to")
    progress = Progress()

    def progress_of(total: int) -> partial[None]:
        progress.start()
        return partial(progress.advance, progress.add_task("Copying", total=total))

    async def move(target: "Database") -> None:
        from dominoes_bot.hosting import moving
        from dominoes_bot.store.postgres_database import PostgresDatabase
        from dominoes_bot.store.sqlite_database import SqliteDatabase

        assert isinstance(target, PostgresDatabase)
        source = SqliteDatabase(settings.database)
        try:
            rows = await moving.move(source, target, progress_of)
        finally:
            if progress.tasks:
                progress.stop()
        typer.echo(f"Copied and checked {rows:,} rows.")
        typer.echo(f"{source.name} is no longer used, and is deleted after 30 days.")

    with_database(settings, move)


def recount() -> None:
    """Rebuild standings, ratings and bests from the stored games."""

    async def count(store: "Store") -> int:
        with store.database.as_writer():
            return await store.recounts.everything()

    matches = with_store(count)
    typer.echo(f"Matches recounted: {matches}")


_WHO = 'Their alias, such as "Puma 42". To undo it after their Forget me, their Discord id.'


def shut_out(
    alias: Annotated[str, typer.Argument(help=_WHO)],
    undo: Annotated[bool, typer.Option("--undo", help="Let them back in.")] = False,
) -> None:
    """Shut someone out of online play. They can finish the games that they have."""
    from dominoes_bot.model.seat import Sanction
    from dominoes_bot.model.venue import ONLINE_CLUB

    async def decide(store: "Store") -> str | None:
        if undo and alias.isdecimal():
            with store.database.as_writer():
                return alias if await store.sanctions.lift_by_id(ONLINE_CLUB, int(alias)) else None
        person = await store.sanctions.known_as(ONLINE_CLUB, " ".join(alias.split()))
        if person:
            with store.database.as_writer():
                await store.sanctions.impose(ONLINE_CLUB, person, None if undo else Sanction.BARRED)
        return person.name if person else None

    name = with_store(decide)
    if name is None:
        refuse(f"nobody plays online as {alias!r}; copy the alias from a result or the leaderboard")
    typer.echo(f"{name} may play online again." if undo else f"{name} is shut out of online play.")


def status() -> None:
    """Show how much is being played, and what copies of the database there are."""
    from rich.filesize import decimal

    from dominoes_bot.hosting import copies

    async def read_facts(store: "Store") -> list[tuple[str, object]]:
        a_week_ago = time.time() - timedelta(weeks=1).total_seconds()
        census = await store.upkeep.census(since=a_week_ago)
        return [
            ("Servers", census.servers),
            ("Private chats", census.chats),
            ("Players", census.players),
            ("Live tables", census.live_tables),
            ("Matches this week", census.matches),
            ("Database", f"{decimal(await store.database.size())}, {store.database.name}"),
        ]

    settings = load_settings()
    facts = with_store(read_facts, settings)
    latest = copies.latest(settings.home)
    last_backup = f"{copies.made_at(latest):%Y-%m-%d %H:%M} UTC, {latest}" if latest else "none yet"
    facts.append(("Last backup", last_backup))
    for copy in copies.left_behind(settings.home):
        facts.append(("Other copy", f"{copy}, until {copies.expiry(copy):%Y-%m-%d}"))
    for copy in copies.by_hand(settings.home):
        facts.append(("Other copy", f"{copy}, until you delete it"))
    for name, value in facts:
        typer.echo(f"{name:19}{value}")
