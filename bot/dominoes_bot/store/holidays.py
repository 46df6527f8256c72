"""The times for which people have said that they are away."""

from collections.abc import Collection
from typing import NamedTuple

from dominoes_bot.store.db import Db, listed
from dominoes_bot.store.repository import Repository, writes


class Holiday(NamedTuple):
    began: float
    until: float


class Holidays(Repository):
    async def of(self, user_id: int, begun_after: float) -> list[Holiday]:
        query = "SELECT began, until FROM holidays WHERE user_id = :user AND began > :since"
        found = await self._database.look_up(query, user=user_id, since=begun_after)
        return [Holiday(*row) for row in found]

    async def latest_ends(self, user_ids: Collection[int]) -> dict[int, float]:
        found = await self._database.look_up(
            f"""SELECT user_id, max(until) FROM holidays WHERE user_id IN ({listed(user_ids)})
                GROUP BY user_id"""
        )
        return {row[0]: row[1] for row in found}

    @writes
    async def begin(self, db: Db, user_id: int, holiday: Holiday) -> None:
        query = """INSERT INTO holidays VALUES (:user, :began, :until)
                   ON CONFLICT (user_id, began) DO UPDATE SET until = :until"""
        await db.run(query, user=user_id, **holiday._asdict())

    @writes
    async def end(self, db: Db, user_id: int, now: float) -> None:
        query = "UPDATE holidays SET until = :now WHERE user_id = :user AND until > :now"
        await db.run(query, user=user_id, now=now)

    @writes
    async def forget(self, db: Db, before: float) -> None:
        await db.run("DELETE FROM holidays WHERE began < :before", before=before)
