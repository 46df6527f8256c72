"""Moving an SQLite database to PostgreSQL: whole and checked, or not at all."""

from collections.abc import Callable, Sequence

from dominoes_bot.store.db import Db, Row, StoreError
from dominoes_bot.store.postgres import PostgresDb

_IN_ORDER = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


async def tables_of(source: Db) -> dict[str, int]:
    """With their sizes. Each was created after those that it refers to."""
    names = [name for (name,) in await source.run(f"{_IN_ORDER} ORDER BY rowid")]
    return {name: await source.value(f"SELECT count(*) FROM {name}") for name in names}


async def copy(source: Db, target: Db, advance: Callable[[int], None]) -> None:
    """Within a transaction on each. Every row is counted twice: as written, and as read back."""
    assert isinstance(target, PostgresDb)
    tables = await tables_of(source)
    for name in tables:
        if await target.row(f"SELECT 1 FROM {name} LIMIT 1"):
            raise StoreError("That PostgreSQL database is in use already; name an empty one")
    for name in tables:
        columns = ", ".join(row["name"] for row in await source.run(f"PRAGMA table_info({name})"))
        everything, difference = f"SELECT {columns} FROM {name}", 0
        async with target.connection.cursor().copy(f"COPY {name} ({columns}) FROM STDIN") as pipe:
            async for rows in source.stream(everything):
                for row in rows:
                    await pipe.write_row(tuple(row))
                difference += _digest(rows)
                advance(len(rows))
        async for rows in target.stream(everything):
            difference -= _digest(rows)
            advance(len(rows))
        if difference:
            raise StoreError(f"The copy of {name} differs from the original, so nothing was kept")
    await _carry_numbers_on(source, target)
    await target.script("ANALYZE")


def _digest(rows: Sequence[Row]) -> int:
    """In any order. Python hashes 1 and True alike, and 2 and 2.0, as the two databases need."""
    return sum(hash(tuple(row)) for row in rows)


async def _carry_numbers_on(source: Db, target: Db) -> None:
    used = {row["name"]: row["seq"] for row in await source.run("SELECT * FROM sqlite_sequence")}
    for (name,) in await target.run(
        """SELECT table_name FROM information_schema.columns
           WHERE table_schema = current_schema() AND is_identity = 'YES'"""
    ):
        last = max(used.get(name, 0), await source.value(f"SELECT max(id) FROM {name}") or 0)
        await target.run(f"ALTER TABLE {name} ALTER id RESTART WITH {last + 1}")
