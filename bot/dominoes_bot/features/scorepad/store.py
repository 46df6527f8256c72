"""Scorepads that are not yet confirmed. A member is stored only as their row of `players`."""

import json
from collections.abc import Mapping
from dataclasses import replace

from pydantic import TypeAdapter

from dominoes_bot.features.scorepad.pad import Pad
from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Table, Ticket
from dominoes_bot.store import Store, StoreError, rows
from dominoes_bot.store.db import Db, inserting, setting
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_engine.scoresheet import HandScored

_HANDS = TypeAdapter(tuple[HandScored, ...])
_Who = int | str | None  # a member's row, a guest's name, or nothing for someone since erased


class PadStore(Repository):
    def __init__(self, store: Store, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(store.database)
        self._tables = store.tables
        self._kinds = kinds

    @writes
    async def insert(self, db: Db, pad: Pad) -> Pad:
        await rows.open_club(db, pad.venue)
        values = await _values(db, pad)
        query = f"INSERT INTO scorepads {inserting(values)} RETURNING id"
        return replace(pad, id=await db.value(query, **values))

    @writes
    async def save(self, db: Db, pad: Pad) -> None:
        values = await _values(db, pad)
        await db.run(f"UPDATE scorepads SET {setting(values)} WHERE id = :id", id=pad.id, **values)

    @reads
    async def load(self, db: Db, pad_id: int) -> Pad | None:
        row = await db.row("SELECT * FROM scorepads WHERE id = :id", id=pad_id)
        if not row:
            return None
        state = json.loads(row["state"])
        one, other = [tuple([await _person(db, who) for who in each]) for each in state["groups"]]
        return Pad(
            venue=rows.read_venue(row),
            setup=rows.read_setup(self._kinds[row["game"]], row),
            keeper=await _person(db, state["keeper"]),
            touched=row["touched"],
            id=pad_id,
            groups=(one, other),
            has_begun=state["has_begun"],
            hands=_HANDS.validate_python(state["hands"]),
            version=state["version"],
            ticket=Ticket(*state["ticket"]) if state["ticket"] else None,
        )

    async def for_league_match(self, club_id: int, ticket: Ticket) -> list[Pad]:
        query = "SELECT id, state FROM scorepads WHERE server_id = :club"
        found = await self._database.find(query, club=club_id)
        ids = [pad_id for pad_id, state in found if json.loads(state)["ticket"] == list(ticket)]
        return list(filter(None, [await self.load(each) for each in ids]))

    @writes
    async def turn_into(self, db: Db, pad: Pad, table: Table) -> Table:
        """The pad goes as its result is stored, so that it counts exactly once."""
        if not await db.run("DELETE FROM scorepads WHERE id = :id RETURNING id", id=pad.id):
            raise StoreError(f"Scorepad {pad.id} was deleted by something else")
        return await self._tables.add_finished(db, table)

    @writes
    async def forget(self, db: Db, before: float) -> None:
        await db.run("DELETE FROM scorepads WHERE touched < :before", before=before)


async def _values(db: Db, pad: Pad) -> Json:
    async def who(person: Person) -> _Who:
        return await rows.enrol(db, pad.venue.club_id, person) if person.user_id else person.name

    state = {
        "keeper": await who(pad.keeper),
        "groups": [[await who(person) for person in group] for group in pad.groups],
        "has_begun": pad.has_begun,
        "hands": _HANDS.dump_python(pad.hands, mode="json"),
        "version": pad.version,
        "ticket": pad.ticket,
    }
    changing = {"touched": pad.touched, "state": json.dumps(state)}
    return rows.where_and_what(pad.venue, pad.setup) | changing


async def _person(db: Db, who: _Who) -> Person:
    if not isinstance(who, int):
        return Person(None, who)
    row = await db.row("SELECT * FROM players WHERE id = :id", id=who)
    return rows.read_person(row) if row else Person(None, None)
