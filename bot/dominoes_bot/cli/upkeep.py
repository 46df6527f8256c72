"""`backup`, `doctor` and `recount`."""

import asyncio
import os
import signal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from dominoes_bot.cli.output import fail, failing_on, load_settings, with_store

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
    from datetime import UTC, datetime

    from dominoes_bot.store import StoreError, files

    source = load_settings().database
    dated = f"{source.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}"
    target = Path(to) if to else source.parent
    if target.is_dir():
        target /= dated
    elif to and to.endswith(("/", os.sep)):
        fail(f"there is no folder {to}; make it first")
    if target.exists():
        fail(f"{target} already exists; name a new file")

    async def copy() -> None:
        async with files.existing(source) as db:
            with files.backing_up(source, target.parent):
                await files.back_up(db, target)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
    with failing_on(StoreError):
        asyncio.run(copy())
    typer.echo(f"Backed up to {target}")


def recount() -> None:
    """Rebuild standings, ratings and bests from the stored games. Games can go on meanwhile."""

    async def count(store: "Store") -> int:
        await store.history.recount_bests()
        return await store.standings.recount()

    matches = with_store(count)
    typer.echo(f"Matches recounted: {matches}")


def doctor() -> None:
    """Check the settings, the database and the token."""
    from dominoes_bot.serving import CannotConnect, check_token
    from dominoes_bot.store import StoreError

    settings = load_settings()
    typer.echo("ok    settings")
    failed = False
    for name, check in (("database", _check_database), ("token", check_token)):
        try:
            typer.echo(f"ok    {name}: {asyncio.run(check(settings))}")
        except (StoreError, CannotConnect) as error:
            typer.echo(f"FAIL  {name}: {error}")
            failed = True
    raise typer.Exit(int(failed))


async def _check_database(settings: "Settings") -> str:
    from dominoes_bot.games import KINDS
    from dominoes_bot.store import Store, StoreError, files

    path = settings.database.absolute()
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        raise StoreError(f"{path} cannot be written")
    if nearest != path:
        return f"{path} will be created on the first run"
    async with files.existing(path) as db:
        if faults := await files.damage(db):
            raise StoreError(f"{path} is damaged ({faults[0]}); restore a backup")
        version = await files.version(db)
    with TemporaryDirectory() as folder:
        older = version < len(files.migrations())
        store = Store(Path(folder) / "copy.db" if older else path, KINDS)
        try:
            if older:  # the file itself is left as it is
                async with files.existing(path) as db:
                    await files.back_up(db, store.database.path)
            await (store if older else store.database).open()
            damaged = await store.tables.damaged()
        finally:
            await store.close()
    if damaged:
        raise StoreError(f"{path} has damaged tables: {', '.join(map(str, damaged))}")
    return f"{path} is sound, at version {version}"
