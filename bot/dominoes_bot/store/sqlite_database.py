"""The database as one SQLite file."""

from contextlib import AbstractContextManager, AsyncExitStack
from pathlib import Path

from dominoes_bot.store import files
from dominoes_bot.store.db import Database, Db, Role
from dominoes_bot.store.sqlite import BUSY_SECONDS, connect, explained


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.name, self.is_new = path, str(path.absolute()), not path.exists()
        self._stack = AsyncExitStack()

    async def version(self) -> int:
        async with files.existing(self.path) as db:
            return await files.version(db)

    async def prepare(self) -> None:
        await files.prepare(self.path)

    async def open(self) -> None:
        self._dbs = {
            role: await self._stack.enter_async_context(connect(self.path)) for role in Role
        }
        self.is_open = True

    async def size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int((await self.look_up(query))[0][0])

    async def empty_log(self) -> bool:
        """The write-ahead log keeps old copies of pages, for as long as anyone is reading."""
        writer = self._dbs[Role.WRITER]
        with explained(self.path):
            async with self._reading, self._committing:
                await writer.run("PRAGMA busy_timeout=50")  # since moves wait meanwhile
                try:
                    return not await writer.value("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await writer.run(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")

    async def _connection(self, role: Role) -> Db:
        return self._dbs[role]

    async def _disconnect(self) -> None:
        await self._stack.aclose()

    def _explained(self) -> AbstractContextManager[None]:
        return explained(self.path)
