"""Putting a backup in the database's place."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dominoes_bot.hosting import backups, copies
from dominoes_bot.store import carrying_over, files, going_back, provenance, sqlite, stamp
from dominoes_bot.store.carrying_over import Carried, Replaced
from dominoes_bot.store.db import Database, Db
from dominoes_bot.store.errors import Damaged, NotOurs, StoreError, Unfit

_SQLITE_HEADER = b"SQLite format 3\0"
# A damaged row may hold a value of any type.
_UNREADABLE = StoreError, TypeError, ValueError


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None  # where the database that it replaced now is
    carried: Carried | None  # the erasures, bars and voids taken from it, if it could be read
    is_caught_up: bool  # that database knew all that has happened since the backup
    uncounted: int | None  # how many games under way no longer count, if that is decided yet


async def restore(database: Database, home: Path, backup: Path) -> Restored:
    _require_a_backup(backup)
    with sqlite.explained(home):
        if home.exists() and backup.samefile(home):
            raise Unfit(f"{backup} is the database itself. Name a backup.")
    with files.scratch_file(home) as backup_copy:
        await _copy_and_check(backup, backup_copy)
        await _require_ours(database)
        async with database.exclusively():
            is_up_to_date = await _is_up_to_date(database, home)
            aside = copies.next_replaced(home)
            has_aside = await database.set_aside(aside)
            restored = await _catch_up(backup_copy, aside if has_aside else None, is_up_to_date)
            await database.replace_with(backup_copy)
    return restored


def _require_a_backup(file: Path) -> None:
    """Refuse anything but a readable SQLite file."""
    try:
        with file.open("rb") as opened:
            beginning = opened.read(len(_SQLITE_HEADER))
    except (FileNotFoundError, IsADirectoryError):
        raise Unfit(f"There is no backup at {file}; `status` names the latest.") from None
    except OSError as error:
        raise Unfit(f"{file} cannot be read ({error.strerror}). Give it to this user.") from None
    if beginning != _SQLITE_HEADER:
        raise Unfit(
            f"{file} is not one of the bot's backups. Name another; a dump of PostgreSQL goes"
            " back with pg_restore or psql."
        )


async def _copy_and_check(backup: Path, backup_copy: Path) -> None:
    try:
        await files.copy(backup, backup_copy)
        async with sqlite.connect(backup_copy) as db:
            if not await files.version(db):
                raise Damaged(backup, "it holds nothing")
            await files.migrate(db)
        await backups.check(backup_copy)
    except Damaged as damage:
        raise Unfit(f"{backup} is damaged ({damage.fault}). Name another backup.") from None
    except NotOurs:
        raise Unfit(f"{backup} is another program's database. Name a backup.") from None


async def _require_ours(database: Database) -> None:
    """Refuse to replace another program's database. One that cannot be read may well be ours."""
    try:
        await database.version()
    except NotOurs:
        raise
    except StoreError:
        pass


async def _is_up_to_date(database: Database, home: Path) -> bool:
    """Tell whether the database about to be replaced knows all that has happened."""
    with suppress(*_UNREADABLE):
        if await database.require_existing() < provenance.SINCE_VERSION:
            return True
        async with database.inspecting() as db:
            return not await going_back.has_gone_back(db, home)
    return False


async def _catch_up(backup_copy: Path, aside: Path | None, is_up_to_date: bool) -> Restored:
    """Make the backup safe to serve, with what can be learnt from the database it replaces."""
    if aside:
        with suppress(*_UNREADABLE):
            if restored := await _catch_up_from(backup_copy, aside, is_up_to_date):
                return restored
    async with sqlite.connect(backup_copy) as db, db.transaction():
        uncounted = await _make_safe_blindly(db)
    return Restored(aside, carried=None, is_caught_up=False, uncounted=uncounted)


async def _catch_up_from(backup_copy: Path, aside: Path, is_up_to_date: bool) -> Restored | None:
    """Return None if there is nothing to learn, because the backup is the later of the two."""
    async with files.up_to_date(aside) as current, sqlite.connect(current) as db:
        replaced = await Replaced.read(db)
    now = time.time()
    async with sqlite.connect(backup_copy) as db, db.transaction():
        own = await stamp.read(db)
        if own.identity == replaced.stamp.identity and own.at > replaced.stamp.at:
            return None
        is_caught_up = is_up_to_date and await carrying_over.grew_from(db, replaced)
        carried = await carrying_over.carry_over(db, replaced, now)
        if not is_caught_up:
            return Restored(aside, carried, is_caught_up, await _make_safe_blindly(db))
        uncounted = await carrying_over.make_safe_knowing(db, replaced, now)
        await provenance.mark_served(db)
    return Restored(aside, carried, is_caught_up, uncounted)


async def _make_safe_blindly(db: Db) -> int | None:
    """Count the games that no longer count, or return None if the bot is to decide as it starts.

    A backup that was made after a stop may lack nothing, and only Discord can tell.
    """
    if (await stamp.read(db)).is_final:
        await provenance.mark_in_doubt(db)
        return None
    uncounted = await going_back.make_safe(db, time.time())
    await provenance.mark_served(db)
    return uncounted
