"""Tables, players and the ledger of results, in SQL that SQLite and PostgreSQL both run."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from dominoes_bot.model.kind import AnyKind
from dominoes_bot.store.db import Database
from dominoes_bot.store.errors import StoreError, Unfit, if_possible
from dominoes_bot.store.history import History
from dominoes_bot.store.holidays import Holidays
from dominoes_bot.store.inboxes import Inboxes
from dominoes_bot.store.open_tables import OpenTables
from dominoes_bot.store.players import Players
from dominoes_bot.store.recounting import Recounts
from dominoes_bot.store.sanctions import Sanctions
from dominoes_bot.store.servers import Servers
from dominoes_bot.store.sqlite_database import SqliteDatabase
from dominoes_bot.store.tables import Tables
from dominoes_bot.store.upkeep import Upkeep

__all__ = ["Store", "StoreError", "database_at", "if_possible"]


class Store:
    """A feature keeps its own repository, on this store's `database`."""

    def __init__(self, place: Path | str, kinds: Mapping[str, AnyKind]) -> None:
        """`place` is an SQLite file, or a PostgreSQL URL."""
        self.database = database_at(place)
        self.tables = Tables(self.database, kinds)
        self.open_tables = OpenTables(self.database)
        self.history = History(self.database, self.tables, kinds)
        self.recounts = Recounts(self.database, self.tables, kinds)
        self.players = Players(self.database)
        self.holidays = Holidays(self.database)
        self.inboxes = Inboxes(self.database)
        self.sanctions = Sanctions(self.database)
        self.servers = Servers(self.database)
        self.upkeep = Upkeep(self.database)

    async def open(self) -> None:
        """Create the database or bring it up to date, unless it is open already."""
        if not self.database.is_open:
            await self.database.prepare()
            await self.database.open()
            await self.servers.load()
            await self.recounts.do_chores()

    async def close(self) -> None:
        await self.database.close()


def database_at(place: Path | str) -> Database:
    if isinstance(place, Path):
        return SqliteDatabase(place)
    if not find_spec("psycopg"):
        raise Unfit("PostgreSQL is an extra: install dominoes-bot again as dominoes-bot[postgres]")
    from dominoes_bot.store.postgres_database import PostgresDatabase

    return PostgresDatabase(place)
