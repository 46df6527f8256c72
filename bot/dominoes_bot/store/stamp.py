"""A stamp, which says how far a database has got.

The bot writes a later one from time to time, first in the database and then at Discord. So a
database whose stamp is older than Discord's has gone back in time, even if its whole machine has.
"""

import re
from collections.abc import Iterable
from secrets import randbelow
from typing import NamedTuple

from dominoes_bot.store.db import Db

SINCE_VERSION = 14  # the migration that added it

_NAME = re.compile(r"db_(\d+)_(\d+)_(on|off)")


class Stamp(NamedTuple):
    identity: int  # of the database, since an application may have had several
    at: int
    is_final: bool = False  # every process had stopped, so nothing came after it

    @property
    def name(self) -> str:
        return f"db_{self.identity}_{self.at}_{'off' if self.is_final else 'on'}"

    @classmethod
    def named(cls, name: str) -> "Stamp | None":
        if found := _NAME.fullmatch(name):
            return cls(int(found[1]), int(found[2]), is_final=found[3] == "off")
        return None

    def latest_among(self, stamps: Iterable["Stamp"]) -> "Stamp | None":
        """Give the latest of those that belong to the same database as this one."""
        return max((each for each in stamps if each.identity == self.identity), default=None)


async def read(db: Db) -> Stamp:
    query = "SELECT identity, stamped, stamp_is_final FROM provenance"
    [(identity, at, is_final)] = await db.run(query)
    return Stamp(identity, at, bool(is_final))


async def write(db: Db, stamp: Stamp) -> None:
    query = "UPDATE provenance SET identity = :identity, stamped = :at, stamp_is_final = :is_final"
    await db.run(query, **stamp._asdict())


async def advance(db: Db, now: float, is_final: bool = False) -> Stamp:
    """Write a later stamp, even if the clock has not moved on, and return it."""
    await db.run(
        """UPDATE provenance SET stamp_is_final = :is_final,
           stamped = CASE WHEN stamped < :now THEN :now ELSE stamped + 1 END""",
        is_final=is_final,
        now=int(now),
    )
    return await read(db)


async def begin_afresh(db: Db) -> None:
    """Take a new identity, so that later stamps say nothing against the former database."""
    await write(db, Stamp(identity=randbelow(1_000_000_000), at=0))
