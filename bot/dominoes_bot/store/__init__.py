"""The only place with SQL, which is written so that PostgreSQL could run it too."""

from collections.abc import Mapping
from pathlib import Path

from dominoes_bot.model.kind import AnyKind
from dominoes_bot.store import files
from dominoes_bot.store.bests import Bests
from dominoes_bot.store.dailies import Dailies
from dominoes_bot.store.history import History
from dominoes_bot.store.moderation import Moderation
from dominoes_bot.store.nights import Nights
from dominoes_bot.store.open_tables import OpenTables
from dominoes_bot.store.players import Players
from dominoes_bot.store.puzzles import Puzzles
from dominoes_bot.store.seasons import Seasons
from dominoes_bot.store.servers import Servers
from dominoes_bot.store.sqlite import Database, StoreError, if_possible
from dominoes_bot.store.standings import Standings
from dominoes_bot.store.tables import Tables

__all__ = ["Store", "StoreError", "if_possible"]


class Store:
    def __init__(self, path: Path, kinds: Mapping[str, AnyKind]) -> None:
        self.database, self.is_new = Database(path), not path.exists()
        self.tables = Tables(self.database, kinds)
        self.open_tables = OpenTables(self.database)
        self.history = History(self.database, self.tables, kinds)
        self.players = Players(self.database)
        self.servers = Servers(self.database)
        self.standings = Standings(self.database)
        self.bests = Bests(self.database)
        self.dailies = Dailies(self.database)
        self.puzzles = Puzzles(self.database)
        self.seasons = Seasons(self.database)
        self.moderation = Moderation(self.database, self.history)
        self.nights = Nights(self.database, kinds)

    async def open(self) -> None:
        """Create the database or bring it up to date, unless it is open already."""
        if not self.database.is_open:
            await files.prepare(self.database.path)
            await self.database.open()
            await self.servers.load()
            await self.history.do_chores()

    async def close(self) -> None:
        await self.database.close()
