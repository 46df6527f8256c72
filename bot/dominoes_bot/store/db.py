"""What the repositories need of a database, which SQLite and PostgreSQL each provide."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AbstractAsyncContextManager, AbstractContextManager, nullcontext
from enum import Enum, auto
from pathlib import Path
from typing import Any, Protocol, TypeVar

from dominoes_bot.store.errors import Damaged, StoreError, Unfit

T = TypeVar("T")

# A long job pauses between its steps, for longer than a waiting process takes to retry a write.
TURN = 0.03  # seconds
WHOLE_DATABASE = 0  # the id to lock in place of a club's; no club has this id
PROBE_BYTES = 128 << 10  # a health check writes this much, which is more than any move does


class Row(Protocol):
    """A row gives its values in order, and by the name of their column."""

    def __getitem__(self, key: Any, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def keys(self) -> list[str]: ...


class Db(ABC):
    """One connection. Parameters are written `:name`."""

    @abstractmethod
    async def run(self, sql: str, /, **values: object) -> Sequence[Row]: ...

    @abstractmethod
    async def run_each(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None: ...

    @abstractmethod
    def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        """Read rows in batches, for a result that is too large to hold in memory."""

    @abstractmethod
    async def insert_rows(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        """Add many rows as quickly as the database can."""

    @abstractmethod
    async def empty(self, tables: Sequence[str]) -> None:
        """Delete every row of these tables. List each table after those that it refers to."""

    @abstractmethod
    async def last_number(self, table: str) -> int:
        """Give the highest id that the table has given out, even to a row that has gone."""

    @abstractmethod
    async def number_from(self, table: str, number: int) -> None:
        """Make this the id of the table's next row."""

    @abstractmethod
    async def fingerprint(self) -> str:
        """Give a value that will be different in any backup or dump of this database."""

    @abstractmethod
    def transaction(self, writing: bool = True) -> AbstractAsyncContextManager[None]:
        """Begin a transaction. One that only reads sees a single snapshot."""

    @abstractmethod
    async def lock(self, club_id: int) -> None:
        """Keep other processes from the club's standings until this transaction ends."""

    async def row(self, sql: str, /, **values: object) -> Row | None:
        return next(iter(await self.run(sql, **values)), None)

    async def value(self, sql: str, /, **values: object) -> Any:
        row = await self.row(sql, **values)
        return row[0] if row else None


Work = Callable[[Db], Awaitable[T]]
_Write = tuple[Work[Any], asyncio.Future[Any]]


class Role(Enum):
    WRITER = auto()
    READER = auto()
    QUICK = auto()  # for look-ups, so that none waits behind a long read


