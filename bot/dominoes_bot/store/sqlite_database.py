"""The database as one SQLite file."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
)
from pathlib import Path

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import files, locks, private_files, provenance, sqlite
from dominoes_bot.store.db import Database, Db, Role
from dominoes_bot.store.errors import Damaged, Unfit
from dominoes_bot.store.sqlite import BUSY_SECONDS, connect, explained


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        super().__init__()
        sqlite.check_version()
        self.path = path.absolute()
        self.name = str(self.path)
        self._stack = AsyncExitStack()

    async def version(self) -> int:
        if files.is_blank(self.path):
            return 0
        async with files.existing(self.path) as db:
            return await files.version(db)

    def inspecting(self) -> AbstractAsyncContextManager[Db]:
        return files.existing(self.path)

    async def prepare(self) -> None:
        await files.prepare(self.path)

    async def open(self) -> None:
        self._dbs = {
            role: await self._stack.enter_async_context(connect(self.path)) for role in Role
        }
        self._opened = self.path.stat()
        self.is_open = True

    @asynccontextmanager
    async def exclusively(self) -> AsyncIterator[None]:
        with locks.claim(self.path, Shards()):
            yield

    def as_writer(self) -> AbstractContextManager[None]:
        return locks.as_writer(self.path)

    async def check(self) -> None:
        await files.check(self.path)

    async def check_can_write(self) -> None:
        with explained(self.path):
            if self.is_open and not os.path.samestat(self._opened, self.path.stat()):
                raise Unfit(f"{self.path} was replaced under the running bot. Start it again.")
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise Unfit(f"{self.path} cannot be written; give it to the bot's user")
        # On a full disk the log may still have space for a while, so a new file is tried instead.
        files.check_can_write_beside(self.path)

    async def save_to(self, file: Path) -> None:
        await files.copy(self.path, file)

    async def set_aside(self, file: Path) -> bool:
        """Copy the files byte for byte, since SQLite may be unable to read them."""
        live = self.path.resolve()
        for suffix in ("", "-wal"):
            if Path(f"{live}{suffix}").exists():
                with files.writing(Path(f"{file}{suffix}"), live) as partial:
                    shutil.copyfile(f"{live}{suffix}", partial)
        return file.exists()

    async def replace_with(self, file: Path) -> None:
        live = self.path.resolve()  # so that a link is followed, and stays a link
        # Turn the file from a backup into a live database.
        async with connect(file) as db:
            if not await provenance.is_in_doubt(db):
                await db.run("UPDATE provenance SET fingerprint = ''")
            await db.run("PRAGMA journal_mode=WAL")
        with explained(self.path):
            if live.exists():
                shutil.copymode(live, file)
            for suffix in ("-wal", "-shm"):
                Path(f"{live}{suffix}").unlink(missing_ok=True)
            private_files.put_in_place(file, live)
            files.hide_from_others(self.path)

    async def size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int((await self.look_up(query))[0][0])

    async def empty_log(self) -> bool:
        """Empty the write-ahead log of its old pages. That fails while anyone is reading."""
        writer = self._dbs[Role.WRITER]
        with explained(self.path):
            async with self._reading, self._committing:
                await writer.run("PRAGMA busy_timeout=50")  # short, since moves wait meanwhile
                try:
                    was_blocked = await writer.value("PRAGMA wal_checkpoint(TRUNCATE)")
                    return not was_blocked
                finally:
                    await writer.run(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")

    async def _connection(self, role: Role) -> Db:
        return self._dbs[role]

    async def _disconnect(self) -> None:
        await self._stack.aclose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with explained(self.path):
                yield
        except Damaged as damage:
            self.damage = damage
            raise
