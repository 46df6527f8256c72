"""What moderators have decided about people and results."""

import time
from collections.abc import Collection, Iterable
from hashlib import sha256
from typing import NamedTuple

from dominoes_bot.model.seat import Person, Sanction
from dominoes_bot.model.table import Table
from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.ledger import BOARDS, LISTED
from dominoes_bot.store.repository import Repository, writes
from dominoes_bot.store.rows import enrol, read_person


class Member(NamedTuple):
    person: Person
    sanction: Sanction | None

    @classmethod
    def read(cls, row: Row) -> "Member":
        return cls(read_person(row), Sanction(row["sanction"]) if row["sanction"] else None)


class Sanctions(Repository):
    async def member(self, club_id: int, user_id: int) -> Member | None:
        query = "SELECT * FROM players WHERE server_id = :club AND user_id = :user"
        found = await self._database.look_up(query, club=club_id, user=user_id)
        return Member.read(found[0]) if found else None

    async def known_as(self, club_id: int, name: str) -> Person | None:
        query = "SELECT * FROM players WHERE server_id = :club AND lower(name) = lower(:name)"
        found = await self._database.find(query, club=club_id, name=name)
        return read_person(found[0]) if found else None

    async def barred(self, club_id: int) -> list[int]:
        """List the barred, except those who have used Forget me and so are in nothing."""
        query = "SELECT user_id FROM players WHERE server_id = :club AND sanction = 'barred'"
        return await self._ids(query, club=club_id)

    async def barred_among(self, club_id: int, user_ids: Collection[int]) -> list[int]:
        if not user_ids:
            return []
        barred = await self.barred(club_id)
        query = "SELECT mark FROM bars WHERE server_id = :club"
        marks = {mark for (mark,) in await self._database.look_up(query, club=club_id)}
        return [each for each in user_ids if each in barred or mark_of(club_id, each) in marks]

    @writes
    async def impose(self, db: Db, club_id: int, person: Person, how: Sanction | None) -> None:
        """Put a sanction on a person, or with None lift theirs."""
        await sanction(db, club_id, person, how, time.time())

    @writes
    async def lift_by_id(self, db: Db, club_id: int, user_id: int) -> bool:
        """Lift the bar on someone who has since used Forget me. Say whether there was one."""
        query = "DELETE FROM bars WHERE server_id = :club AND mark = :mark RETURNING mark"
        return bool(await db.run(query, club=club_id, mark=mark_of(club_id, user_id)))

    @writes
    async def void(self, db: Db, table: Table, voided: bool, now: float) -> None:
        await void(db, table.venue.club_id, table.id, voided, now)


def mark_of(club_id: int, user_id: int | None) -> str:
    return sha256(f"barred:{club_id}:{user_id}".encode()).hexdigest()


async def keep_bars_as_marks(db: Db, user_id: int) -> None:
    """A bar outlasts Forget me, as a hash that is linked to none of the person's matches."""
    query = "SELECT server_id FROM players WHERE user_id = :user AND sanction = 'barred'"
    clubs = await db.run(query, user=user_id)
    await add_marks(db, [(club_id, mark_of(club_id, user_id)) for (club_id,) in clubs])


async def add_marks(db: Db, marks: Iterable[tuple[int, str]]) -> None:
    await db.run_each(
        "INSERT INTO bars VALUES (:club, :mark) ON CONFLICT DO NOTHING",
        ({"club": club_id, "mark": mark} for club_id, mark in marks),
    )


async def sanction(db: Db, club_id: int, person: Person, how: Sanction | None, at: float) -> None:
    player = await enrol(db, club_id, person)
    query = "DELETE FROM bars WHERE server_id = :club AND mark = :mark"
    await db.run(query, club=club_id, mark=mark_of(club_id, person.user_id))
    query = "UPDATE players SET sanction = :how, sanctioned_at = :at WHERE id = :id"
    await db.run(query, how=how, at=at, id=player)
    club_if_listed = f"(SELECT server_id FROM players WHERE id = :id AND {LISTED})"
    for board in BOARDS:
        await db.run(f"UPDATE {board} SET club = {club_if_listed} WHERE player_id = :id", id=player)


async def void(db: Db, club_id: int, table_id: int, voided: bool, at: float) -> None:
    """The recount that must follow is noted, so that it outlasts a kill."""
    for query in (
        "UPDATE tables SET voided = :voided, voided_at = :at WHERE id = :id",
        "UPDATE results SET voided = :voided WHERE table_id = :id",
        "UPDATE servers SET recounts_due = recounts_due + 1 WHERE id = :club",
    ):
        await db.run(query, id=table_id, voided=voided, at=at, club=club_id)
