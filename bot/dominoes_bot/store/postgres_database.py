"""The database on a PostgreSQL server, where processes on several machines claim their shards.

A claim is a set of advisory locks held by the writer's own connection, so a process that has lost
it has lost the only connection that it could commit on.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from importlib.resources import files
from secrets import token_hex

import psycopg

from dominoes_bot.model.shards import Shards
from dominoes_bot.store.db import Database, Db, Role, StoreError
from dominoes_bot.store.postgres import PATIENCE, PostgresDb, explained, named

_MIGRATING = 0  # no club has this id
_OTHER_COUNT = """
    SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid != :count
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


class ClaimLost(StoreError):
    """Another process has served these shards since, so nothing in memory can be trusted."""


def migrations() -> dict[int, str]:
    """By the version that each makes, which is the same as SQLite's. The first is a baseline."""
    found = (files("dominoes_migrations") / "postgres").iterdir()
    return dict(sorted((int(each.name[:4]), each.read_text("utf-8")) for each in found))


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.name, self._url = named(url), url
        self._dbs: dict[Role, PostgresDb] = {}
        self._connecting = {role: asyncio.Lock() for role in Role}
        self._shards: Shards | None = None
        self._holder, self._commits = token_hex(8), 0

    async def version(self) -> int:
        with self._explained():
            return await self._version(await self._connection(Role.WRITER))

    async def prepare(self) -> None:
        with self._explained():
            db = await self._connection(Role.WRITER)
            async with db.transaction():
                await db.lock(_MIGRATING)
                current = await self._version(db)
                self.is_new = self.is_new or not current
                for number, script in migrations().items():
                    if number > current:
                        await db.script(f"{script}; UPDATE schema_version SET version = {number}")

    async def claim(self, shards: Shards) -> bool:
        """False if another process may hold any of these shards' servers."""
        with self._explained():
            db = await self._connection(Role.WRITER)
            if not await _lock(db, shards):
                return False
            await self.prepare()
            async with db.transaction():
                own = {"count": shards.count, "first": shards.ids[0], "last": shards.ids[-1]}
                await db.run(
                    """DELETE FROM claims
                       WHERE count != :count OR (first <= :last AND last >= :first)""",
                    **own,
                )
                query = "INSERT INTO claims VALUES (:holder, :count, :first, :last, 0)"
                await db.run(query, holder=self._holder, **own)
        self._shards = shards
        return True

    async def renew(self) -> None:
        """Show the server that this process is alive, or raise."""
        async with self._committing:
            with self._explained():
                await (await self._connection(Role.WRITER)).run("SELECT 1")
        # The others too, so that it is not a click that finds one of them broken.
        for role, db in list(self._dbs.items()):
            if role is not Role.WRITER and db.is_idle:
                with suppress(psycopg.Error):
                    await db.run("SELECT 1")

    async def open(self) -> None:
        self.is_open = True

    async def size(self) -> int:
        return int((await self.look_up("SELECT pg_database_size(current_database())"))[0][0])

    async def empty_log(self) -> bool:
        """The server clears dead rows and its log in its own time."""
        return True

    @asynccontextmanager
    async def _transaction(self, db: Db) -> AsyncIterator[None]:
        """If the connection breaks as it commits, the claim's row says whether it did."""
        assert isinstance(db, PostgresDb)
        self._commits += 1
        noting = f"UPDATE claims SET commits = {self._commits} WHERE holder = '{self._holder}'"
        committing = False
        try:
            async with db.transaction(last=noting if self._shards else ""):
                yield
                committing = True
        except psycopg.Error:
            in_doubt = committing and self._shards and db.connection.closed
            if not (in_doubt and await self._committed()):
                raise

    async def _committed(self) -> bool:
        while self.is_open:
            try:
                with self._explained():
                    db = await self._connection(Role.WRITER)
                    return await self._last_commit(db) == self._commits
            except ClaimLost:
                raise
            except StoreError:
                await asyncio.sleep(0.5)
        raise ClaimLost(f"Stopped before {self.name} could say whether a write was kept")

    async def _last_commit(self, db: Db) -> int:
        query = "SELECT commits FROM claims WHERE holder = :holder"
        if (commits := await db.value(query, holder=self._holder)) is None:
            raise ClaimLost("Another process has taken over these shards")
        return int(commits)

    async def _connection(self, role: Role) -> PostgresDb:
        if (db := self._dbs.get(role)) and not db.connection.closed:
            return db
        async with self._connecting[role]:
            if self._dbs.get(role) is db:
                self._dbs[role] = await self._connect(role)
            return self._dbs[role]

    async def _connect(self, role: Role) -> PostgresDb:
        db = await PostgresDb.connect(self._url)
        if role is Role.WRITER and self._shards:
            try:
                locked = await _lock(db, self._shards)
                await self._last_commit(db)
                if not locked:
                    raise StoreError(f"{self.name} has yet to let go of this process's old claim")
            except BaseException:
                await db.close()
                raise
        return db

    async def _disconnect(self) -> None:
        for db in list(self._dbs.values()):
            await db.close()

    def _explained(self) -> AbstractContextManager[None]:
        return explained(self._url)

    async def _version(self, db: Db) -> int:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        if not (tables := {name for (name,) in await db.run(query)}):
            return 0
        if not {"schema_version", "seats"} <= tables:
            raise Unfit(f"{self.name} is another program's database; check DOMINOES_DATABASE_URL")
        if (version := await db.value("SELECT version FROM schema_version")) > max(migrations()):
            raise Unfit(f"The database {self.name} is from a newer dominoes-bot; upgrade to use it")
        return int(version)


class Unfit(StoreError):
    """Waiting would not help."""


async def _lock(db: PostgresDb, shards: Shards) -> bool:
    locked = await db.value(
        """SELECT bool_and(pg_try_advisory_lock(:count, shard))
           FROM generate_series(CAST(:first AS INTEGER), :last) AS shard""",
        count=shards.count,
        first=shards.ids[0],
        last=shards.ids[-1],
    )
    if not locked or await db.row(_OTHER_COUNT, count=shards.count):
        await db.run("SELECT pg_advisory_unlock_all()")
        return False
    # So that the claim of a process that has frozen, or whose machine has gone, soon ends.
    for setting in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
        await db.script(f"SET {setting} = '{PATIENCE}s'")
    return True
