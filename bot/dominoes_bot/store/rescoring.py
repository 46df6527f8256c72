"""Finding people's bests again, from the games that they played."""

from collections.abc import Mapping, Sequence
from functools import partial

from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.store import bests
from dominoes_bot.store.db import Database, Db, listed
from dominoes_bot.store.history import PLAYED
from dominoes_bot.store.repository import Repository
from dominoes_bot.store.tables import Tables


class Rescoring(Repository):
    def __init__(self, database: Database, tables: Tables, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._tables = tables
        scored = ", ".join(f"'{key}'" for key, kind in kinds.items() if kind.bests)
        self._scored = f"game IN ({scored})"

    async def do_chores(self) -> None:
        if await self._database.look_up("SELECT 1 FROM chores WHERE name = 'restore bests'"):
            await self.recount()
            await self._database.write(lambda db: db.run("DELETE FROM chores"))

    async def recount(
        self, club_id: int | None = None, user_ids: Sequence[int | None] | None = None
    ) -> None:
        which = "AND server_id = :club" if club_id else ""
        which += "" if user_ids is None else f" AND user_id IN ({listed(filter(None, user_ids))})"
        for (player,) in await self._database.find(
            f"""SELECT id FROM players WHERE (
                    EXISTS (SELECT 1 FROM seats JOIN tables ON table_id = tables.id
                            WHERE player_id = players.id AND {self._scored})
                    OR EXISTS (SELECT 1 FROM bests WHERE player_id = players.id)
                ) {which}""",
            club=club_id,
        ):
            entries: dict[tuple[int, int], Json | None] = {}
            while unread := await self._database.write_in_turn(
                partial(self._replace, player, entries)
            ):
                for table_id, seat in unread:
                    table = await self._tables.load(table_id)
                    entries[table_id, seat] = bests.entry(table, seat) if table else None

    async def _replace(
        self, player: int, entries: dict[tuple[int, int], Json | None], db: Db
    ) -> list[tuple[int, int]]:
        """Unless the player had seats that `entries` lacks, which are then returned."""
        await db.lock(
            await db.value("SELECT server_id FROM players WHERE id = :id", id=player) or 1
        )
        found = await db.run(
            f"""SELECT table_id, seat FROM seats JOIN tables ON tables.id = table_id
                WHERE player_id = :player AND {PLAYED} AND {self._scored}
                ORDER BY touched, table_id""",
            player=player,
        )
        seats = [(table_id, seat) for table_id, seat in found]
        if not (unread := [seat for seat in seats if seat not in entries]):
            await db.run("DELETE FROM bests WHERE player_id = :player", player=player)
            await bests.keep(db, map(entries.get, seats))
        return unread
