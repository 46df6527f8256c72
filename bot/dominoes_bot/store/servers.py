"""Servers: their settings, and erasing those that have removed the bot."""

from collections.abc import Callable, Collection

from pydantic import TypeAdapter, ValidationError

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.venue import Venue, is_server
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

    _settings: dict[int, ServerSettings]
    _marked: set[int]  # the clubs whose time to erasure is running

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
        """Give the language of public messages."""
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
        """Note since when the bot has not been in a club, or with None that it is there."""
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
        for club_id, removed in servers:
            if not shards.serves(club_id):
                continue
            kept_for = KEPT_AFTER_REMOVAL if is_server(club_id) else CHAT_KEPT
            if club_id in joined:
                if removed is not None:
                    await self.mark(club_id, None)
            elif removed is None:
                await self.mark(club_id, now)
            elif now - removed >= kept_for and await self._condemn(club_id):
                self._settings.pop(club_id, None)

    @writes
    async def _condemn(self, db: Db, server_id: int) -> bool:
        """Condemn a club unless it is in use after all, and say which."""
        unused = await db.row(
            """SELECT 1 FROM servers WHERE id = :id AND removed IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM tables WHERE server_id = :id AND stage = 'playing')""",
            id=server_id,
        )
        if unused:
            await erasure.condemn(db, server_id)
        return bool(unused)

    async def erase_condemned(self) -> None:
        """This takes minutes for 10,000 matches, and holds nothing else up."""
        while found := await self._database.find(
            "SELECT id FROM servers WHERE erase_to IS NOT NULL LIMIT 1"
        ):
            await erasure.erase(self._database, found[0]["id"])

    @reads
    async def registered(self, db: Db, application_id: int, digest: str) -> bool:
        """Tell whether this is the digest of the commands that Discord was last given."""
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
