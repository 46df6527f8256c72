"""Who wants to be called for what, and who has been."""

from collections.abc import Collection

from dominoes_bot.model.table import Table
from dominoes_bot.store.db import Db
from dominoes_bot.store.repository import Repository, writes
from dominoes_bot.store.rows import know_club


class CallStore(Repository):
    async def games(self, club_id: int, user_id: int) -> list[str]:
        query = "SELECT game FROM call_wishes WHERE server_id = :club AND user_id = :user"
        found = await self._database.look_up(query, club=club_id, user=user_id)
        return [game for (game,) in found]

    @writes
    async def choose(self, db: Db, club_id: int, user_id: int, games: Collection[str]) -> None:
        await know_club(db, club_id)  # so that the club's erasure finds these
        query = "DELETE FROM call_wishes WHERE server_id = :club AND user_id = :user"
        await db.run(query, club=club_id, user=user_id)
        await db.run_each(
            "INSERT INTO call_wishes VALUES (:club, :game, :user)",
            ({"club": club_id, "game": game, "user": user_id} for game in games),
        )

    async def willing(self, table: Table) -> list[int]:
        """List who wants a call for this game and takes pings, the longest uncalled first."""
        return await self._ids(
            """SELECT user_id FROM call_wishes
               LEFT JOIN players USING (server_id, user_id)
               LEFT JOIN preferences USING (user_id) LEFT JOIN last_calls USING (user_id)
               WHERE server_id = :club AND call_wishes.game = :game
               AND sanction IS NULL AND coalesce(pings, TRUE)
               ORDER BY coalesce(at, 0), user_id""",
            club=table.venue.club_id,
            game=table.kind.key,
        )

    async def has_called(self, table_id: int) -> bool:
        query = "SELECT 1 FROM tables WHERE id = :id AND players_called"
        return bool(await self._database.look_up(query, id=table_id))

    @writes
    async def call(
        self, db: Db, table_id: int, user_ids: list[int], most: int, now: float, since: float
    ) -> list[int]:
        """Note a call to the first of these who have had none `since`, and list them."""
        called: list[int] = []
        for user_id in user_ids:
            if len(called) == most:
                break
            if await db.run(
                """INSERT INTO last_calls VALUES (:user, :now) ON CONFLICT (user_id)
                   DO UPDATE SET at = :now WHERE last_calls.at <= :since RETURNING at""",
                user=user_id,
                now=now,
                since=since,
            ):
                called.append(user_id)
        if called:
            await db.run("UPDATE tables SET players_called = TRUE WHERE id = :id", id=table_id)
        return called

    @writes
    async def forget_calls(self, db: Db, before: float) -> None:
        await db.run("DELETE FROM last_calls WHERE at < :before", before=before)
