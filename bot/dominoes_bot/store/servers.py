"""Servers: their settings, and erasing those that have removed the bot."""

from collections.abc import Callable, Collection

from pydantic import TypeAdapter, ValidationError

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Venue
from dominoes_bot.store import erasure
from dominoes_bot.store.db import Db
from dominoes_bot.store.errors import Damaged
from dominoes_bot.store.repository import Repository, reads, writes

KEPT_AFTER_REMOVAL = 30 * 86400
CHAT_KEPT = 180 * 86400  # after its last use
_JSON = TypeAdapter(ServerSettings)
_DEFAULTS = ServerSettings()

Change = Callable[[ServerSettings], ServerSettings]


class Servers(Repository):
    """Settings are kept in memory, since only a server's own process changes them."""

    @reads
    async def load(self, db: Db) -> None:
        rows = await db.run("SELECT id, settings FROM servers WHERE settings != '{}'")
        try:
            self._settings = {server_id: _JSON.validate_json(chosen) for server_id, chosen in rows}
        except ValidationError:
            raise Damaged(self._database.name, "a server's settings cannot be read") from None
        marked = await db.run("SELECT id FROM servers WHERE removed IS NOT NULL")
        self._marked = {server_id for (server_id,) in marked}

    def settings(self, server_id: int) -> ServerSettings:
        return self._settings.get(server_id, _DEFAULTS)

    def language_at(self, venue: Venue) -> str:
        """Of public messages."""
        return self.settings(venue.club_id).language or venue.language

    async def change_settings(self, server_id: int, change: Change) -> None:
        self._settings[server_id] = await self._change_settings(server_id, change)

    @writes
    async def _change_settings(self, db: Db, server_id: int, change: Change) -> ServerSettings:
        stored = await db.value("SELECT settings FROM servers WHERE id = :id", id=server_id)
        chosen = change(_JSON.validate_json(stored or "{}"))
        await db.run(
            """INSERT INTO servers (id, settings) VALUES (:id, :settings)
               ON CONFLICT (id) DO UPDATE SET settings = excluded.settings""",
            id=server_id,
            settings=_JSON.dump_json(chosen, exclude_none=True).decode(),
        )
        return chosen

    @writes
    async def mark(self, db: Db, server_id: int, removed: float | None) -> None:
        query = """INSERT INTO servers (id, removed) VALUES (:id, :removed)
                   ON CONFLICT (id) DO UPDATE SET removed = :removed"""
        await db.run(query, id=server_id, removed=removed)
        if removed is not None:
            self._marked.add(server_id)

    async def note_use(self, server_id: int) -> None:
        """A club can play without the bot in it, so any use starts its time afresh."""
        if server_id in self._marked:
            await self.mark(server_id, None)
            self._marked.discard(server_id)

    async def sweep(self, shards: Shards, joined: Collection[int], now: float) -> None:
        """Note who removed or re-added the bot while it was away, and condemn the long gone."""
        servers = await self._database.find("SELECT id, removed FROM servers WHERE id > 0 OR chat")
        for server_id, removed in servers:
            kept = KEPT_AFTER_REMOVAL if server_id > 0 else CHAT_KEPT
            if not shards.serves(server_id):
                continue
            if (server_id in joined) != (removed is None):
                await self.mark(server_id, None if server_id in joined else now)
            elif now - (removed or now) >= kept and await self._condemn(server_id):
                self._settings.pop(server_id, None)

    @writes
    async def _condemn(self, db: Db, server_id: int) -> bool:
        unused = await db.row(
            """SELECT 1 FROM servers WHERE id = :id AND removed IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM tables WHERE server_id = :id AND stage = 'playing')""",
            id=server_id,
        )
        if unused:
            await erasure.condemn(db, server_id)
        return bool(unused)

    async def erase_condemned(self) -> None:
        """This takes a minute or two for 10,000 matches, and holds nothing else up."""
        while found := await self._database.find(
            "SELECT id FROM servers WHERE erase_to IS NOT NULL LIMIT 1"
        ):
            await erasure.erase(self._database, found[0]["id"])

    @reads
    async def registered(self, db: Db, application_id: int, digest: str) -> bool:
        """Whether this is the digest of the commands that Discord was last given."""
        query = "SELECT digest FROM registrations WHERE application_id = :id"
        return bool(await db.value(query, id=application_id) == digest)

    @writes
    async def save_registered(self, db: Db, application_id: int, digest: str) -> None:
        await db.run(
            """INSERT INTO registrations VALUES (:id, :digest)
               ON CONFLICT (application_id) DO UPDATE SET digest = excluded.digest""",
            id=application_id,
            digest=digest,
        )