class Database(ABC):
    """A database, with a connection for each role."""

    name: str  # safe to show in a message, with no password
    damage: Damaged | None = None  # if any has been found
    gathering = 0.0  # seconds for which a lone write waits for others to share its commit

    def __init__(self) -> None:
        self.is_open = False
        self._closed = False
        self._reading = asyncio.Lock()
        self._committing = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None

    @abstractmethod
    async def version(self) -> int:
        """Give the schema's version, or 0 if there is no schema yet. This changes nothing."""

    @abstractmethod
    def inspecting(self) -> AbstractAsyncContextManager[Db]:
        """Give a connection to the database as it is, whether or not it has been opened."""

    @abstractmethod
    async def prepare(self) -> None:
        """Create the schema, or bring it up to date."""

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    def exclusively(self) -> AbstractAsyncContextManager[None]:
        """Keep every bot off the database, or raise `InUse` if one is serving it."""

    def as_writer(self) -> AbstractContextManager[None]:
        """Get ready to write beside a running bot, or raise `Unfit` where that is not safe."""
        return nullcontext()

    async def end_other_claims(self, db: Db) -> None:  # noqa: B027
        """Make the processes on any other machine start again, and forget what they hold."""

    @abstractmethod
    async def check(self) -> None:
        """Raise `Damaged` if the database itself can find anything wrong."""

    @abstractmethod
    async def check_can_write(self) -> None:
        """Raise if there is plainly no right or room to write. This leaves nothing behind."""

    @abstractmethod
    async def save_to(self, file: Path) -> None:
        """Write a consistent copy into an empty file, as an SQLite database."""

    @abstractmethod
    async def set_aside(self, file: Path) -> bool:
        """Copy the database to a new file, even if damaged. Return False if there is none."""

    @abstractmethod
    async def replace_with(self, file: Path) -> None:
        """Replace the database's contents with a scratch SQLite file's, wholly or not at all.

        The file must have the current version of the schema.
        """

    @abstractmethod
    async def size(self) -> int:
        """Give the size in bytes."""

    @abstractmethod
    async def empty_log(self) -> bool:
        """Clear old copies of what was erased. Return False if that must be tried again."""

    @abstractmethod
    async def _connection(self, role: Role) -> Db: ...

    @abstractmethod
    async def _disconnect(self) -> None: ...

    @abstractmethod
    def _explained(self) -> AbstractContextManager[None]:
        """Turn the driver's errors into `StoreError`."""

    async def require_existing(self) -> int:
        """Give the schema's version, or raise `Unfit` if the database is missing or empty."""
        if version := await self.version():
            return version
        raise Unfit(
            f"The database {self.name} does not exist or is empty. Check DOMINOES_DATABASE,"
            " DOMINOES_DATABASE_URL and the working folder."
        )

    async def close(self) -> None:
        self.is_open = False
        if self._writing:
            await self._writing
        self._closed = True
        await self._disconnect()

    async def _db(self, role: Role) -> Db:
        # Shutdown does not wait for discord.py's own tasks, so one may still ask after closing.
        if self._closed:
            raise StoreError(f"The database {self.name} has been closed")
        return await self._connection(role)

    async def look_up(self, sql: str, /, **values: object) -> Sequence[Row]:
        with self._explained():
            return await (await self._db(Role.QUICK)).run(sql, **values)

    async def find(self, sql: str, /, **values: object) -> Sequence[Row]:
        """Run one statement that may take too long for a look-up."""
        with self._explained():
            async with self._reading:
                return await (await self._db(Role.READER)).run(sql, **values)

    async def read(self, work: Work[T]) -> T:
        with self._explained():
            async with self._reading:
                db = await self._db(Role.READER)
                async with db.transaction(writing=False):
                    return await work(db)

    async def write(self, work: Work[T]) -> T:
        """Commit all of `work` or none, even if the caller is cancelled. `work` may run twice."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if not self._writing:
            self._writing = asyncio.create_task(self._write_waiting())
        return await asyncio.shield(done)

    async def write_in_turn(self, work: Work[T]) -> T:
        """Commit one step of a long job, and then leave the writer to moves for a while."""
        result = await self.write(work)
        await asyncio.to_thread(time.sleep, TURN)  # real time, even under a simulated clock
        return result

    def _transaction(self, db: Db) -> AbstractAsyncContextManager[None]:
        return db.transaction()

    async def _write_waiting(self) -> None:
        while self._waiting:
            if self.gathering:
                await asyncio.sleep(self.gathering / len(self._waiting))
            together = self._waiting
            self._waiting = []
            async with self._committing:
                await self._commit(together)
        self._writing = None

    async def _commit(self, together: list[_Write]) -> None:
        """Commit these writes in one transaction, so that they share one sync of the disk."""
        began = False
        try:
            with self._explained():
                db = await self._db(Role.WRITER)
                async with self._transaction(db):
                    began = True
                    results = [await work(db) for work, _ in together]
        except Exception as error:
            for work, done in together:
                if began and len(together) > 1:
                    # One bad write must not fail the others, so each is tried again alone.
                    await self._commit([(work, done)])
                else:
                    done.set_exception(error)
        else:
            for (_, done), result in zip(together, results, strict=True):
                done.set_result(result)


def listed(ids: Iterable[int]) -> str:
    """Write out ids to go inside `IN (...)`."""
    return ", ".join(f"{each:d}" for each in ids) or "NULL"


def inserting(columns: Iterable[str]) -> str:
    return f"({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


def setting(columns: Iterable[str]) -> str:
    return ", ".join(f"{column} = :{column}" for column in columns)


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))
