"""Working out standings, ratings and bests all over again, while games go on ending."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import bests, season_ratings
from dominoes_bot.store.db import Database, Db, batches, listed
from dominoes_bot.store.history import PLAYED
from dominoes_bot.store.ledger import Ledger
from dominoes_bot.store.repository import Repository, game_among, writes
from dominoes_bot.store.rows import by_table
from dominoes_bot.store.tables import Tables

AT_ONCE = 50  # matches read, or players written

SeatKey = tuple[int, int]  # a table, and a seat at it


class Recounts(Repository):
    def __init__(self, database: Database, tables: Tables, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._tables = tables
        self._has_bests = game_among(key for key, kind in kinds.items() if kind.bests)
        self._one_club_at_a_time = asyncio.Lock()

    async def everything(self) -> int:
        """Put every club right. Returns how many matches there were."""
        await self._bests()
        matches = 0
        for club_id in await self._ids("SELECT id FROM servers"):
            matches += await _ClubRecount(self._database, club_id).run()
            await self._database.write(partial(season_ratings.keep, club_id=club_id))
        return matches

    async def after_a_void(self, club_id: int, bests_of: Sequence[int] | None) -> None:
        """Put right a club's standings, and the bests of these users or else of all its people."""
        async with self._one_club_at_a_time:
            await _ClubRecount(self._database, club_id).run()
            await self._bests(club_id, bests_of)
            await self._recount_done(club_id)

    @writes
    async def _recount_done(self, db: Db, club_id: int) -> None:
        await db.run(
            "UPDATE servers SET recounts_due = recounts_due - 1 WHERE id = :id", id=club_id
        )
        await season_ratings.keep(db, club_id)

    async def finish(self, shards: Shards) -> None:
        """Do those that a kill or a restore has left undone."""
        query = "SELECT id, recounts_due FROM servers WHERE recounts_due > 0"
        for club_id, due in await self._database.find(query):
            if shards.serves(club_id):
                for _ in range(due):
                    await self.after_a_void(club_id, None)

    async def do_chores(self) -> None:
        """Do what a migration has asked for, because it takes more than SQL."""
        chores = {name for (name,) in await self._database.look_up("SELECT name FROM chores")}
        if "restore bests" in chores:
            await self._bests()
        if "season ratings" in chores:
            for club_id in await self._ids("SELECT DISTINCT server_id FROM seasons"):
                await self._database.write(partial(season_ratings.keep, club_id=club_id))
        if chores:
            await self._database.write(lambda db: db.run("DELETE FROM chores"))

    async def _bests(
        self, club_id: int | None = None, user_ids: Sequence[int] | None = None
    ) -> None:
        query = f"""SELECT id, server_id FROM players WHERE (
                        EXISTS (SELECT 1 FROM seats JOIN tables ON table_id = tables.id
                                WHERE player_id = players.id AND {self._has_bests})
                        OR EXISTS (SELECT 1 FROM bests WHERE player_id = players.id))"""
        if club_id:
            query += " AND server_id = :club"
        if user_ids is not None:
            query += f" AND user_id IN ({listed(user_ids)})"
        for player, own_club in await self._database.find(query, club=club_id):
            await self._bests_of(player, own_club)

    async def _bests_of(self, player: int, club_id: int) -> None:
        """Games are scored outside the transaction, so look again until none is new."""
        scored: dict[SeatKey, Json | None] = {}
        replace = partial(self._replace_bests, player, club_id, scored)
        while unscored := await self._database.write_in_turn(replace):
            for table_id, seat in unscored:
                table = await self._tables.load(table_id)
                scored[table_id, seat] = bests.entry(table, seat) if table else None

    async def _replace_bests(
        self, player: int, club_id: int, scored: dict[SeatKey, Json | None], db: Db
    ) -> list[SeatKey]:
        """Replace the player's bests, or else return the seats that have yet to be scored."""
        await db.lock(club_id)
        found = await db.run(
            f"""SELECT table_id, seat FROM seats JOIN tables ON tables.id = table_id
                WHERE player_id = :player AND {PLAYED} AND {self._has_bests}
                ORDER BY touched, table_id""",
            player=player,
        )
        seats = [(table_id, seat) for table_id, seat in found]
        unscored = [seat for seat in seats if seat not in scored]
        if not unscored:
            await db.run("DELETE FROM bests WHERE player_id = :player", player=player)
            await bests.keep(db, [scored[seat] for seat in seats])
        return unscored


class _ClubRecount:
    """Puts one club's standings and ratings right, a few players at a time."""

    def __init__(self, database: Database, club_id: int) -> None:
        self._database = database
        self._club_id = club_id
        self._ledger = Ledger(club_id)
        self._matches: set[int] = set()  # counted so far
        self._results_of: Counter[int] = Counter()  # counted so far, by player
        self._unsaved: set[int] = set()  # players

    async def run(self) -> int:
        """Return how many matches there were."""
        query = "SELECT id FROM players WHERE server_id = :club"
        self._unsaved = {each for (each,) in await self._database.find(query, club=self._club_id)}
        await self._count_new_matches()
        while players := sorted(self._unsaved)[:AT_ONCE]:
            if await self._database.write_in_turn(partial(self._save, players)):
                self._unsaved.difference_update(players)
            else:
                await self._count_new_matches()
        for some in batches(list(self._ledger.corrections), AT_ONCE):
            await self._database.write_in_turn(partial(self._ledger.correct, results=some))
        return len(self._matches)

    async def _count_new_matches(self) -> None:
        in_order = await self._database.find(
            """SELECT table_id FROM players JOIN results ON player_id = players.id
               WHERE server_id = :club GROUP BY table_id ORDER BY min(results.id)""",
            club=self._club_id,
        )
        new = [table_id for (table_id,) in in_order if table_id not in self._matches]
        for tables in batches(new, AT_ONCE):
            query = f"SELECT * FROM results WHERE table_id IN ({listed(tables)}) ORDER BY seat"
            matches = by_table(await self._database.find(query))
            self._matches.update(tables)
            for table_id in tables:
                players = [row["player_id"] for row in matches[table_id]]
                self._ledger.add(matches[table_id])
                self._results_of.update(players)
                self._unsaved.update(players)

    async def _save(self, players: Sequence[int], db: Db) -> bool:
        """Save these players' figures, unless one of them has finished a match meanwhile."""
        await db.lock(self._club_id)
        counts = await db.run(
            f"""SELECT id, (SELECT count(*) FROM results WHERE player_id = players.id) FROM players
                WHERE id IN ({listed(players)}) AND server_id = :club""",
            club=self._club_id,
        )
        if any(count > self._results_of[player] for player, count in counts):
            return False
        await self._ledger.save(db, [player for player, _ in counts])
        return True
