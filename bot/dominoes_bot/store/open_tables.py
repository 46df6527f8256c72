"""Finding the ids of the tables that are in use, most of which are not in memory."""

from collections.abc import Sequence
from typing import NamedTuple

from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import ONLINE_CLUB
from dominoes_bot.store import rows
from dominoes_bot.store.db import Db
from dominoes_bot.store.repository import Repository, writes

MOST_LISTED = 50
_MOST_SIFTED = 1000  # tables whose seats one query may count

_OPEN = "NOT put_away AND stage NOT IN ('finished', 'closed')"
_LATEST_FIRST = "ORDER BY touched DESC, id DESC"
_SEATED_AT = f"""
    SELECT tables.id FROM players JOIN seats ON seats.player_id = players.id
    JOIN tables ON tables.id = table_id WHERE user_id = :user AND {_OPEN}
"""
_QUEUING_AT = f"""
    SELECT tables.id FROM players JOIN waiting ON waiting.player_id = players.id
    JOIN tables ON tables.id = table_id WHERE user_id = :user AND {_OPEN}
"""


class Rest(NamedTuple):
    """A table that has nothing to do, until it is touched or `due`."""

    table: Table
    shown: bool  # whether the table's messages are current
    due: float
    stay_for: float  # seconds for which the table should stay in memory, though it is idle


class OpenTables(Repository):
    async def in_channel(self, channel_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE channel_id = :channel AND {_OPEN} {_LATEST_FIRST}"
        return await self._ids(query, channel=channel_id)

    async def latest_in(self, channel_id: int) -> list[int]:
        return (await self.in_channel(channel_id))[:MOST_LISTED]

    async def in_club(self, club_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE server_id = :club AND {_OPEN}"
        return await self._ids(query, club=club_id)

    async def with_a_free_seat(self, club_id: int) -> list[int]:
        return await self._ids(
            f"""SELECT id FROM tables WHERE server_id = :club AND NOT put_away
                AND stage IN ('lobby', 'inviting') AND NOT tokens_only
                AND EXISTS (SELECT 1 FROM seats
                            WHERE table_id = tables.id AND player_id IS NULL AND level IS NULL)
                {_LATEST_FIRST} LIMIT {MOST_LISTED}""",
            club=club_id,
        )

    async def on_the_clock(self, club_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE server_id = :club AND {_OPEN} AND clock > 0"
        return await self._ids(query, club=club_id)

    async def including(self, user_id: int) -> list[int]:
        """List the tables, in every club, where the person plays, has resigned or is queuing."""
        return await self._ids(f"{_SEATED_AT} UNION {_QUEUING_AT}", user=user_id)

    async def clubs_holding(self, user_id: int) -> list[int]:
        """List the clubs of the tables that include the person."""
        query = f"SELECT server_id FROM tables WHERE id IN ({_SEATED_AT} UNION {_QUEUING_AT})"
        return await self._ids(query, user=user_id)

    async def of(self, club_id: int, user_id: int, channel_id: int | None = None) -> list[int]:
        """List the tables that the person plays at, in their own seat or as a substitute."""
        here = "players.server_id = :club"
        if channel_id:
            here += " AND channel_id = :channel"
        return await self._ids(
            f"""SELECT id FROM tables WHERE id IN (
                    {_SEATED_AT} AND {here} AND stage != 'draft'
                    AND coalesce(absence, '') != 'resignation'
                    UNION {_QUEUING_AT} AND {here} AND seat IS NOT NULL
                ) {_LATEST_FIRST} LIMIT {MOST_LISTED}""",
            club=club_id,
            user=user_id,
            channel=channel_id,
        )

    async def drafts_of(self, user_id: int) -> list[int]:
        return await self._ids(f"{_SEATED_AT} AND stage = 'draft' AND seat = host", user=user_id)

    async def rematches_of(self, table_id: int) -> list[int]:
        query = f"SELECT id FROM tables WHERE rematch_of = :id AND {_OPEN}"
        return await self._ids(query, id=table_id)

    async def channels_in_play(self, most: int) -> set[int]:
        """Give the channels that show the moves of the latest games which count.

        The board of one person's game against computers shows none. Online, each DM does.
        """
        found = await self._database.find(
            f"""WITH counting AS (
                    SELECT id, server_id, channel_id, touched FROM tables
                    WHERE NOT put_away AND stage = 'playing' AND NOT practice AND NOT tokens_only
                    {_LATEST_FIRST} LIMIT {_MOST_SIFTED}
                ), latest AS (
                    SELECT * FROM counting WHERE server_id = :online
                    OR (SELECT count(player_id) FROM seats WHERE table_id = counting.id) > 1
                    {_LATEST_FIRST} LIMIT :most
                )
                SELECT channel_id FROM latest WHERE server_id != :online
                UNION SELECT inboxes.channel_id FROM latest
                JOIN seats ON table_id = latest.id AND latest.server_id = :online
                JOIN players ON players.id = player_id JOIN inboxes USING (user_id)""",
            most=most,
            online=ONLINE_CLUB,
        )
        return {channel_id for (channel_id,) in found}

    async def due(self, shards: Shards, now: float) -> list[int]:
        """List these shards' tables that are due.

        The most recently touched come first, since someone may be waiting at those.
        """
        found = await self._database.find(
            f"SELECT id, server_id FROM tables WHERE NOT put_away AND due <= :now {_LATEST_FIRST}",
            now=now,
        )
        return [table_id for table_id, club_id in found if shards.serves(club_id)]

    async def next_due(self, after: float) -> float | None:
        query = "SELECT min(due) FROM tables WHERE NOT put_away AND due > :after"
        due: float | None = (await self._database.find(query, after=after))[0][0]
        return due

    @writes
    async def rest(self, db: Db, resting: Sequence[Rest]) -> None:
        """Store how each table stands, unless it has changed meanwhile."""
        await db.run_each(
            """UPDATE tables SET opened = :opened, touched = :touched, turn_started = :turn_started,
                   seen = :seen, lost = :lost, claimable_since = :claimable_since, shown = :shown,
                   due = :due
               WHERE id = :id AND revision = :revision""",
            (
                rows.times(table.times)
                | {"id": table.id, "revision": table.stored.revision, "shown": shown, "due": due}
                for table, shown, due, _stay_for in resting
            ),
        )
