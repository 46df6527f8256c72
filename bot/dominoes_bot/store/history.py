"""Games that are over: listing them, and stepping through them."""

import asyncio
import json
from bisect import bisect_left
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from cachetools import LRUCache

from dominoes_bot.club import series
from dominoes_bot.club.outcome import Verdict, verdict
from dominoes_bot.model.kind import AnyGame, AnyKind
from dominoes_bot.model.table import Series, Table
from dominoes_bot.store.db import Database, Db, listed
from dominoes_bot.store.errors import if_possible
from dominoes_bot.store.repository import Repository, game_among, writes
from dominoes_bot.store.rows import by_table
from dominoes_bot.store.tables import VERDICT, Tables, save_verdicts
from dominoes_engine.game import Events

REPLAYS_KEPT = 16
IDS_AT_ONCE = 500
PLAYED = "stage IN ('finished', 'closed') AND turn > 0"
_SERIES = """
    WITH RECURSIVE series AS (
        SELECT id, rematch_of FROM tables WHERE id = :id
        UNION SELECT tables.id, tables.rematch_of FROM tables
              JOIN series ON tables.id = series.rematch_of)
    SELECT table_id, winners, seat, level, user_id FROM series JOIN tables USING (id)
    JOIN seats ON table_id = tables.id LEFT JOIN players ON players.id = player_id
    WHERE stage = 'finished' AND NOT voided AND NOT practice ORDER BY table_id DESC, seat
"""


@dataclass(frozen=True, slots=True, repr=False)
class Replay:
    positions: list[AnyGame]  # after each deal and each move
    deals: list[int]  # which of those positions are the deals
    events: list[int]  # the number of the event that led to each position

    def of_hand(self, number: int) -> list[AnyGame]:
        """Give the positions of one hand. Hands count from 1."""
        starts = [*self.deals, len(self.positions)]
        return self.positions[starts[number - 1] : starts[number]]

    def before(self, event: int) -> int:
        """Find the position in which an event happened."""
        return max(0, bisect_left(self.events, event) - 1)


class History(Repository):
    def __init__(self, database: Database, tables: Tables, kinds: Mapping[str, AnyKind]) -> None:
        super().__init__(database)
        self._tables = tables
        self._archived = game_among(key for key, kind in kinds.items() if kind.archive)
        self._replays: LRUCache[int, Replay] = LRUCache(REPLAYS_KEPT)

    async def page(
        self, club_ids: Sequence[int], user_id: int, skip: int, size: int
    ) -> list[tuple[Table, Verdict]]:
        """List some of the person's past matches, newest first and without their games."""
        query = f"SELECT id FROM players WHERE server_id IN ({listed(club_ids)}) AND user_id = :id"
        players = await self._database.look_up(query, id=user_id)
        found = await self._database.find(
            f"""SELECT table_id, seat, verdict FROM seats JOIN tables ON tables.id = table_id
                WHERE player_id IN ({listed(player for (player,) in players)})
                AND {self._archived} AND {PLAYED}
                ORDER BY table_id DESC LIMIT :size OFFSET :skip""",
            size=size,
            skip=skip,
        )
        verdicts = {}
        for table_id, seat, stored in found:
            if stored:
                verdicts[table_id] = VERDICT.validate_json(stored)
            elif table := await self._catch_up(table_id):
                verdicts[table_id] = verdict(table, seat)
        return [(each, verdicts[each.id]) for each in await self._tables.outlines(list(verdicts))]

    async def replay(self, outline: Table) -> tuple[Table, Replay]:
        """Give a table with its game, and every position of it.

        The latest few are kept, since one step through a match is followed by many.
        """
        replay = self._replays.get(outline.id)
        if replay is None:
            replay = await asyncio.to_thread(_replay, outline, await self._tables.log(outline))
            self._replays[outline.id] = replay
        return replace(outline, state=replay.positions[-1]), replay

    async def finished(self) -> AsyncIterator[int]:
        """Give the id of each match that has a record. No read stays open meanwhile."""
        last = 0
        while found := await self._database.find(
            f"""SELECT id FROM tables WHERE id > :last AND stage = 'finished' AND {self._archived}
                AND real_table IS NULL
                ORDER BY id LIMIT {IDS_AT_ONCE}""",
            last=last,
        ):
            for (last,) in found:
                yield last

    async def latest_rematch(self, table_id: int) -> int:
        """Find the last finished table in the series of rematches that goes on from this one."""
        [(latest,)] = await self._database.look_up(
            """WITH RECURSIVE run AS (
                   SELECT id, stage FROM tables WHERE id = :id
                   UNION SELECT tables.id, tables.stage FROM tables JOIN run ON rematch_of = run.id)
               SELECT coalesce(max(id), :id) FROM run WHERE stage = 'finished'""",
            id=table_id,
        )
        return int(latest)

    async def series_before(self, table: Table) -> Series:
        """Sum up the matches that a table follows on from, leaving out any that do not count."""
        if table.rematch_of is None or table.solitaire:
            return Series()
        played = []
        found = await self._database.find(_SERIES, id=table.rematch_of)
        for table_id, seats in by_table(found).items():
            winners = await self._winners(table_id, seats[0]["winners"])
            if winners is not None:
                players = (
                    series.player(row["seat"], row["user_id"], row["level"]) for row in seats
                )
                played.append(series.Played(tuple(players), tuple(winners)))
        return series.summed_up(table.setup, played)

    async def _winners(self, table_id: int, stored: str | None) -> Sequence[int] | None:
        if stored:
            return cast(list[int] | None, json.loads(stored))
        table = await self._catch_up(table_id)
        return series.winners(table) if table else None

    async def _catch_up(self, table_id: int) -> Table | None:
        """Play a match again, and store how it went. Older releases did not keep all of that."""
        if table := await self._tables.load(table_id):
            with if_possible():
                await self._database.write(partial(save_verdicts, table=table))
        return table

    async def has_shared(self, table_id: int, club_id: int) -> bool:
        """Tell whether a result has been shared in a club other than its own."""
        query = "SELECT 1 FROM shares WHERE server_id = :club AND table_id = :table"
        return bool(await self._database.look_up(query, club=club_id, table=table_id))

    @writes
    async def note_shared(self, db: Db, table_id: int, club_id: int) -> None:
        await db.run("INSERT INTO shares VALUES (:club, :table)", club=club_id, table=table_id)

    async def has_rematch(self, table_id: int) -> bool:
        query = "SELECT 1 FROM tables WHERE rematch_of = :id"
        return bool(await self._database.look_up(query, id=table_id))


def _replay(table: Table, log: Events) -> Replay:
    assert table.kind.archive
    game = table.setup.start(len(table.seats))
    replay = Replay([], [], [])
    for number, event in enumerate(log):
        if game.needs_deal:
            replay.deals.append(len(replay.positions))
        if isinstance(event, table.kind.archive.settlement):
            replay.positions.pop()  # the score is shown together with the move that led to it
        else:
            replay.events.append(number)
        game = game.apply(event)
        replay.positions.append(game)
    return replay
