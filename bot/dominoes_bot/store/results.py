"""Counting a match as it ends, and counting a club's all over again."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from dominoes_bot.club.calendar import month_of
from dominoes_bot.club.ladder import REMEMBERED, Climb
from dominoes_bot.club.results import results
from dominoes_bot.model.table import RatingChange, Table
from dominoes_bot.store.db import Database, Db, batches, listed
from dominoes_bot.store.ledger import Ledger
from dominoes_bot.store.rows import by_table

AT_ONCE = 50  # matches read, or players written
_CLIMBED = "ladder AND NOT voided AND NOT assisted"


async def record(db: Db, table: Table) -> None:
    """A second attempt breaks a unique key, so no match counts twice."""
    if not (counted := results(table)):
        return
    [(settings, season)] = await db.run(
        """SELECT settings,
                  (SELECT 's' || id FROM seasons WHERE server_id = :club AND ended IS NULL)
           FROM servers WHERE id = :club""",
        club=table.venue.club_id,
    )
    when = {"month": month_of(table.touched, json.loads(settings).get("zone")), "season": season}
    await db.run_each(
        """INSERT INTO results (table_id, seat, player_id, game, month, season, against, side,
                                place, won, quit, points, best_hand, rated, assisted, ladder)
           SELECT table_id, seat, player_id, :game, :month, :season, :against, :side, :place,
                  :won, :quit, :points, :best_hand, :rated, :assisted, :ladder
           FROM seats WHERE table_id = :table AND seat = :seat""",
        (asdict(result) | when | {"table": table.id} for result in counted),
    )
    match = await db.run("SELECT * FROM results WHERE table_id = :id ORDER BY seat", id=table.id)
    players = [row["player_id"] for row in match]
    ledger = await Ledger.stored(db, players)
    ledger.add(match)
    await ledger.save(db, players)
    await ledger.correct(db, ledger.corrections)


async def climb(db: Db, player: int | None, up_to: int | None = None) -> Climb:
    """From the results themselves, so that it follows any that is voided."""
    found = await db.run(
        f"""SELECT against, won FROM results WHERE player_id = :player AND {_CLIMBED}
            {"AND id <= :last" if up_to else ""} ORDER BY id DESC LIMIT {REMEMBERED}""",
        player=player,
        last=up_to,
    )
    return Climb.of((level, won) for level, won in reversed(found))


async def ladder_change(db: Db, table: Table) -> RatingChange | None:
    query = f"SELECT player_id, id FROM results WHERE table_id = :id AND {_CLIMBED}"
    row = await db.row(query, id=table.id)
    return (await climb(db, *row)).latest if row else None


class Recount:
    """Puts one club right a few players at a time, while its matches go on ending."""

    def __init__(self, database: Database, club_id: int) -> None:
        self._database, self._club_id = database, club_id
        self._ledger = Ledger()
        self._matches: set[int] = set()
        self._results: Counter[int] = Counter()  # counted so far, by player
        self._unsaved: set[int] = set()

    async def run(self) -> int:
        """Returns how many matches there were."""
        query = "SELECT id FROM players WHERE server_id = :club"
        self._unsaved = {each for (each,) in await self._database.find(query, club=self._club_id)}
        await self._catch_up()
        while players := sorted(self._unsaved)[:AT_ONCE]:
            if await self._database.write_in_turn(partial(self._save, players)):
                self._unsaved.difference_update(players)
            else:
                await self._catch_up()
        for some in batches(list(self._ledger.corrections), AT_ONCE):
            await self._database.write_in_turn(partial(self._ledger.correct, results=some))
        return len(self._matches)

    async def _catch_up(self) -> None:
        found = await self._database.find(
            """SELECT table_id FROM players JOIN results ON player_id = players.id
               WHERE server_id = :club GROUP BY table_id ORDER BY min(results.id)""",
            club=self._club_id,
        )
        for tables in batches([each for (each,) in found if each not in self._matches], AT_ONCE):
            query = f"SELECT * FROM results WHERE table_id IN ({listed(tables)}) ORDER BY seat"
            matches = by_table(await self._database.find(query))
            self._matches.update(tables)
            for table_id in tables:
                players = [row["player_id"] for row in matches[table_id]]
                self._ledger.add(matches[table_id])
                self._results.update(players)
                self._unsaved.update(players)

    async def _save(self, players: Sequence[int], db: Db) -> bool:
        """False if one of them has finished another match meanwhile."""
        await db.lock(self._club_id)
        counts = await db.run(
            f"""SELECT id, (SELECT count(*) FROM results WHERE player_id = players.id) FROM players
                WHERE id IN ({listed(players)}) AND server_id = :club""",
            club=self._club_id,
        )
        if any(count > self._results[player] for player, count in counts):
            return False
        await self._ledger.save(db, [player for player, _ in counts])
        return True
