"""One connection to SQLite, through aiosqlite."""

import asyncio
import logging
from collections.abc import (
    AsyncIterator,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from dominoes_bot.store.db import Db, Row, StoreError

BUSY_SECONDS = 2
LOG_BYTES = 16 << 20  # the write-ahead log is cut back to this

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # below that it logs every value, tiles too


class SqliteDb(Db):
    """One connection. Each call is one hop to its thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, /, **values: object) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def run_each(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        if len(rows := list(rows)) == 1:
            await self.run(sql, **rows[0])  # in one hop
        elif rows:
            # Left open, the cursor would reset its statement whenever it was collected, from
            # any thread and perhaps in the middle of that statement's next use.
            await (await self._connection.executemany(sql, rows)).close()

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        async with self._connection.execute(sql) as cursor:
            while rows := list(await cursor.fetchmany(1000)):
                yield rows

    async def lock(self, club_id: int) -> None:
        """There is only ever one writer."""

    async def script(self, sql: str) -> None:
        await self._connection.executescript(sql)

    @asynccontextmanager
    async def transaction(self, writing: bool = True) -> AsyncIterator[None]:
        try:
            await self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield
            await self.run("COMMIT")
        except BaseException:
            await self._connection.rollback()
            raise


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite or the system says into one line that names the file."""
    try:
        yield
    except (aiosqlite.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot use the database {path}: {cause}") from error


@asynccontextmanager
async def connect(path: Path, mode: str = "rw") -> AsyncIterator[SqliteDb]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    with explained(path):
        async with aiosqlite.connect(
            address, uri=True, timeout=BUSY_SECONDS, isolation_level=None
        ) as connection:
            connection.row_factory = aiosqlite.Row
            connection.text_factory = lambda text: text.decode(errors="replace")  # if damaged
            # secure_delete, so that an erased name does not linger in the file.
            await connection.executescript(
                "PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                f"PRAGMA journal_size_limit={LOG_BYTES}"
            )
            try:
                yield SqliteDb(connection)
            except asyncio.CancelledError:
                await connection.interrupt()  # or closing would wait for a long statement
                raise


def risks_corruption(version: tuple[int, ...] = aiosqlite.sqlite_version_info) -> bool:
    """These can, rarely, lose pages when two connections write and checkpoint at one instant."""
    mended = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    return version < (3, 51, 3) and not mended


VERSION = aiosqlite.sqlite_version
