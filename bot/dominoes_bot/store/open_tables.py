"""Finding the tables that are in use, most of which are not in memory."""

from collections.abc import Sequence

from dominoes_bot.model.posts import Rest
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import rows
from dominoes_bot.store.db import Db
from dominoes_bot.store.repository import Repository, writes

_OPEN = "NOT put_away AND stage NOT IN ('finished', 'closed')"
_SEATING = """
    SELECT tables.id FROM players JOIN seats ON seats.player_id = players.id
    JOIN tables ON tables.id = table_id WHERE user_id = :user
"""
_WAITING = _SEATING.replace("seats", "waiting")
MOST_LISTED = 50


class OpenTables(Repository):
    """These give ids."""

    async def in_channel(self, channel_id: int) -> list[int]:
        """Most recently touched first."""
        query = f"SELECT id FROM tables WHERE channel_id = :channel AND {_OPEN}"
        return await self._ids(f"{query} ORDER BY touched DESC, id DESC", channel=channel_id)

    async def in_club(self, club_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE server_id = :club AND {_OPEN}"
        return await self._ids(query, club=club_id)

    async def on_the_clock(self, club_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE server_id = :club AND {_OPEN} AND clock > 0"
        return await self._ids(query, club=club_id)

    async def seating(self, user_id: int) -> list[int]:
        """In any club, and whether they are playing, have resigned or are in line."""
        return await self._ids(f"{_SEATING} AND {_OPEN} UNION {_WAITING} AND {_OPEN}", user=user_id)

    async def of(self, club_id: int, user_id: int, channel_id: int | None = None) -> list[int]:
        here = f"AND players.server_id = :club AND {_OPEN}"
        here += " AND channel_id = :channel" if channel_id else ""
        return await self._ids(
            f"""SELECT id FROM tables WHERE id IN (
                    {_SEATING} {here} AND stage != 'draft'
                    AND coalesce(absence, '') != 'resignation'
                    UNION {_WAITING} {here} AND seat IS NOT NULL
                ) ORDER BY touched DESC, id DESC LIMIT {MOST_LISTED}""",
            club=club_id,
            user=user_id,
            channel=channel_id,
        )

    async def drafts_of(self, user_id: int) -> list[int]:
        return await self._ids(f"{_SEATING} AND stage = 'draft' AND seat = host", user=user_id)

    async def rematches_of(self, table_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE rematch_of = :id AND {_OPEN}"
        return await self._ids(query, id=table_id)

    async def due(self, shards: Shards, now: float) -> list[int]:
        """Most recently touched first, since someone may be waiting at those."""
        found = await self._database.find(
            "SELECT id, server_id FROM tables WHERE NOT put_away AND due <= :now"
            " ORDER BY touched DESC",
            now=now,
        )
        return [table_id for table_id, club_id in found if shards.serves(club_id)]

    async def next_due(self, after: float) -> float | None:
        query = "SELECT min(due) FROM tables WHERE NOT put_away AND due > :after"
        due: float | None = (await self._database.find(query, after=after))[0][0]
        return due

    @writes
    async def rest(self, db: Db, resting: Sequence[Rest]) -> None:
        """Each is left alone if it has changed meanwhile."""
        await db.run_each(
            """UPDATE tables SET opened = :opened, touched = :touched, turn_started = :turn_started,
                   seen = :seen, lost = :lost, claimable_since = :claimable_since, shown = :shown,
                   due = :due
               WHERE id = :id AND revision = :revision""",
            (
                rows.times(rest.table)
                | {"id": rest.table.id, "revision": rest.table.revision}
                | {"shown": rest.shown, "due": rest.due}
                for rest in resting
            ),
        )

    async def heard(self, shards: Shards) -> float | None:
        """With shards that are newly its own, a process takes the reading that is kindest."""
        [(own, least)] = await self._database.find(
            "SELECT min(heard) FILTER (WHERE shard = :shard), min(heard) FROM hearing",
            shard=shards.ids[0],
        )
        heard: float | None = own or least
        return heard

    @writes
    async def save_heard(self, db: Db, shards: Shards, heard: float) -> None:
        await db.run(
            """INSERT INTO hearing VALUES (:shard, :heard)
               ON CONFLICT (shard) DO UPDATE SET heard = :heard""",
            shard=shards.ids[0],
            heard=heard,
        )
