"""Copying every row between SQLite and PostgreSQL: whole and checked, or not at all."""

from collections.abc import Callable, Sequence

from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.errors import StoreError

# These get their ids from a counter.
NUMBERED = "tables", "nights", "seasons", "scorepads", "players", "results"

Progress = Callable[[int], None]  # it is called with each further number of rows


async def layout(file: Db) -> dict[str, list[str]]:
    """List an SQLite database's tables with their columns. Each follows those it refers to."""
    names = await file.run(
        """SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'
           ORDER BY rowid"""
    )
    return {
        name: [column["name"] for column in await file.run(f"PRAGMA table_info({name})")]
        for (name,) in names
    }


async def count_rows(file: Db) -> int:
    return sum([await file.value(f"SELECT count(*) FROM {name}") for name in await layout(file)])


async def copy(
    source: Db, target: Db, tables: dict[str, list[str]], progress: Progress = lambda rows: None
) -> None:
    """Replace the target's rows, within a transaction on each side.

    Progress counts every row twice: as it is written, and as it is read back.
    """
    await target.empty(list(tables))
    for name, columns in tables.items():
        everything = f"SELECT {', '.join(columns)} FROM {name}"
        difference = 0
        async for rows in source.stream(everything):
            await target.insert_rows(name, columns, rows)
            difference += _digest(rows)
            progress(len(rows))
        async for rows in target.stream(everything):
            difference -= _digest(rows)
            progress(len(rows))
        if difference:
            raise StoreError(f"The copy of {name} differs from the original, so nothing was kept")
    for name in tables.keys() & NUMBERED:
        await target.number_from(name, await source.last_number(name) + 1)


def _digest(rows: Sequence[Row]) -> int:
    """Sum up rows in any order. Python hashes 1 and True alike, as the two databases need."""
    return sum(hash(tuple(row)) for row in rows)
