"""Voiding results and sanctioning people, and putting the boards right afterwards."""

import asyncio
import time
from collections.abc import Sequence

from dominoes_bot.club.standings import Sanction
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Person, Table
from dominoes_bot.store.db import Database, Db, Row
from dominoes_bot.store.ledger import BOARDS, LISTED
from dominoes_bot.store.players import enrol
from dominoes_bot.store.repository import Repository, writes
from dominoes_bot.store.rescoring import Rescoring
from dominoes_bot.store.results import Recount
from dominoes_bot.store.rows import read_person

Member = tuple[Person, Sanction | None]


class Moderation(Repository):
    def __init__(self, database: Database, rescoring: Rescoring) -> None:
        super().__init__(database)
        self._rescoring, self._recounting = rescoring, asyncio.Lock()

    async def results(self, club_id: int, user_id: int | None, size: int) -> list[int]:
        """The numbers of the club's latest, or of one person's."""
        theirs = """AND id IN (SELECT table_id FROM seats JOIN players ON players.id = player_id
                               WHERE players.server_id = :club AND user_id = :user)"""
        found = await self._database.find(
            f"""SELECT id FROM tables WHERE server_id = :club {theirs if user_id else ""}
                AND (stage = 'finished'
                     OR EXISTS (SELECT 1 FROM results WHERE table_id = tables.id))
                ORDER BY id DESC LIMIT :size""",
            club=club_id,
            user=user_id,
            size=size,
        )
        return [table_id for (table_id,) in found]

    async def members(self, club_id: int, skip: int, size: int) -> list[Member]:
        """Everyone whom the club has known, whether or not they are still in the server."""
        rows = await self._database.find(
            """SELECT * FROM players WHERE server_id = :club AND user_id IS NOT NULL
               ORDER BY lower(name), id LIMIT :size OFFSET :skip""",
            club=club_id,
            size=size,
            skip=skip,
        )
        return list(map(_member, rows))

    async def member(self, club_id: int, user_id: int) -> Member | None:
        query = "SELECT * FROM players WHERE server_id = :club AND user_id = :user"
        found = await self._database.look_up(query, club=club_id, user=user_id)
        return next(map(_member, found), None)

    async def barred(self, club_id: int) -> list[int]:
        query = "SELECT user_id FROM players WHERE server_id = :club AND sanction = 'barred'"
        return [user_id for (user_id,) in await self._database.find(query, club=club_id)]

    @writes
    async def sanction(self, db: Db, club_id: int, person: Person, how: Sanction | None) -> None:
        await sanction(db, club_id, person, how, time.time())

    @writes
    async def void(self, db: Db, table: Table, voided: bool) -> None:
        await void(db, table.venue.club_id, table.id, voided, time.time())

    async def recount(self, club_id: int, bests_of: Sequence[int | None] | None) -> None:
        """The club's standings and ratings, and the bests of these users or else of all."""
        async with self._recounting:
            await Recount(self._database, club_id).run()
            await self._rescoring.recount(club_id, bests_of)
            done = "UPDATE servers SET recounts_due = recounts_due - 1 WHERE id = :club"
            await self._database.write(lambda db: db.run(done, club=club_id))

    async def finish_recounts(self, shards: Shards) -> None:
        query = "SELECT id, recounts_due FROM servers WHERE recounts_due > 0"
        for club_id, due in await self._database.find(query):
            for _ in range(due * shards.serves(club_id)):
                await self.recount(club_id, None)


async def sanction(db: Db, club_id: int, person: Person, how: Sanction | None, at: float) -> None:
    player = await enrol(db, club_id, person)
    query = "UPDATE players SET sanction = :how, sanctioned_at = :at WHERE id = :id"
    await db.run(query, how=how, at=at, id=player)
    club = f"(SELECT server_id FROM players WHERE id = :id AND {LISTED})"
    for board in BOARDS:
        await db.run(f"UPDATE {board} SET club = {club} WHERE player_id = :id", id=player)


async def void(db: Db, club_id: int, table_id: int, voided: bool, at: float) -> None:
    """The recount that must follow is noted, so that it outlasts a kill."""
    for query in (
        "UPDATE tables SET voided = :voided, voided_at = :at WHERE id = :id",
        "UPDATE results SET voided = :voided WHERE table_id = :id",
        "UPDATE servers SET recounts_due = recounts_due + 1 WHERE id = :club",
    ):
        await db.run(query, id=table_id, voided=voided, at=at, club=club_id)


def _member(row: Row) -> Member:
    return read_person(row), row["sanction"] and Sanction(row["sanction"])
