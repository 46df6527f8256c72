"""People: what they prefer, what they have under way, and erasing them."""

from dataclasses import asdict

from dominoes_bot.club.settings import Preferences
from dominoes_bot.model.table import DIRECT_MESSAGES, Stage
from dominoes_bot.store.repository import Repository, writes
from dominoes_bot.store.sqlite import Db

_AT_OPEN_TABLES = """
    FROM players JOIN seats ON seats.player_id = players.id JOIN tables ON tables.id = table_id
    WHERE user_id = :user AND stage NOT IN ('finished', 'closed')
"""


class Players(Repository):
    async def preferences(self, user_id: int) -> Preferences:
        query = "SELECT text_mode, pings FROM preferences WHERE user_id = :user"
        rows = await self._database.look_up(query, user=user_id)
        return Preferences(*map(bool, rows[0])) if rows else Preferences()

    @writes
    async def save_preferences(self, db: Db, user_id: int, chosen: Preferences) -> None:
        await db.run(
            """INSERT INTO preferences VALUES (:user, :text_mode, :pings)
               ON CONFLICT (user_id) DO UPDATE SET text_mode = :text_mode, pings = :pings""",
            user=user_id,
            **asdict(chosen),
        )

    async def commitments(self, user_id: int) -> list[Stage]:
        """The stage of each table where the person has taken a seat, and has not resigned it."""
        rows = await self._database.look_up(
            f"""SELECT stage {_AT_OPEN_TABLES} AND coalesce(absence, '') != 'resignation'
                AND (ready OR stage = 'playing') AND stage != 'draft'""",
            user=user_id,
        )
        return [Stage(stage) for (stage,) in rows]

    async def unanswered(self, club_id: int, host_id: int, guest_id: int, since: float) -> int:
        """How many of the host's recent challenges this guest has not accepted."""
        rows = await self._database.look_up(
            """SELECT 1 FROM players guest
               JOIN seats invited ON invited.player_id = guest.id
               JOIN tables ON tables.id = invited.table_id
               JOIN seats hosting ON hosting.table_id = tables.id AND hosting.seat = tables.host
               JOIN players host ON host.id = hosting.player_id
               WHERE guest.server_id = :club AND guest.user_id = :guest AND host.user_id = :host
               AND opened > :since AND turn = 0 AND board_id IS NOT NULL""",
            club=club_id,
            guest=guest_id,
            host=host_id,
            since=since,
        )
        return len(rows)

    async def playing_in(self, user_id: int) -> list[int]:
        """The clubs where an open table has a seat for the person."""
        query = f"SELECT DISTINCT players.server_id {_AT_OPEN_TABLES}"
        return [club_id for (club_id,) in await self._database.look_up(query, user=user_id)]

    @writes
    async def erase(self, db: Db, user_id: int) -> None:
        """Leave an anonymous player in the person's matches."""
        # A direct-message channel points to its person, and nobody else played there.
        for statement in (
            """DELETE FROM tables WHERE id IN (
                   SELECT table_id FROM seats JOIN players ON players.id = player_id
                   WHERE server_id = :direct AND user_id = :user)""",
            "DELETE FROM players WHERE server_id = :direct AND user_id = :user",
            "UPDATE players SET user_id = NULL, name = NULL WHERE user_id = :user",
            "DELETE FROM preferences WHERE user_id = :user",
        ):
            await db.run(statement, user=user_id, direct=DIRECT_MESSAGES)
