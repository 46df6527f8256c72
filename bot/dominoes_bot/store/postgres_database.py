"""The database on a PostgreSQL server, where processes on several machines claim their shards.

A claim is a set of advisory locks held by the writer's own connection. So a process that has lost
its claim has also lost the only connection that it could commit on.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from pathlib import Path
from secrets import token_hex

import psycopg

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import copying, files, provenance, sqlite
from dominoes_bot.store import postgres_schema as schema
from dominoes_bot.store.db import WHOLE_DATABASE, Database, Db, Role
from dominoes_bot.store.errors import ClaimLost, InUse, StoreError, Unfit
from dominoes_bot.store.postgres import FINGERPRINT, PATIENCE, PostgresDb, explained, named

_OTHER_CLAIMS = """
    SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND pid != pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_LOST = "Another process has taken over these shards, or the database has been restored"


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.name = named(url)
        self._url = url
        self._dbs: dict[Role, PostgresDb] = {}
        self._connecting = {role: asyncio.Lock() for role in Role}
        self._shards: Shards | None = None
        self._holder = token_hex(8)
        self._own_claim = ""  # the condition that finds this process's row of `claims`
        self._commits_tried = 0
        self._commits_made = 0

    async def version(self) -> int:
        with self._explained():
            return await schema.version(await self._connection(Role.QUICK), self.name)

    @asynccontextmanager
    async def inspecting(self) -> AsyncIterator[PostgresDb]:
        with self._explained():
            db = await PostgresDb.connect(self._url)
            try:
                yield db
            finally:
                await db.close()

    async def prepare(self) -> None:
        async with self._changing_schema() as db:
            await self._upgrade(db)

    async def open(self) -> None:
        self.is_open = True

    async def claim(
        self, shards: Shards, before_upgrade: Callable[[], Awaitable[None]] | None = None
    ) -> bool:
        """Take these shards, unless another process may hold any of their servers."""
        async with self._changing_schema() as db:
            if not await _lock(db, shards):
                return False
            await self._upgrade(db, before_upgrade)
            own = {"count": shards.count, "first": shards.ids[0], "last": shards.ids[-1]}
            await db.run(
                "DELETE FROM claims WHERE count != :count OR (first <= :last AND last >= :first)",
                **own,
            )
            query = "INSERT INTO claims VALUES (:holder, :count, :first, :last, 0)"
            await db.run(query, holder=self._holder, **own)
            await _end_when_idle(db)
            fingerprint = await db.fingerprint()
        self._own_claim = f"holder = '{self._holder}' AND {FINGERPRINT} = '{fingerprint}'"
        self._shards = shards
        return True

    async def end_other_claims(self, db: Db) -> None:
        await db.run("DELETE FROM claims WHERE holder != :holder", holder=self._holder)

    async def renew(self) -> None:
        """Show the server that this process is alive, or raise."""
        async with self._committing:
            with self._explained():
                await self._last_commit(await self._connection(Role.WRITER))
        # Try the other connections too, so that a broken one is found before a click needs it.
        for role, db in list(self._dbs.items()):
            if role is not Role.WRITER and db.is_idle:
                with suppress(psycopg.Error):
                    await db.run("SELECT 1")

    @asynccontextmanager
    async def exclusively(self) -> AsyncIterator[None]:
        with self._explained():
            db = await self._connection(Role.WRITER)
            if not await _lock(db, Shards()):
                raise InUse(f"A dominoes-bot is already running on {self.name}. Stop it first.")
            try:
                yield
            finally:
                await db.close()

    async def check(self) -> None:
        """Do nothing. The server checks each page as it reads it, and a backup reads them all."""

    async def check_can_write(self) -> None:
        """Try creating a table if the schema needs work, which takes more rights than playing."""
        if await self.version() < max(schema.migrations()):
            async with self.inspecting() as db:
                await db.script("BEGIN; CREATE TABLE dominoes_probe (); ROLLBACK")

    async def save_to(self, file: Path) -> None:
        async with (
            sqlite.connect(file) as target,
            self.inspecting() as source,
            source.transaction(writing=False),
        ):
            await files.migrate(target, to=await schema.version(source, self.name))
            async with target.transaction():
                await copying.copy(source, target, await copying.layout(target))

    async def set_aside(self, file: Path) -> bool:
        if not await self.version():
            return False
        with files.writing(file, file.parent) as partial:
            await self.save_to(partial)
        return True

    async def replace_with(self, file: Path) -> None:
        async with self.loading(file) as db:
            if not await provenance.is_in_doubt(db):
                await provenance.mark_served(db)

    @asynccontextmanager
    async def loading(
        self, file: Path, progress: copying.Progress = lambda rows: None
    ) -> AsyncIterator[Db]:
        """Take in a whole SQLite file. Nothing is kept, not even a schema, until the block ends."""
        async with (
            files.existing(file) as source,
            self._changing_schema() as db,
        ):
            await self._upgrade(db)
            await copying.copy(source, db, await copying.layout(source), progress)
            await db.script("DELETE FROM claims; ANALYZE")
            yield db

    async def size(self) -> int:
        return int((await self.look_up("SELECT pg_database_size(current_database())"))[0][0])

    async def empty_log(self) -> bool:
        """Vacuum away erased rows, which the server might keep for good in a quiet table."""
        async with self.inspecting() as db:
            await db.script("VACUUM players, preferences, pledges")
        return True

    @asynccontextmanager
    async def _changing_schema(self) -> AsyncIterator[PostgresDb]:
        """Give a transaction in which no other process can be starting."""
        with self._explained():
            db = await self._connection(Role.WRITER)
            try:
                async with db.transaction():
                    await db.lock(WHOLE_DATABASE)
                    yield db
            except BaseException:
                await db.close()  # closing lets go of any shards that were taken
                raise

    async def _upgrade(
        self, db: PostgresDb, before_upgrade: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        current = await schema.version(db, self.name)
        if 0 < current < max(schema.migrations()):
            if await db.row(_OTHER_CLAIMS):
                raise Unfit(
                    f"An older dominoes-bot is running on {self.name}, which this one must upgrade."
                    " Stop every process first."
                )
            if before_upgrade:
                await before_upgrade()
        await schema.migrate(db, current)

    @asynccontextmanager
    async def _transaction(self, db: Db) -> AsyncIterator[None]:
        """Commit only under a claim that still stands, and count the commit in the claim's row.

        If the connection breaks during the commit, that row says whether the commit was made.
        """
        assert isinstance(db, PostgresDb)
        self._commits_tried += 1
        # If the claim's row has gone, this divides by zero, which fails the transaction.
        counting = f"""WITH counted AS (UPDATE claims SET commits = {self._commits_tried}
                                        WHERE {self._own_claim} RETURNING 1)
                       SELECT 1 / count(*) FROM counted"""
        committing = False
        try:
            async with db.transaction(last=counting if self._shards else ""):
                yield
                committing = True
        except psycopg.Error as error:
            if committing and isinstance(error, psycopg.errors.DivisionByZero):
                raise ClaimLost(_LOST) from None
            in_doubt = committing and self._shards and db.connection.closed
            if not (in_doubt and await self._committed()):
                raise
        self._commits_made = self._commits_tried

    async def _committed(self) -> bool:
        while self.is_open:
            try:
                with self._explained():
                    db = await self._connection(Role.WRITER)
                    return await self._last_commit(db) == self._commits_tried
            except ClaimLost:
                raise
            except StoreError:
                await asyncio.sleep(0.5)
        raise ClaimLost(f"Stopped before {self.name} could say whether a write was kept")

    async def _last_commit(self, db: Db) -> int:
        commits = await db.value(f"SELECT commits FROM claims WHERE {self._own_claim}")
        if commits is None or commits < self._commits_made:
            raise ClaimLost(_LOST)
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
                await _end_when_idle(db)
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


async def _lock(db: PostgresDb, shards: Shards) -> bool:
    locked = await db.value(
        """SELECT bool_and(pg_try_advisory_lock(:count, shard))
           FROM generate_series(CAST(:first AS INTEGER), :last) AS shard""",
        count=shards.count,
        first=shards.ids[0],
        last=shards.ids[-1],
    )
    # With a different number of shards, any of them may hold some of our servers.
    if locked and not await db.row(f"{_OTHER_CLAIMS} AND classid != :count", count=shards.count):
        return True
    await db.run("SELECT pg_advisory_unlock_all()")
    return False


async def _end_when_idle(db: PostgresDb) -> None:
    """Have the server drop the claim of a process that has frozen, or whose machine has gone."""
    for setting in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
        await db.script(f"SET {setting} = '{PATIENCE}s'")
