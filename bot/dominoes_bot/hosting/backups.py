"""Making backups. One counts, and may displace another, only once it is known to restore.

`home` is the path beside which they are kept, and `kept` is how many automatic ones the host wants.
"""

import asyncio
import logging
import shutil
import time
from datetime import timedelta
from pathlib import Path

from dominoes_bot.games import KINDS
from dominoes_bot.hosting import copies
from dominoes_bot.settings import Settings
from dominoes_bot.store import Store, files, if_possible, locks, private_files, provenance
from dominoes_bot.store.db import Database
from dominoes_bot.store.errors import Damaged, NoRoom, StoreError
from dominoes_bot.store.sqlite import explained
from dominoes_bot.store.sqlite_database import SqliteDatabase

logger = logging.getLogger(__name__)

# A little short of a day, so that one is made at about the same hour each day.
EVERY = timedelta(hours=23, minutes=30)
LOOK_EVERY = 1200  # seconds between looks at whether a backup is due


async def check(file: Path) -> None:
    """Raise `Damaged` unless all of an SQLite file can be read, down to each stored game."""
    await files.check(file)
    async with files.up_to_date(file) as current:
        store = Store(current, KINDS)
        try:
            await store.database.open()
            fault = await store.upkeep.unreadable(store.tables)
        finally:
            await store.close()
    if fault:
        raise Damaged(file, fault)


async def rehearse(database: Database, home: Path) -> None:
    """Raise `Damaged` unless a backup made now would restore. Nothing is kept."""
    with files.scratch_file(home) as scratch:
        await _save_and_check(database, scratch)


async def take(database: Database, home: Path, target: Path, wait: bool = True) -> None:
    """Write a checked backup. If another is being written, wait for that or else fail."""
    # One at a time, so that what a killed backup left in the folder can safely go.
    with explained(home), locks.holding(home, "backup", wait):
        for unfinished in copies.unfinished(home, target.parent):
            unfinished.unlink()
        try:
            with files.writing(target, home) as partial:
                await _save_and_check(database, partial)
        except NoRoom:
            raise NoRoom(f"There is no room on the disk for the backup {target}") from None


async def _save_and_check(database: Database, file: Path) -> None:
    try:
        await database.save_to(file)
        await check(file)
    except Damaged as damage:
        raise Damaged(database.name, damage.fault) from None


async def take_before_upgrade(database: Database, home: Path) -> None:
    """Back up PostgreSQL if possible. A machine with no disk must still be able to upgrade."""
    with if_possible():
        target = home.with_name(f"{home.name}.before-{await database.version() + 1}")
        await take(database, home, target)


async def keep_looking_after(database: Database, settings: Settings) -> None:
    """Do this process's part of making and deleting copies, for as long as it runs."""
    if settings.own_shards().is_first:
        await _keep_taking(database, settings)
    else:
        await _keep_expiring(settings)


async def _keep_expiring(settings: Settings) -> None:
    """Delete expired copies. On PostgreSQL, any process may have made one at an upgrade."""
    while True:
        if settings.database_url:
            with if_possible(), explained(settings.home):
                _delete(copies.expired_left_behind(settings.home))
        await asyncio.sleep(EVERY.total_seconds())


async def _keep_taking(database: Database, settings: Settings) -> None:
    """Look after the database at the start and each day, and sooner while anything is wrong."""
    next_look = 0.0
    while True:
        if database.damage or time.time() >= next_look or _is_due(settings.home, settings.backups):
            try:
                await look_after(database, settings.home, settings.backups)
            except Damaged as damage:
                database.damage = damage
                logger.error("%s No backup is made or deleted meanwhile.", damage)
            except StoreError as error:
                logger.error("No backup was made. %s", error)
            else:
                database.damage = None
                next_look = time.time() + EVERY.total_seconds()
                if settings.database_url:
                    with if_possible():
                        await _expire_moved_file(settings.database)
        await asyncio.sleep(LOOK_EVERY)


async def look_after(database: Database, home: Path, kept: int) -> None:
    """Check the database and take the day's backup. Only then are old copies deleted."""
    with explained(home):
        if _is_due(home, kept):
            fresh = await _take_automatic(database, home)
            logger.info("Backed up to %s", fresh)
            # The fresh one is set apart, since a wrong clock may have dated others later.
            newest_first = [each for each in reversed(copies.automatic(home)) if each != fresh]
            _delete(newest_first[kept - 1 :])
        else:
            await database.check()
        _delete(copies.expired(home, kept))


async def _expire_moved_file(file: Path) -> None:
    """Delete the SQLite file that `copy` left behind, with its copies, once its time is up."""
    moved_at = (await provenance.of(SqliteDatabase(file))).moved
    if moved_at:
        with explained(file):
            _delete(copies.expired(file, kept=0))
            if time.time() - moved_at > copies.KEPT_FOR.total_seconds():
                _delete([file.resolve()])


def _is_due(home: Path, kept: int) -> bool:
    recent = [each for each in copies.automatic(home) if timedelta() <= copies.age(each) < EVERY]
    return kept > 0 and not recent


async def _take_automatic(database: Database, home: Path) -> Path:
    folder = private_files.make_folder(copies.automatic_folder(home), home)
    while True:
        target = folder / copies.dated_name(home)
        try:
            await take(database, home, target, wait=False)
        except NoRoom:
            if not await _make_room(database, home):
                raise
        else:
            return target


async def _make_room(database: Database, home: Path) -> bool:
    """Delete the oldest automatic backup, and return whether one was deleted.

    The latest good one is always kept. None goes unless deleting them all would make enough room.
    """
    latest_good = await _latest_good(home)
    spare = [each for each in copies.automatic(home) if each != latest_good]
    if not (latest_good and spare):
        return False
    free = shutil.disk_usage(copies.automatic_folder(home)).free
    could_be_freed = sum(each.stat().st_size for each in spare)
    if free + could_be_freed < latest_good.stat().st_size:
        return False
    if isinstance(database, SqliteDatabase):
        await check(database.path)  # or a good backup would be given up for a damaged one
    _delete(spare[:1])
    return True


async def _latest_good(home: Path) -> Path | None:
    for backup in reversed(copies.automatic(home)):
        try:
            await check(backup)
        except NoRoom:  # only to upgrade a copy for checking; its pages were found sound
            return backup
        except StoreError as error:
            logger.warning("%s", error)
        else:
            return backup
    return None


def _delete(old: list[Path]) -> None:
    for copy in old:
        copies.delete(copy)
        logger.info("Deleted the old copy %s", copy)
