"""What moderators have decided about people and results."""

import time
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

    async def barred(self, club_id: int) -> list[int]:
        query = "SELECT user_id FROM players WHERE server_id = :club AND sanction = 'barred'"
        return await self._ids(query, club=club_id)

    @writes
    async def impose(self, db: Db, club_id: int, person: Person, how: Sanction | None) -> None:
        """Put a sanction on a person, or with None lift theirs."""
        await sanction(db, club_id, person, how, time.time())

    @writes
    async def void(self, db: Db, table: Table, voided: bool) -> None:
        await void(db, table.venue.club_id, table.id, voided, time.time())


async def sanction(db: Db, club_id: int, person: Person, how: Sanction | None, at: float) -> None:
    player = await enrol(db, club_id, person)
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
