"""Servers: their settings, and erasing those that have removed the bot."""

from collections.abc import Collection

from pydantic import TypeAdapter

from dominoes_bot.model.choices import ServerSettings
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import DIRECT_MESSAGES
from dominoes_bot.store.database import Db

KEPT_AFTER_REMOVAL = 30 * 86400
_JSON = TypeAdapter(ServerSettings)


def settings(db: Db, server_id: int) -> ServerSettings:
    row = db.execute("SELECT settings FROM servers WHERE id=?", (server_id,)).fetchone()
    return _JSON.validate_json(row[0]) if row else ServerSettings()


def save_settings(db: Db, server_id: int, chosen: ServerSettings) -> None:
    db.execute(
        """INSERT INTO servers (id, settings) VALUES (?, ?)
           ON CONFLICT (id) DO UPDATE SET settings=excluded.settings""",
        (server_id, _JSON.dump_json(chosen).decode()),
    )


def mark(db: Db, server_id: int, removed: float | None) -> None:
    db.execute("UPDATE servers SET removed=? WHERE id=?", (removed, server_id))


def sweep(db: Db, shards: Shards, joined: Collection[int], now: float) -> None:
    """Note who removed or re-added the bot while it was away, and erase the long gone."""
    for server_id, removed in db.execute("SELECT id, removed FROM servers").fetchall():
        if server_id == DIRECT_MESSAGES or not shards.serves(server_id):
            continue
        if server_id in joined:
            if removed is not None:
                mark(db, server_id, None)
        elif removed is None:
            mark(db, server_id, now)
        elif now - removed >= KEPT_AFTER_REMOVAL:
            db.execute("DELETE FROM servers WHERE id=?", (server_id,))


def registered(db: Db, application_id: int) -> str | None:
    """The digest of the commands that Discord was last given."""
    query = "SELECT digest FROM registrations WHERE application_id=?"
    row = db.execute(query, (application_id,)).fetchone()
    return str(row[0]) if row else None


def save_registered(db: Db, application_id: int, digest: str) -> None:
    db.execute("REPLACE INTO registrations VALUES (?, ?)", (application_id, digest))
