"""Saving and loading nights. Their people are rows of `entrants`, and the rest is JSON."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import NamedTuple, get_type_hints

from pydantic import TypeAdapter

from dominoes_bot.features.nights import sittings, titles
from dominoes_bot.features.nights.model import Entry, Fixture, Format, Night, NightPosts, Phase
from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.model.seat import Person
from dominoes_bot.store import rows
from dominoes_bot.store.db import Database, Db, inserting, listed, setting
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_bot.store.rows import enrol

_ROUNDS = TypeAdapter(tuple[tuple[Fixture, ...], ...])
_OPEN = "NOT put_away AND stage NOT IN ('draft', 'finished', 'cancelled')"
# The fields of a night that are stored just as they are. An older night lacks some of them.
_PLAIN_FIELDS = (
    "length",
    "numbers",
    "void_at_the_end",
    "name",
    "zone",
    "schedule",
    "call",
    "had_too_few",
    "asked_length",
    "round_days",
    "round_ends",
)
_PLAIN = {name: TypeAdapter(get_type_hints(Night)[name]) for name in _PLAIN_FIELDS}


class InClub(NamedTuple):
    night_id: int
    club_id: int


class NightStore(Repository):
    def __init__(self, database: Database, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._kinds = kinds

    @writes
    async def insert(self, db: Db, night: Night) -> Night:
        return await self._insert(db, night)

    @writes
    async def hand_on(self, db: Db, night: Night, successor: Night) -> Night:
        """Save a night that no longer repeats together with the next, so that there is just one."""
        values = _changing(night)
        await db.run(f"UPDATE nights SET {setting(values)} WHERE id = :id", id=night.id, **values)
        return await self._insert(db, successor)

    @writes
    async def drop_drafts(self, db: Db, before: float) -> None:
        await db.run("DELETE FROM nights WHERE stage = 'draft' AND touched < :at", at=before)

    async def _insert(self, db: Db, night: Night) -> Night:
        values = rows.where_and_what(night.venue, night.setup) | _changing(night)
        values["organiser_id"] = await enrol(db, night.venue.club_id, night.organiser)
        query = f"INSERT INTO nights {inserting(values)} RETURNING id"
        return replace(night, id=await db.value(query, **values))

    @writes
    async def save(self, db: Db, before: Night, night: Night) -> None:
        values = _changing(night)
        old = _members(before)
        new = _members(night)
        await db.run(f"UPDATE nights SET {setting(values)} WHERE id = :id", id=night.id, **values)
        for entry, slot in old.keys() - new.keys():
            gone = "DELETE FROM entrants WHERE night_id = :id AND entry = :entry AND slot = :slot"
            await db.run(gone, id=night.id, entry=entry, slot=slot)
        for (entry, slot), (person, barred, confirmed) in new.items() - old.items():
            await db.run(
                """INSERT INTO entrants VALUES (:id, :entry, :slot, :player, :barred, :confirmed)
                   ON CONFLICT (night_id, entry, slot)
                   DO UPDATE SET player_id = :player, barred = :barred, confirmed = :confirmed""",
                id=night.id,
                entry=entry,
                slot=slot,
                player=await enrol(db, night.venue.club_id, person) if person else None,
                barred=barred,
                confirmed=confirmed,
            )

    @reads
    async def load(self, db: Db, night_id: int) -> Night | None:
        return await self._load(db, night_id)

    async def _load(self, db: Db, night_id: int) -> Night | None:
        row = await db.row(
            """SELECT nights.*, user_id, name, username
               FROM nights JOIN players ON players.id = organiser_id WHERE nights.id = :id""",
            id=night_id,
        )
        if not row:
            return None
        state = json.loads(row["state"])
        members = defaultdict(list)
        barred = defaultdict(set)
        confirmed = set()
        for each in await db.run(
            """SELECT entrants.*, user_id, name, username
               FROM entrants LEFT JOIN players ON players.id = player_id
               WHERE night_id = :id ORDER BY entry, slot""",
            id=night_id,
        ):
            members[each["entry"]].append(rows.read_person(each) if each["player_id"] else None)
            if each["barred"]:
                barred[each["entry"]].add(each["slot"])
            if each["confirmed"] and each["user_id"]:
                confirmed.add(each["user_id"])
        plain = {name: _PLAIN[name].validate_python(state[name]) for name in _PLAIN.keys() & state}
        night = Night(
            venue=rows.read_venue(row),
            setup=rows.read_setup(self._kinds[row["game"]], row),
            organiser=rows.read_person(row),
            format=Format(state["format"]),
            touched=row["touched"],
            id=night_id,
            phase=Phase(row["stage"]),
            entries=tuple(
                Entry(number, tuple(members[number]), out, removed, asks, frozenset(barred[number]))
                for number, out, removed, asks in state["entries"]
            ),
            rounds=_ROUNDS.validate_python(state["rounds"]),
            orphaned=state.get("orphaned", False) or row["user_id"] is None,
            confirmed=frozenset(confirmed),
            **plain,
        )
        return await sittings.added_to(db, night)

    async def posts(self, night_id: int) -> NightPosts:
        columns = ", ".join(field.name for field in fields(NightPosts))
        query = f"SELECT {columns} FROM nights WHERE id = :id"
        found = await self._database.look_up(query, id=night_id)
        return NightPosts(*found[0]) if found else NightPosts()

    @writes
    async def note(self, db: Db, /, night_id: int, **values: float | None) -> None:
        """Change some of a night's `NightPosts`."""
        await db.run(f"UPDATE nights SET {setting(values)} WHERE id = :id", id=night_id, **values)

    @writes
    async def put_away(self, db: Db, night_id: int) -> None:
        await db.run("UPDATE nights SET put_away = TRUE WHERE id = :id", id=night_id)

    async def in_use(self) -> list[InClub]:
        query = "SELECT id, server_id FROM nights WHERE NOT put_away AND stage != 'draft'"
        return [InClub(*row) for row in await self._database.find(query)]

    async def finished_between(self, club_id: int, began: float, ended: float) -> list[int]:
        return await self._ids(
            """SELECT id FROM nights WHERE server_id = :club AND stage = 'finished'
               AND touched >= :began AND touched <= :ended ORDER BY touched""",
            club=club_id,
            began=began,
            ended=ended,
        )

    async def in_channel(self, channel_id: int) -> list[int]:
        query = f"SELECT id FROM nights WHERE channel_id = :channel AND {_OPEN}"
        return await self._ids(query, channel=channel_id)

    async def in_club(self, club_id: int) -> list[int]:
        return await self._ids(
            f"SELECT id FROM nights WHERE server_id = :club AND {_OPEN}", club=club_id
        )

    async def entered_by(self, user_id: int) -> list[InClub]:
        found = await self._database.find(
            f"""SELECT nights.id, nights.server_id FROM players
                JOIN entrants ON player_id = players.id JOIN nights ON nights.id = night_id
                WHERE user_id = :user AND {_OPEN}""",
            user=user_id,
        )
        return [InClub(*row) for row in found]

    async def organised_by(self, user_id: int) -> list[InClub]:
        found = await self._database.find(
            f"""SELECT nights.id, nights.server_id FROM players
                JOIN nights ON organiser_id = players.id WHERE user_id = :user AND {_OPEN}""",
            user=user_id,
        )
        return [InClub(*row) for row in found]

    @reads
    async def count_titles(self, db: Db, club_id: int, user_id: int) -> int:
        """Only a night at which the person won a match can have given them one."""
        candidates = await db.run(
            """SELECT DISTINCT night_id FROM players JOIN results ON player_id = players.id
               JOIN tables ON tables.id = table_id
               WHERE players.server_id = :club AND user_id = :user AND won
               AND night_id IS NOT NULL""",
            club=club_id,
            user=user_id,
        )
        count = 0
        for (night_id,) in candidates:
            night = await self._load(db, night_id)
            if night and any(each.user_id == user_id for each in titles.holders(night)):
                count += 1
        return count

    async def tables(self, night_id: int, tickets: Sequence[int]) -> list[int]:
        """List the night's tables that have these tickets, and any other that is open."""
        return await self._ids(
            f"""SELECT id FROM tables WHERE night_id = :id
                AND (ticket IN ({listed(tickets)}) OR stage NOT IN ('finished', 'closed'))""",
            id=night_id,
        )

    async def ratings(self, night: Night) -> dict[int, int]:
        """Give its entrants' ratings in its game, by user."""
        found = await self._database.find(
            """SELECT user_id, rating FROM entrants JOIN players ON players.id = player_id
               JOIN ratings USING (player_id) WHERE night_id = :id AND game = :game""",
            id=night.id,
            game=night.setup.kind.key,
        )
        return {row["user_id"]: row["rating"] for row in found}


def _members(night: Night) -> dict[tuple[int, int], tuple[Person | None, bool, bool]]:
    """Give each member, if they are barred and if they have confirmed, by their entry and slot."""
    return {
        (entry.number, slot): (
            member,
            slot in entry.barred,
            member is not None and member.user_id in night.confirmed,
        )
        for entry in night.entries
        for slot, member in enumerate(entry.members)
    }


def _changing(night: Night) -> Json:
    state = {
        "format": night.format,
        "entries": [(each.number, each.out, each.removed, each.asks) for each in night.entries],
        "rounds": _ROUNDS.dump_python(night.rounds, mode="json", exclude_defaults=True),
        "orphaned": night.orphaned,
    }
    for name, adapter in _PLAIN.items():
        state[name] = adapter.dump_python(getattr(night, name), mode="json")
    return {"stage": night.phase, "touched": night.touched, "state": json.dumps(state)}
