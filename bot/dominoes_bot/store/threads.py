"""The database as the event loop sees it.

A transaction is one function run whole on the writer's thread, so tasks cannot interleave their
statements, and a move costs one hop between threads rather than one for each statement.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from dominoes_bot.store.database import Db, connect, explained, prepare, transaction

P = ParamSpec("P")
T = TypeVar("T")


class _Lane:
    """A connection and the one thread that uses it."""

    def __init__(self, path: Path, kind: str) -> None:
        self._path = path
        self._kind = kind
        self._db = connect(path)
        self._thread = ThreadPoolExecutor(1, "store")

    async def run(self, query: Callable[Concatenate[Db, P], T], *a: P.args, **k: P.kwargs) -> T:
        def whole() -> T:
            with explained(self._path), transaction(self._db, self._kind):
                return query(self._db, *a, **k)

        return await asyncio.get_running_loop().run_in_executor(self._thread, whole)

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()


class Store:
    def __init__(self, path: Path) -> None:
        prepare(path)
        self._path = path
        with explained(path):
            self._lanes = _Lane(path, "IMMEDIATE"), _Lane(path, "DEFERRED")
            self._db = connect(path)
        self.write = self._lanes[0].run
        self.read = self._lanes[1].run

    def peek(self, query: Callable[Concatenate[Db, P], T], *a: P.args, **k: P.kwargs) -> T:
        """Look up one row at once: under WAL a reader never waits, and a thread would cost more."""
        with explained(self._path):
            return query(self._db, *a, **k)

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()
        self._db.close()
