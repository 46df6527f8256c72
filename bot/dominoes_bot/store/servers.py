"""The `servers` table: each club's settings, and erasing the clubs that are no longer used.

Every club has a row there, and a club that is not a server has a negative id. It also holds which
commands Discord was last given.
"""

from collections.abc import Callable, Collection

from pydantic import TypeAdapter, ValidationError

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.venue import Venue, is_server
from dominoes_bot.store import erasure
from dominoes_bot.store.db import Db
from dominoes_bot.store.errors import Damaged
from dominoes_bot.store.repository import Repository, reads, writes

SERVER_KEPT = 30 * 86400  # seconds after it has removed the bot
PRIVATE_CHAT_KEPT = 180 * 86400  # seconds after the last game there
_JSON = TypeAdapter(ServerSettings)
_DEFAULTS = ServerSettings()

Change = Callable[[ServerSettings], ServerSettings]


class Servers(Repository):
    """Settings are kept in memory, since only the process with a club's shard changes them."""

    _settings: dict[int, ServerSettings]
    _counting_down: set[int]  # the clubs that may be counting down to erasure

    @reads
    async def load(self, db: Db) -> None:
        rows = await db.run("SELECT id, settings FROM servers WHERE settings != '{}'")
        try:
            self._settings = {club_id: _JSON.validate_json(settings) for club_id, settings in rows}
        except ValidationError:
            raise Damaged(self._database.name, "a server's settings cannot be read") from None
        absent = await db.run("SELECT id FROM servers WHERE removed IS NOT NULL")
        self._counting_down = {club_id for (club_id,) in absent}

    def settings(self, club_id: int) -> ServerSettings:
        return self._settings.get(club_id, _DEFAULTS)

    def all_settings(self) -> list[tuple[int, ServerSettings]]:
        """List each club that has changed any, with its settings."""
        return list(self._settings.items())

    def language_at(self, venue: Venue) -> str:
        """Give the language of public messages."""
        return self.settings(venue.club_id).language or venue.language

    async def change_settings(self, club_id: int, change: Change) -> None:
        self._settings[club_id] = await self._change_settings(club_id, change)

    @writes
    async def _change_settings(self, db: Db, club_id: int, change: Change) -> ServerSettings:
        stored = await db.value("SELECT settings FROM servers WHERE id = :id", id=club_id)
        settings = change(_JSON.validate_json(stored or "{}"))
        await db.run(
            """INSERT INTO servers (id, settings) VALUES (:id, :settings)
               ON CONFLICT (id) DO UPDATE SET settings = excluded.settings""",
            id=club_id,
            settings=_JSON.dump_json(settings, exclude_none=True).decode(),
        )
        return settings

    @writes
    async def note_absence(self, db: Db, club_id: int, since: float | None) -> None:
        """Start a club's countdown to erasure, or with None cancel it."""
        query = """INSERT INTO servers (id, removed) VALUES (:id, :removed)
                   ON CONFLICT (id) DO UPDATE SET removed = :removed"""
        await db.run(query, id=club_id, removed=since)
        if since is not None:
            self._counting_down.add(club_id)

    async def note_use(self, club_id: int) -> None:
        """Cancel any countdown, which the next sweep starts again.

        People who have installed the app themselves can play where the bot is not a member.
        """
        if club_id in self._counting_down:
            await self.note_absence(club_id, None)
            self._counting_down.discard(club_id)

    async def sweep(self, shards: Shards, joined: Collection[int], now: float) -> None:
        """Bring the countdowns up to date, and condemn the clubs whose time has run out."""
        all_but_own_dms = "SELECT id, removed FROM servers WHERE id > 0 OR chat"
        for club_id, removed in await self._database.find(all_but_own_dms):
            if not shards.serves(club_id):
                continue
            kept_for = SERVER_KEPT if is_server(club_id) else PRIVATE_CHAT_KEPT
            if club_id in joined:
                if removed is not None:
                    await self.note_absence(club_id, None)
            elif removed is None:
                await self.note_absence(club_id, now)
            elif now - removed >= kept_for:
                was_condemned = await self._condemn(club_id)
                if was_condemned:
                    self._settings.pop(club_id, None)

    @writes
    async def _condemn(self, db: Db, club_id: int) -> bool:
        """Mark a club to be erased unless it is in use after all. Returns whether it was."""
        unused = await db.row(
            """SELECT 1 FROM servers WHERE id = :id AND removed IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM tables WHERE server_id = :id AND stage = 'playing')""",
            id=club_id,
        )
        if unused:
            await erasure.condemn(db, club_id)
        return bool(unused)

    async def erase_condemned(self) -> None:
        """Erase every condemned club. 10,000 matches take minutes, but hold nothing else up."""
        while found := await self._database.find(
            "SELECT id FROM servers WHERE erase_to IS NOT NULL LIMIT 1"
        ):
            await erasure.erase(self._database, found[0]["id"])

    @reads
    async def commands_are_current(self, db: Db, application_id: int, digest: str) -> bool:
        """Tell whether this is the digest of the commands that Discord was last given."""
        query = "SELECT digest FROM registrations WHERE application_id = :id"
        return bool(await db.value(query, id=application_id) == digest)

    @writes
    async def note_commands(self, db: Db, application_id: int, digest: str) -> None:
        await db.run(
            """INSERT INTO registrations VALUES (:id, :digest)
               ON CONFLICT (application_id) DO UPDATE SET digest = excluded.digest""",
            id=application_id,
            digest=digest,
        )
