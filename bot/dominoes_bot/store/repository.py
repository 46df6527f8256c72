"""A repository's methods are each one transaction, whose connection their callers never see."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar

from dominoes_bot.store.db import Database, Db

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound="Repository")
Query = Callable[Concatenate[R, Db, P], Awaitable[T]]
Method = Callable[Concatenate[R, P], Coroutine[Any, Any, T]]


class Repository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _ids(self, query: str, **values: object) -> list[int]:
        return [found for (found,) in await self._database.find(query, **values)]


def reads(query: Query[R, P, T]) -> Method[R, P, T]:
    """Run a method on one snapshot of the database, which it is given as `db`."""
    return lambda self, /, *a, **k: self._database.read(lambda db: query(self, db, *a, **k))


def writes(query: Query[R, P, T]) -> Method[R, P, T]:
    """Run a method in a transaction, which it is given as `db`."""
    return lambda self, /, *a, **k: self._database.write(lambda db: query(self, db, *a, **k))


def game_among(keys: Iterable[str]) -> str:
    """Give the SQL condition that a row's game is one of these.

    The keys are written into the SQL unescaped, so they must come from the source, never a user.
    """
    quoted = ", ".join(f"'{key}'" for key in keys)
    return f"game IN ({quoted or 'NULL'})"
