"""Putting a backup in the database's place."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dominoes_bot.hosting import backups, copies
from dominoes_bot.store import carrying_over, files, going_back, provenance, sqlite
from dominoes_bot.store.carrying_over import Carried, Replaced
from dominoes_bot.store.db import Database, Db
from dominoes_bot.store.errors import Damaged, StoreError, Unfit


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None  # where the database that it replaced now is
    carried: Carried | None  # from that, if it could be read
    uncounted: int  # games under way that no longer count


async def restore(database: Database, home: Path, backup: Path) -> Restored:
    if not backup.is_file():
        raise Unfit(f"There is no backup at {backup}; `dominoes-bot status` names the latest.")
    if home.exists() and backup.samefile(home):
        raise Unfit(f"{backup} is the database itself. Name a backup.")
    with files.scratch_file(home) as fresh:
        await _copy_and_check(backup, fresh)
        async with database.exclusively():
            is_up_to_date = await _is_up_to_date(database, home)
            aside = copies.next_replaced(home)
            has_aside = await database.set_aside(aside)
            replaced = await _read_if_possible(aside) if has_aside else None
            async with sqlite.connect(fresh) as db, db.transaction():
                carried, uncounted = await _catch_up(db, replaced, is_up_to_date)
                await provenance.mark_served(db)
            await database.replace_with(fresh)
    return Restored(aside if has_aside else None, carried, uncounted)


async def _copy_and_check(backup: Path, fresh: Path) -> None:
    try:
        await files.copy(backup, fresh)
        async with sqlite.connect(fresh) as db:
            if not await files.version(db):
                raise Damaged(backup, "it holds nothing")
            await files.migrate(db)
        await backups.check(fresh)
    except Damaged as damage:
        raise Unfit(f"{backup} is damaged ({damage.fault}). Name another backup.") from None


async def _is_up_to_date(database: Database, home: Path) -> bool:
    """Tell whether the database about to be replaced knows all that has happened."""
    try:
        if await database.version() < provenance.SINCE_VERSION:
            return True
        async with database.inspecting() as db:
            return not await going_back.has_gone_back(db, home)
    except StoreError:
        return False


async def _read_if_possible(file: Path) -> Replaced | None:
    with suppress(StoreError):
        async with files.up_to_date(file) as current, sqlite.connect(current) as db:
            return await Replaced.read(db)
    return None


async def _catch_up(
    backup: Db, replaced: Replaced | None, is_up_to_date: bool
) -> tuple[Carried | None, int]:
    """Return what was carried over, and how many games under way no longer count."""
    now = time.time()
    carried = await carrying_over.carry_over(backup, replaced, now) if replaced else None
    if replaced and is_up_to_date:
        return carried, await carrying_over.make_safe_knowing(backup, replaced, now)
    return carried, await going_back.make_safe(backup, now)
