"""SQLite through aiosqlite, which orders statements. Transactions are ordered here."""

import asyncio
import logging
import time
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")
Row = aiosqlite.Row

BUSY_SECONDS = 2
LOG_BYTES = 16 << 20  # the write-ahead log is cut back to this
TURN = 0.03  # seconds between the steps of a long job; more than a waiting process takes to retry

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # below that it logs every value, tiles too


class StoreError(Exception):
    """The database cannot be used. The message says why."""


class Db:
    """One connection. Each call is one hop to its thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, /, **values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, /, **values: object) -> Row | None:
        return next(iter(await self.run(sql, **values)), None)

    async def value(self, sql: str, /, **values: object) -> Any:
        row = await self.row(sql, **values)
        return row[0] if row else None

    async def run_each(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        if rows := list(rows):
            # Left open, the cursor would reset its statement whenever it was collected, from
            # any thread and perhaps in the middle of that statement's next use.
            await (await self._connection.executemany(sql, rows)).close()

    async def script(self, sql: str) -> None:
        await self._connection.executescript(sql)

    @asynccontextmanager
    async def transaction(self, kind: str = "IMMEDIATE") -> AsyncIterator[None]:
        try:
            await self.run(f"BEGIN {kind}")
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


@contextmanager
def if_possible() -> Iterator[None]:
    """For housekeeping, which a full disk may stop without the loss of a move."""
    try:
        yield
    except StoreError as error:
        logging.getLogger(__name__).warning("%s", error)


@asynccontextmanager
async def connect(path: Path, mode: str = "rw") -> AsyncIterator[Db]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    with explained(path):
        async with aiosqlite.connect(
            address, uri=True, timeout=BUSY_SECONDS, isolation_level=None
        ) as connection:
            connection.row_factory = Row
            connection.text_factory = lambda text: text.decode(errors="replace")  # if damaged
            # secure_delete, so that an erased name does not linger in the file.
            await connection.executescript(
                "PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                f"PRAGMA journal_size_limit={LOG_BYTES}"
            )
            try:
                yield Db(connection)
            except asyncio.CancelledError:
                await connection.interrupt()  # or closing would wait for a long statement
                raise


def listed(ids: Iterable[int]) -> str:
    """For `IN (...)`."""
    return ", ".join(f"{each:d}" for each in ids) or "NULL"


def inserting(columns: Iterable[str]) -> str:
    return f"({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


def setting(columns: Iterable[str]) -> str:
    return ", ".join(f"{column} = :{column}" for column in columns)


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))


Work = Callable[[Db], Awaitable[T]]
_Write = tuple[Work[Any], asyncio.Future[Any]]


class Database:
    """A writer, a reader, and a third connection so that no look-up waits behind a long read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_open = False
        self._connections = AsyncExitStack()
        self._reading, self._committing = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._writer, self._reader, self._quick = [
            await self._connections.enter_async_context(connect(self.path)) for _ in range(3)
        ]
        self.is_open = True

    async def close(self) -> None:
        if self._writing:
            await self._writing
        await self._connections.aclose()

    async def look_up(self, sql: str, /, **values: object) -> list[Row]:
        with explained(self.path):
            return await self._quick.run(sql, **values)

    async def find(self, sql: str, /, **values: object) -> list[Row]:
        """One statement that may take too long for a look-up."""
        with explained(self.path):
            async with self._reading:
                return await self._reader.run(sql, **values)

    async def read(self, work: Work[T]) -> T:
        with explained(self.path):
            async with self._reading, self._reader.transaction("DEFERRED"):
                return await work(self._reader)

    async def write(self, work: Work[T]) -> T:
        """Whole or not at all, even if the caller is cancelled. `work` may be run twice."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        self._writing = self._writing or asyncio.create_task(self._write_waiting())
        return await asyncio.shield(done)

    async def write_in_turn(self, work: Work[T]) -> T:
        """One step of a long job, after which moves have the writer to themselves for a while."""
        result = await self.write(work)
        await asyncio.to_thread(time.sleep, TURN)  # real time, even under a simulated clock
        return result

    async def empty_log(self) -> bool:
        """The write-ahead log keeps old copies of pages. False if another process is reading."""
        with explained(self.path):
            async with self._reading, self._committing:
                await self._writer.run("PRAGMA busy_timeout=50")  # since moves wait meanwhile
                try:
                    return not await self._writer.value("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await self._writer.run(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")

    async def _write_waiting(self) -> None:
        while self._waiting:
            together, self._waiting = self._waiting, []
            async with self._committing:
                await self._commit(together)
        self._writing = None

    async def _commit(self, together: list[_Write]) -> None:
        """Writes that waited together share a transaction, and so a sync of the disk."""
        began = False
        try:
            with explained(self.path):
                async with self._writer.transaction():
                    began = True
                    results = [await work(self._writer) for work, _ in together]
        except Exception as error:
            for work, done in together:
                if began and len(together) > 1:  # one must not fail the others
                    await self._commit([(work, done)])
                else:
                    done.set_exception(error)
        else:
            for (_, done), result in zip(together, results, strict=True):
                done.set_result(result)
