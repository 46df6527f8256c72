"""Checking, migrating and backing up the database file, and one process for each shard."""

import glob
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from dominoes_bot.model.shards import Shards
from dominoes_bot.store.db import Db, StoreError
from dominoes_bot.store.sqlite import connect, explained

APPLICATION_ID = int.from_bytes(b"DOMO")


def migrations() -> list[str]:
    """The scripts in order; the nth takes the database to version n."""
    found = sorted(files("dominoes_migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in found if file.name.endswith(".sql")]


async def version(db: Db) -> int:
    return int(await db.value("PRAGMA user_version"))


@asynccontextmanager
async def existing(path: Path) -> AsyncIterator[Db]:
    """A connection to a database that this version understands, as it is."""
    if not path.is_file():
        problem = "is a folder" if path.is_dir() else "does not exist"
        raise StoreError(f"The database {path} {problem}; check DOMINOES_DATABASE")
    async with connect(path) as db:
        ours = await db.value("PRAGMA application_id") == APPLICATION_ID
        if not ours and (await version(db) or await db.row("SELECT 1 FROM sqlite_master")):
            raise StoreError(f"{path} is another program's database; check DOMINOES_DATABASE")
        if await version(db) > len(migrations()):
            raise StoreError(f"The database {path} is from a newer dominoes-bot; upgrade to use it")
        yield db


async def check(path: Path) -> None:
    """Refuse a file that is not ours before anything is written, and make a new one's folder."""
    with explained(path):
        if path.exists():
            async with existing(path):
                return
        path.parent.mkdir(parents=True, exist_ok=True)


async def prepare(path: Path) -> None:
    await check(path)
    scripts = migrations()
    # The lock is because processes for different shards may well start together.
    with explained(path), FileLock(_lock_folder(path) / "migration"):
        async with connect(path, "rwc") as db:
            current = await version(db)
            if 0 < current < len(scripts):
                await back_up(db, path.with_name(f"{path.name}.before-{current + 1}"))
            await db.run("PRAGMA journal_mode=WAL")
            for script in scripts[current:]:
                await db.script(script)  # each carries its own BEGIN and COMMIT
            await db.run(f"PRAGMA user_version={len(scripts)}")  # proves that it can be written


async def back_up(db: Db, target: Path) -> None:
    """Write a consistent copy, which appears under its name only when it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with explained(target):
            partial.unlink(missing_ok=True)
            await db.run("VACUUM INTO :path", path=str(partial))
            with partial.open("rb+") as copy:
                os.fsync(copy.fileno())
            partial.replace(target)
    except StoreError as error:
        raise StoreError(f"Cannot write the backup {target}: {error.__cause__}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def backing_up(path: Path, folder: Path, wait: bool) -> Iterator[None]:
    """One at a time, so that what a killed backup left in the folder can safely go."""
    with explained(path), FileLock(_lock_folder(path) / "backup", timeout=-1 if wait else 0):
        for unfinished in folder.glob(f"{glob.escape(path.name)}.????????-??????.partial"):
            unfinished.unlink()
        yield


async def damage(db: Db) -> list[str]:
    """What SQLite finds wrong with the file."""
    faults = [row[0] for row in await db.run("PRAGMA integrity_check") if row[0] != "ok"]
    orphans = await db.run("PRAGMA foreign_key_check")
    return faults + [f"an orphan row in {row[0]}" for row in orphans]


@contextmanager
def claim(path: Path, shards: Shards) -> Iterator[None]:
    """The system drops these locks when a process dies."""
    with ExitStack() as held:
        with explained(path), FileLock((folder := _lock_folder(path)) / "claiming"):
            try:
                for shard in shards.ids:
                    held.enter_context(FileLock(folder / f"{shard}-of-{shards.count}", timeout=0))
                # Under another total, any shard may hold some of our servers.
                for other in folder.glob("*-of-*"):
                    if not other.name.endswith(f"-of-{shards.count}"):
                        with FileLock(other, timeout=0):
                            pass
            except Timeout as taken:
                held_by = Path(taken.lock_file).name.replace("-", " ")
                raise StoreError(
                    f"Another dominoes-bot is already running on {path} (shard {held_by})"
                ) from None
        yield


def _lock_folder(path: Path) -> Path:
    folder = path.resolve().with_name(f"{path.resolve().name}.locks")
    folder.mkdir(exist_ok=True)
    return folder
