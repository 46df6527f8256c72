"""The daily copies of an SQLite file, and putting one back."""

import glob
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import files
from dominoes_bot.store.db import StoreError
from dominoes_bot.store.sqlite import connect, explained

EVERY = 86400 - 1800  # a little short, so that one is made at about the same hour each day


def folder_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def dated(path: Path) -> str:
    return f"{path.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}"


def found(path: Path, *folders: Path) -> list[Path]:
    """Oldest first."""
    pattern = f"{glob.escape(path.name)}.{'[0-9]' * 8}-{'[0-9]' * 6}"
    return sorted((each for at in folders for each in at.glob(pattern)), key=lambda each: each.name)


def latest(path: Path) -> Path | None:
    """Of the daily ones, and those made by hand beside the database."""
    return next(reversed(found(path, folder_of(path), path.parent)), None)


def made(backup: Path) -> datetime:
    return datetime.strptime(backup.suffix, ".%Y%m%d-%H%M%S").replace(tzinfo=UTC)


async def take(path: Path, target: Path, wait: bool = True) -> None:
    async with files.existing(path) as db:
        with files.backing_up(path, target.parent, wait):
            await files.back_up(db, target)


async def take_if_due(path: Path, kept: int) -> Path | None:
    folder = folder_of(path)
    ages = ((datetime.now(UTC) - made(each)).total_seconds() for each in found(path, folder))
    if any(0 <= age < EVERY for age in ages):
        return None
    with explained(folder):
        folder.mkdir(exist_ok=True)
        await take(path, target := folder / dated(path), wait=False)
        older = [each for each in found(path, folder) if each != target]
        for old in older[: max(0, len(older) + 1 - kept)]:
            old.unlink()
    return target


async def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the database that it replaces was put, if there was one."""
    if not backup.is_file():
        raise StoreError(f"There is no backup at {backup}")
    if path.exists() and backup.samefile(path):
        raise StoreError(f"{backup} is the database itself")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    fresh, aside = (
        path.with_name(f"{path.name}.restoring"),
        path.with_name(f"{dated(path)}.replaced"),
    )
    with files.claim(path, Shards()):
        async with files.existing(backup) as db:
            if faults := await files.damage(db) if await files.version(db) else ["it is empty"]:
                raise StoreError(f"{backup} is damaged ({faults[0]}); nothing was changed")
            await files.back_up(db, fresh)
        await _catch_up(path, fresh)
        with explained(path):
            existed = path.exists()
            # As files, since the reason for restoring may be that SQLite cannot read them.
            for suffix in ("", "-wal"):
                if Path(f"{path}{suffix}").exists():
                    shutil.copy(f"{path}{suffix}", f"{aside}{suffix}")
            for suffix in ("-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            fresh.replace(path)
    return aside if existed else None


async def _catch_up(path: Path, fresh: Path) -> None:
    """Buttons of the games that are lost are still in Discord, and must find no new table."""
    used = []
    with suppress(StoreError):
        async with connect(path, "ro") as db:
            used = [dict(row) for row in await db.run("SELECT name, seq FROM sqlite_sequence")]
    async with connect(fresh) as db:
        if await db.row("SELECT 1 FROM sqlite_master WHERE name = 'pledges'"):
            await db.run("DELETE FROM pledges")  # they may have been used and revealed since
        await db.run_each("DELETE FROM sqlite_sequence WHERE name = :name AND seq < :seq", used)
        await db.run_each(
            """INSERT INTO sqlite_sequence SELECT :name, :seq
               WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = :name)""",
            used,
        )
