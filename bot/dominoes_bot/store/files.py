"""An SQLite file as a whole: telling whether it is ours and sound, copying it and upgrading it."""

import glob
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from dominoes_bot.store import locks, private_files
from dominoes_bot.store.db import PROBE_BYTES, Db
from dominoes_bot.store.errors import Damaged, NotOurs, Unfit
from dominoes_bot.store.sqlite import SqliteDb, connect, explained, in_memory

APPLICATION_ID = int.from_bytes(b"DOMO")
_COLUMNS = """
    SELECT own.name, part.name, part.type, part."notnull", part.dflt_value, part.pk
    FROM sqlite_master AS own, pragma_table_info(own.name) AS part WHERE own.type = 'table'
"""
_columns_by_version: dict[int, set[tuple[object, ...]]] = {}


def migrations() -> list[str]:
    """List the scripts in order. The nth takes the database to version n."""
    found = sorted(files("dominoes_migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in found if file.name.endswith(".sql")]


async def version(db: Db) -> int:
    return int(await db.value("PRAGMA user_version"))


def is_blank(path: Path) -> bool:
    """Tell whether the file is missing or empty, without opening it.

    SQLite would throw away the write-ahead log of an empty file, which may be all that is left.
    """
    with explained(path):
        try:
            return path.stat().st_size == 0 and not path.is_dir()
        except FileNotFoundError:
            return True


@asynccontextmanager
async def existing(path: Path) -> AsyncIterator[SqliteDb]:
    """Connect to a database that this version understands, and leave it as it is."""
    if is_blank(path):
        raise Unfit(f"The database {path} does not exist or is empty; check DOMINOES_DATABASE")
    if path.is_dir():
        raise Unfit(f"The database {path} is a folder; check DOMINOES_DATABASE")
    async with connect(path) as db:
        # This is one statement, because another process may be creating the database now.
        [(application, found_version, has_tables)] = await db.run(
            """SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version"""
        )
        if application != APPLICATION_ID and (found_version or has_tables):
            raise NotOurs(
                f"{path} is another program's database; check DOMINOES_DATABASE, or move it away"
            )
        if found_version > len(migrations()):
            raise Unfit(f"The database {path} is from a newer dominoes-bot; upgrade to use it")
        yield db


async def check(path: Path) -> None:
    """Raise `Damaged` if the file's pages, indexes, columns or references do not hold together."""
    async with existing(path) as db:
        # SQLite takes the missing end of a last page for zeros, and may see nothing wrong.
        if path.stat().st_size % await db.value("PRAGMA page_size"):
            raise Damaged(path, "it has been cut short")
        if (fault := await db.value("PRAGMA integrity_check(1)")) != "ok":
            raise Damaged(path, fault.splitlines()[-1])
        expected = await _columns_at(await version(db))
        if lost := expected - set(map(tuple, await db.run(_COLUMNS))):
            table, column, *_ = next(iter(lost))
            raise Damaged(path, f"{table} has lost its column {column}")
        if table := await db.value("PRAGMA foreign_key_check"):
            raise Damaged(path, f"a row of {table} has lost what it belongs to")


async def _columns_at(number: int) -> set[tuple[object, ...]]:
    """Describe the columns that a version has. A damaged schema may still be valid SQL."""
    if number not in _columns_by_version:
        async with in_memory() as model:
            await model.script("\n".join(migrations()[:number]))
            _columns_by_version[number] = set(map(tuple, await model.run(_COLUMNS)))
    return _columns_by_version[number]


def check_can_write_beside(path: Path) -> None:
    """Raise unless the bot has the right, and some room, to make a file in the path's folder."""
    with explained(path):
        folder = private_files.nearest_existing(path.resolve().parent)
        with TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(PROBE_BYTES))


async def copy(path: Path, target: Path) -> None:
    """Write a consistent copy into an empty file, even while the bot is running.

    The source is checked first, since a copy of a damaged file can look sound and yet lack rows.
    """
    await check(path)
    async with existing(path) as db:
        await db.run("VACUUM INTO :target", target=str(target))


@contextmanager
def writing(target: Path, database: Path) -> Iterator[Path]:
    """Give an empty private file, which takes the target's name only if the block succeeds."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with explained(target):
            _discard(partial)
            private_files.create(partial, database)
            yield partial
            private_files.put_in_place(partial, target)
    finally:
        with suppress(OSError):
            _discard(partial)


def _discard(file: Path) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """Give an empty file for a while. It is on the database's disk, which may be encrypted."""
    with explained(beside):
        nearest = private_files.nearest_existing(beside.resolve().parent)
        with TemporaryDirectory(prefix=f"{beside.name}.scratch-", dir=nearest) as folder:
            file = Path(folder) / "copy.db"
            private_files.create(file, beside)
            yield file


async def migrate(db: SqliteDb, to: int | None = None) -> None:
    for script in migrations()[await version(db) : to]:
        await db.script(script)  # each carries its own BEGIN and COMMIT


@asynccontextmanager
async def up_to_date(path: Path) -> AsyncIterator[Path]:
    """Give the file itself to read, or an upgraded copy if it is from an older version."""
    async with existing(path) as db:
        is_current = await version(db) == len(migrations())
    if is_current:
        yield path
        return
    with scratch_file(path) as upgraded:
        await copy(path, upgraded)
        async with connect(upgraded) as db:
            await migrate(db)
        yield upgraded


async def prepare(path: Path) -> None:
    """Create the database or upgrade it. A file that is not ours is refused untouched."""
    if not is_blank(path):
        async with existing(path):
            pass  # the file is ours, so a folder of locks may be made beside it
    # Processes for different shards may well start together, so they take turns here.
    with explained(path), locks.holding(path, "migration"):
        private_files.create(path.resolve(), path)
        async with connect(path) as db:
            if await version(db) < len(migrations()):
                with locks.while_unclaimed(path):
                    await _upgrade(path, db)
            await _use_write_ahead_log(db)


async def _upgrade(path: Path, db: SqliteDb) -> None:
    if current := await version(db):
        with writing(path.with_name(f"{path.name}.before-{current + 1}"), path) as partial:
            await copy(path, partial)
    hide_from_others(path)
    # An older version's backup is taken for a move to a new home, unless a bot has served here.
    if not (current and locks.has_been_claimed(path)):
        await _use_write_ahead_log(db)
    await migrate(db)


async def _use_write_ahead_log(db: Db) -> None:
    """Turn the write-ahead log on. Only a backup lacks it, so first note that this was one."""
    if await db.value("PRAGMA journal_mode") == "wal":
        return
    if await db.row("SELECT 1 FROM sqlite_master WHERE name = 'provenance'"):
        await db.run("UPDATE provenance SET fingerprint = 'a copy'")
    await db.run("PRAGMA journal_mode=WAL")


def hide_from_others(path: Path) -> None:
    """Make the database and its copies private. Up to version 1.1, everyone could read them."""
    live = path.resolve()
    companions = live.parent.glob(f"{glob.escape(live.name)}-???")
    copies = path.parent.glob(f"{glob.escape(path.name)}.*")
    for file in (live, *companions, *copies):
        private_files.hide_from_others(file)
