"""One connection to SQLite, through aiosqlite."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from dominoes_bot.store.db import Db, Row, inserting
from dominoes_bot.store.errors import Damaged, NoRoom, StoreError, Unfit

OLDEST = 3, 36  # the first version of SQLite with RETURNING and a safe DROP COLUMN
BUSY_SECONDS = 2
LOG_BYTES = 16 << 20  # the write-ahead log is cut back to this

_NO_RIGHT = errno.EACCES, errno.EPERM, errno.EROFS
_BAD_PATH = errno.ENOENT, errno.ENOTDIR, errno.EEXIST, errno.ENAMETOOLONG, errno.ELOOP
_CHECK_ACCESS = "Check the path, and that the bot's user may write the file and its folder."

# Below INFO, aiosqlite logs every value in a query, and those include tiles.
logging.getLogger("aiosqlite").setLevel(logging.INFO)


class SqliteDb(Db):
    """One connection. Each call makes one trip to the connection's own thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, /, **values: object) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def run_each(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        rows = list(rows)
        if len(rows) == 1:
            await self.run(sql, **rows[0])  # one trip to the thread, where executemany takes two
        elif rows:
            # Left open, the cursor would reset its statement whenever it was collected, from
            # any thread and perhaps in the middle of that statement's next use.
            await (await self._connection.executemany(sql, rows)).close()

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        async with self._connection.execute(sql) as cursor:
            while rows := list(await cursor.fetchmany(1000)):
                yield rows

    async def insert_rows(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        named = (dict(zip(columns, row, strict=True)) for row in rows)
        await self.run_each(f"INSERT INTO {table} {inserting(columns)}", named)

    async def empty(self, tables: Sequence[str]) -> None:
        for table in reversed(tables):
            await self.run(f"DELETE FROM {table}")

    async def last_number(self, table: str) -> int:
        given = await self.value("SELECT seq FROM sqlite_sequence WHERE name = :name", name=table)
        return int(max(given or 0, await self.value(f"SELECT max(id) FROM {table}") or 0))

    async def number_from(self, table: str, number: int) -> None:
        await self.run("DELETE FROM sqlite_sequence WHERE name = :name", name=table)
        query = "INSERT INTO sqlite_sequence VALUES (:name, :last)"
        await self.run(query, name=table, last=number - 1)

    async def fingerprint(self) -> str:
        """Go by the write-ahead log, which a live database always has and a backup never does."""
        return "" if await self.value("PRAGMA journal_mode") == "wal" else "not live"

    async def lock(self, club_id: int) -> None:
        """Do nothing, since SQLite only ever has one writer."""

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
    except aiosqlite.Error as error:
        raise _from_sqlite(path, error) from error
    except OSError as error:
        raise _from_system(path, error) from error
    except UnicodeDecodeError:  # raised when SQLite's message quotes a damaged schema
        raise Damaged(path, "it holds text that cannot be read") from None


def _from_sqlite(path: Path, error: aiosqlite.Error) -> StoreError:
    problem = f"Cannot use the database {path}: {error}"
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_CORRUPT") or "unsupported file format" in str(error):
        return Damaged(path, str(error))
    if name == "SQLITE_NOTADB":
        return Unfit(f"{problem}. Check DOMINOES_DATABASE, or restore a backup.")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return Unfit(f"{problem}. {_CHECK_ACCESS}")
    return NoRoom(problem) if name == "SQLITE_FULL" else StoreError(problem)


def _from_system(path: Path, error: OSError) -> StoreError:
    problem = f"Cannot use the database {path}: {error.strerror or error}"
    if error.errno in _NO_RIGHT + _BAD_PATH:
        return Unfit(f"{problem}. {_CHECK_ACCESS}")
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return NoRoom(problem)
    return StoreError(problem)


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[SqliteDb]:
    address = f"{path.resolve().as_uri()}?mode=rw"  # this mode never creates a file
    with explained(path):
        async with aiosqlite.connect(
            address, uri=True, timeout=BUSY_SECONDS, isolation_level=None
        ) as connection:
            connection.row_factory = aiosqlite.Row
            # Text in a damaged file may not be valid UTF-8.
            connection.text_factory = lambda text: text.decode(errors="replace")
            # secure_delete keeps an erased name from lingering in the file.
            await connection.executescript(
                "PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                f"PRAGMA journal_size_limit={LOG_BYTES}"
            )
            try:
                yield SqliteDb(connection)
            except asyncio.CancelledError:
                await connection.interrupt()  # or closing would wait for a long statement
                raise


@asynccontextmanager
async def in_memory() -> AsyncIterator[SqliteDb]:
    async with aiosqlite.connect(":memory:") as connection:
        yield SqliteDb(connection)


def version() -> str:
    return ".".join(map(str, aiosqlite.sqlite_version_info))


def check_version() -> None:
    if aiosqlite.sqlite_version_info < OLDEST:
        raise Unfit(
            f"This Python has SQLite {version()}, and the bot needs 3.36 or newer."
            " Use a newer Python or system, or the Docker image."
        )


def risks_corruption() -> bool:
    """Tell whether this SQLite can, rarely, lose pages when two processes write at once.

    Most versions before 3.51.3 can.
    """
    found = aiosqlite.sqlite_version_info
    mended = (3, 44, 6) <= found < (3, 45) or (3, 50, 7) <= found < (3, 51)
    return found < (3, 51, 3) and not mended
