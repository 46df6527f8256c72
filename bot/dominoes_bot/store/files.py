"""An SQLite file as a whole: telling whether it is ours and sound, copying it and upgrading it."""

import glob
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from dominoes_bot.store import locks, private_files
from dominoes_bot.store.db import Db
from dominoes_bot.store.errors import Damaged, Unfit
from dominoes_bot.store.sqlite import SqliteDb, connect, explained

APPLICATION_ID = int.from_bytes(b"DOMO")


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
    if path.is_dir():
        raise Unfit(f"The database {path} is a folder; check DOMINOES_DATABASE")
    if is_blank(path):
        raise Unfit(f"The database {path} does not exist or is empty; check DOMINOES_DATABASE")
    async with connect(path) as db:
        # One statement, because another process may be creating the database at this moment.
        [(application, found_version, has_tables)] = await db.run(
            """SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version"""
        )
        if application != APPLICATION_ID and (found_version or has_tables):
            raise Unfit(f"{path} is another program's database; check DOMINOES_DATABASE")
        if found_version > len(migrations()):
            raise Unfit(f"The database {path} is from a newer dominoes-bot; upgrade to use it")
        yield db


async def check(path: Path) -> None:
    """Raise `Damaged` if the file's pages, indexes or references do not hold together."""
    async with existing(path) as db:
        # SQLite takes the missing end of a last page for zeros, and may see nothing wrong.
        if path.stat().st_size % await db.value("PRAGMA page_size"):
            raise Damaged(path, "it has been cut short")
        if (fault := await db.value("PRAGMA integrity_check(1)")) != "ok":
            raise Damaged(path, fault.splitlines()[-1])
        if table := await db.value("PRAGMA foreign_key_check"):
            raise Damaged(path, f"a row of {table} has lost what it belongs to")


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
    nearest = private_files.nearest_existing(beside.resolve().parent)
    with (
        explained(beside),
        TemporaryDirectory(prefix=f"{beside.name}.scratch-", dir=nearest) as folder,
    ):
        private_files.create(Path(folder) / "copy.db", beside)
        yield Path(folder) / "copy.db"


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
            pass
    # The lock is because processes for different shards may well start together.
    with explained(path), locks.holding(path, "migration"):
        private_files.create(path.resolve(), path)
        async with connect(path) as db:
            if await version(db) < len(migrations()):
                with locks.while_unclaimed(path):
                    await _upgrade(path, db)
            else:
                await _use_write_ahead_log(db)


async def _upgrade(path: Path, db: SqliteDb) -> None:
    if current := await version(db):
        with writing(path.with_name(f"{path.name}.before-{current + 1}"), path) as partial:
            await copy(path, partial)
    _hide_from_others(path)
    await _use_write_ahead_log(db)
    await migrate(db)


async def _use_write_ahead_log(db: Db) -> None:
    """The lack of one is what tells a copy, so that is noted before it is lost."""
    if await db.value("PRAGMA journal_mode") == "wal":
        return
    if await db.row("SELECT 1 FROM sqlite_master WHERE name = 'provenance'"):
        await db.run("UPDATE provenance SET fingerprint = 'a copy'")
    await db.run("PRAGMA journal_mode=WAL")


def _hide_from_others(path: Path) -> None:
    """Up to version 1.1, the database and its copies were readable by everyone on the machine."""
    live = path.resolve()
    companions = live.parent.glob(f"{glob.escape(live.name)}-???")
    copies = path.parent.glob(f"{glob.escape(path.name)}.*")
    for file in (live, *companions, *copies):
        private_files.hide_from_others(file)
