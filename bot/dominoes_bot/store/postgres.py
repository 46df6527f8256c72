"""One connection to PostgreSQL, through psycopg."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus

from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.errors import Damaged, StoreError, Unfit

# A connection that has gone quiet is given up in about this many seconds, at either end.
PATIENCE = 8
OLDEST = 14  # the first version of PostgreSQL that can end an idle session
# A database in SQL_ASCII keeps whatever bytes it is given, so it holds UTF-8 too.
_ENCODINGS = "UTF8", "SQL_ASCII"
# A restored dump has new tables, and rows that were written by a new transaction.
# A dump that was loaded into the existing tables adds a second row to schema_version.
FINGERPRINT = """concat_ws(' ',
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    CAST(CAST('tables' AS regclass) AS oid),
    (SELECT sum(CAST(CAST(xmin AS text) AS bigint)) FROM schema_version)
)"""
_OPTIONS = {
    "client_encoding": "utf8",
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
    """Make a row class for these columns. A repeated name means its first column, as in SQLite."""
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
        options: dict[str, Any] = _OPTIONS | {"autocommit": True, "row_factory": named_rows}
        db = cls(await psycopg.AsyncConnection.connect(url, **options))
        try:
            _check_server(db.connection.info, named(url))
            # A move is shown once it is committed, so the commit must wait for the disk.
            await db.run(
                """SELECT set_config('synchronous_commit', 'on', FALSE)
                   WHERE current_setting('synchronous_commit') = 'off'"""
            )
        except BaseException:
            await db.close()
            raise
        return db

    @property
    def is_idle(self) -> bool:
        return self.connection.info.transaction_status is TransactionStatus.IDLE

    async def close(self) -> None:
        # libpq crashes the process if a connection is closed while a statement is running.
        async with self.connection.lock:
            await self.connection.close()

    async def run(self, sql: str, /, **values: object) -> Sequence[Row]:
        cursor = await self.connection.execute(_psycopg_style(sql), values)
        return await cursor.fetchall() if cursor.rownumber is not None else ()

    async def run_each(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        rows = list(rows)
        if len(rows) > 1:
            await self.connection.cursor().executemany(_psycopg_style(sql), rows)
        elif rows:  # executemany's pipeline would only slow a single row
            await self.run(sql, **rows[0])

    async def script(self, sql: str) -> None:
        await self.connection.execute(sql, prepare=False)

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        async with self.connection.cursor("stream") as cursor:
            await cursor.execute(sql)
            while rows := await cursor.fetchmany(1000):
                yield rows

    async def insert_rows(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
        async with self.connection.cursor().copy(statement) as pipe:
            for row in rows:
                await pipe.write_row(tuple(row))

    async def empty(self, tables: Sequence[str]) -> None:
        await self.script(f"TRUNCATE {', '.join(tables)}")

    async def last_number(self, table: str) -> int:
        given = await self.value(
            f"""SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END
                FROM {table}_id_seq"""
        )
        # Loading a dump can set the sequence back and leave later rows, so the rows count too.
        return int(max(given, await self.value(f"SELECT max(id) FROM {table}") or 0))

    async def number_from(self, table: str, number: int) -> None:
        await self.script(f"ALTER SEQUENCE {table}_id_seq RESTART WITH {number:d}")

    async def fingerprint(self) -> str:
        return str(await self.value(f"SELECT {FINGERPRINT}"))

    async def lock(self, club_id: int) -> None:
        await self.run("SELECT pg_advisory_xact_lock(CAST(:club AS BIGINT))", club=club_id)

    @asynccontextmanager
    async def transaction(self, writing: bool = True, last: str = "") -> AsyncIterator[None]:
        """Begin a transaction. `last` is a final statement, sent together with the commit."""
        level = "READ COMMITTED" if writing else "REPEATABLE READ"
        try:
            await self.script(f"BEGIN ISOLATION LEVEL {level}")
            yield
            await self.script(f"{last}; COMMIT")
        except BaseException:
            with suppress(psycopg.Error):
                await self.connection.rollback()
            raise


def _check_server(server: psycopg.ConnectionInfo, name: str) -> None:
    if (major := server.server_version // 10_000) < OLDEST:
        raise Unfit(f"{name} is on PostgreSQL {major}. Use {OLDEST} or newer.")
    if (encoding := server.parameter_status("server_encoding")) not in _ENCODINGS:
        raise Unfit(
            f"{name} is encoded in {encoding}, which cannot hold every name."
            " Use a database that was created with ENCODING 'UTF8'."
        )


def named(url: str) -> str:
    """Name a database without its user or password."""
    parts = urlsplit(url)
    return f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turn psycopg's errors into `StoreError`.

    Only an error's first line is passed on. The rest can quote a row, which can hold a hand.
    """
    try:
        yield
    except psycopg.Error as error:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        if password := urlsplit(url).password:
            cause = cause.replace(password, "…").replace(unquote(password), "…")
        problem = f"Cannot use the database {named(url)}: {cause}"
        if isinstance(error, errors.InsufficientPrivilege | errors.InvalidSchemaName):
            remedy = "Make the bot's role its owner, or GRANT it ALL ON SCHEMA public."
            raise Unfit(f"{problem}. {remedy}") from None
        if isinstance(error, errors.DataCorrupted | errors.IndexCorrupted):
            raise Damaged(named(url), cause) from None
        raise StoreError(problem) from None
