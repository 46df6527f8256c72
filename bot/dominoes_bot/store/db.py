"""What the repositories need of a database, which SQLite and PostgreSQL each provide."""

import asyncio
import logging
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
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

TURN = 0.03  # seconds between the steps of a long job; more than a waiting process takes to retry


class StoreError(Exception):
    """The database cannot be used. The message says why."""


class Row(Protocol):
    """Its values in order, and by the name of their column."""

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
        """More rows than should be in memory together."""

    @abstractmethod
    def transaction(self, writing: bool = True) -> AbstractAsyncContextManager[None]:
        """One that only reads sees a single snapshot."""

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
    QUICK = auto()  # so that no look-up waits behind a long read


class Database(ABC):
    """A connection for each role."""

    name: str  # fit for a message
    is_new = False
    gathering = 0.0  # seconds for which a lone write waits for others to share its commit

    def __init__(self) -> None:
        self.is_open = self._closed = False
        self._reading, self._committing = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None

    @abstractmethod
    async def version(self) -> int:
        """Of its schema; 0 if it is empty."""

    @abstractmethod
    async def prepare(self) -> None:
        """Create the schema, or bring it up to date."""

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def size(self) -> int:
        """In bytes."""

    @abstractmethod
    async def empty_log(self) -> bool:
        """Clear old copies of what was erased. False if that must be tried again."""

    @abstractmethod
    async def _connection(self, role: Role) -> Db: ...

    @abstractmethod
    async def _disconnect(self) -> None: ...

    @abstractmethod
    def _explained(self) -> AbstractContextManager[None]:
        """Turns the driver's errors into `StoreError`."""

    async def close(self) -> None:
        self.is_open = False
        if self._writing:
            await self._writing
        self._closed = True
        await self._disconnect()

    async def _db(self, role: Role) -> Db:
        if self._closed:  # under one of discord.py's own tasks, which nothing waits for
            raise StoreError(f"The database {self.name} has been closed")
        return await self._connection(role)

    async def look_up(self, sql: str, /, **values: object) -> Sequence[Row]:
        with self._explained():
            return await (await self._db(Role.QUICK)).run(sql, **values)

    async def find(self, sql: str, /, **values: object) -> Sequence[Row]:
        """One statement that may take too long for a look-up."""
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

    def _transaction(self, db: Db) -> AbstractAsyncContextManager[None]:
        return db.transaction()

    async def _write_waiting(self) -> None:
        while self._waiting:
            if self.gathering:
                await asyncio.sleep(self.gathering / len(self._waiting))
            together, self._waiting = self._waiting, []
            async with self._committing:
                await self._commit(together)
        self._writing = None

    async def _commit(self, together: list[_Write]) -> None:
        """Writes that waited together share a transaction, and so a sync of the disk."""
        began = False
        try:
            with self._explained():
                db = await self._db(Role.WRITER)
                async with self._transaction(db):
                    began = True
                    results = [await work(db) for work, _ in together]
        except Exception as error:
            for work, done in together:
                if began and len(together) > 1:  # one must not fail the others
                    await self._commit([(work, done)])
                else:
                    done.set_exception(error)
        else:
            for (_, done), result in zip(together, results, strict=True):
                done.set_result(result)


@contextmanager
def if_possible() -> Iterator[None]:
    """For housekeeping, which a full disk may stop without the loss of a move."""
    try:
        yield
    except StoreError as error:
        logging.getLogger(__name__).warning("%s", error)


def listed(ids: Iterable[int]) -> str:
    """For `IN (...)`."""
    return ", ".join(f"{each:d}" for each in ids) or "NULL"


def inserting(columns: Iterable[str]) -> str:
    return f"({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


def setting(columns: Iterable[str]) -> str:
    return ", ".join(f"{column} = :{column}" for column in columns)


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))
