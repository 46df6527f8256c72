"""A server's seasons. At most one is under way."""

from dominoes_bot.club.calendar import Season
from dominoes_bot.store.db import Db
from dominoes_bot.store.players import know_club
from dominoes_bot.store.repository import Repository, writes


class Seasons(Repository):
    async def of(self, club_id: int) -> list[Season]:
        """Newest first."""
        query = (
            "SELECT id, name, began, ended FROM seasons WHERE server_id = :club ORDER BY id DESC"
        )
        return [Season(*row) for row in await self._database.look_up(query, club=club_id)]

    @writes
    async def turn(self, db: Db, club_id: int, now: float, name: str | None) -> None:
        """End the one under way, and with a name begin another."""
        ending = "UPDATE seasons SET ended = :now WHERE server_id = :club AND ended IS NULL"
        await db.run(ending, club=club_id, now=now)
        if name:
            await know_club(db, club_id)
            await db.run(
                "INSERT INTO seasons (server_id, name, began) VALUES (:club, :name, :now)",
                club=club_id,
                name=name,
                now=now,
            )
