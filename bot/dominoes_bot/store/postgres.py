"""One connection to PostgreSQL, through psycopg."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

import psycopg
from psycopg.pq import TransactionStatus

from dominoes_bot.store.db import Db, Row, StoreError

# A connection that has gone quiet is given up in about this many seconds, at either end.
PATIENCE = 8
_NETWORK = {
    "connect_timeout": 3,
    "keepalives_idle": 2,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": PATIENCE * 1000,
    "application_name": "dominoes-bot",
}


class _Row(tuple[Any, ...]):
    __slots__ = ()
    places: ClassVar[dict[str, int]]

    def __getitem__(self, key: Any, /) -> Any:
        return super().__getitem__(self.places[key] if isinstance(key, str) else key)

    def keys(self) -> list[str]:
        return list(self.places)


@lru_cache(maxsize=512)
def _row_type(names: tuple[bytes | None, ...]) -> type[_Row]:
    """Of two columns with one name, the first is meant, as in SQLite."""
    places = {(name or b"").decode(): n for n, name in reversed(list(enumerate(names)))}
    return type("Row", (_Row,), {"__slots__": (), "places": places})


def named_rows(cursor: psycopg.AsyncCursor[Any]) -> Callable[[Sequence[Any]], Row]:
    result = cursor.pgresult
    return _row_type(tuple(map(result.fname, range(result.nfields))) if result else ())


@lru_cache(maxsize=512)
def _psycopg_style(sql: str) -> str:
    return re.sub(r"(?<![:\w]):([a-z_]\w*)", r"%(\1)s", sql.replace("%", "%%"))


class PostgresDb(Db):
    def __init__(self, connection: psycopg.AsyncConnection[Row]) -> None:
        self.connection = connection

    @classmethod
    async def connect(cls, url: str) -> "PostgresDb":
        options: dict[str, Any] = _NETWORK | {"autocommit": True, "row_factory": named_rows}
        return cls(await psycopg.AsyncConnection.connect(url, **options))

    @property
    def is_idle(self) -> bool:
        return self.connection.info.transaction_status is TransactionStatus.IDLE

    async def close(self) -> None:
        async with self.connection.lock:  # closed under a statement, libpq crashes the process
            await self.connection.close()

    async def run(self, sql: str, /, **values: object) -> Sequence[Row]:
        cursor = await self.connection.execute(_psycopg_style(sql), values)
        return await cursor.fetchall() if cursor.rownumber is not None else ()

    async def run_each(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        if len(rows := list(rows)) > 1:
            await self.connection.cursor().executemany(_psycopg_style(sql), rows)
        elif rows:  # which a pipeline would only slow
            await self.run(sql, **rows[0])

    async def script(self, sql: str) -> None:
        await self.connection.execute(sql, prepare=False)

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        async with self.connection.cursor("stream") as cursor:
            await cursor.execute(sql)
            while rows := await cursor.fetchmany(1000):
                yield rows

    async def lock(self, club_id: int) -> None:
        await self.run("SELECT pg_advisory_xact_lock(CAST(:club AS BIGINT))", club=club_id)

    @asynccontextmanager
    async def transaction(self, writing: bool = True, last: str = "") -> AsyncIterator[None]:
        """`last` is a statement that travels with the commit."""
        try:
            await self.script("BEGIN" if writing else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield
            await self.script(f"{last}; COMMIT")
        except BaseException:
            with suppress(psycopg.Error):
                await self.connection.rollback()
            raise


def named(url: str) -> str:
    """Without its user or password."""
    parts = urlsplit(url)
    return f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Only an error's first line, since the rest can quote a row, and so a hand."""
    try:
        yield
    except psycopg.Error as error:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        if password := urlsplit(url).password:
            cause = cause.replace(password, "…").replace(unquote(password), "…")
        raise StoreError(f"Cannot use the database {named(url)}: {cause}") from None
