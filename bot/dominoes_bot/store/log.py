"""Each table's append-only log of events."""

from collections.abc import Callable
from functools import cache

from pydantic import TypeAdapter

from dominoes_bot.model.catalog import AnyGame
from dominoes_bot.store.database import Db
from dominoes_engine.game import Event, Events

_json: Callable[..., TypeAdapter[Event]] = cache(TypeAdapter)


def append(db: Db, table_id: int, first: int, events: Events) -> None:
    db.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?)",
        [
            (table_id, number, event.kind, _json(type(event)).dump_json(event).decode())
            for number, event in enumerate(events, first)
        ],
    )


def read(db: Db, table_id: int, game: AnyGame) -> Events:
    types = {event_type.kind: event_type for event_type in game.event_types}
    rows = db.execute("SELECT kind, data FROM events WHERE table_id=? ORDER BY number", (table_id,))
    return tuple(_json(types[kind]).validate_json(data) for kind, data in rows)
