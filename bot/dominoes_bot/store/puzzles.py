"""A person's clear mistakes, which come back until they find the better move."""

from collections.abc import Iterable
from typing import NamedTuple

from dominoes_bot.model.kind import Move, SeatView
from dominoes_bot.store.db import Db
from dominoes_bot.store.repository import Repository, writes
from dominoes_engine.computer.tips import Slip

AGAIN_AFTER = 20 * 3600  # so that one which was missed is back by the next evening
_OWN = "player_id = (SELECT id FROM players WHERE server_id = :club AND user_id = :user)"


class Puzzle(NamedTuple):
    table_id: int
    event: int
    better: str
    gain: float


class Puzzles(Repository):
    @writes
    async def keep(
        self, db: Db, table_id: int, seat: int, slips: Iterable[Slip[SeatView, Move]], due: float
    ) -> None:
        await db.run_each(
            """INSERT INTO puzzles (table_id, event, player_id, better, gain, due)
               SELECT table_id, :event, player_id, :better, :gain, :due FROM seats
               WHERE table_id = :table AND seat = :seat ON CONFLICT DO NOTHING""",
            (
                {"table": table_id, "seat": seat, "event": slip.event, "due": due}
                | {"better": str(slip.tip.move), "gain": slip.tip.gain}
                for slip in slips
                if slip.clear
            ),
        )

    @writes
    async def note_reviewed(self, db: Db, table_id: int, seat: int) -> None:
        query = "UPDATE seats SET reviewed = TRUE WHERE table_id = :table AND seat = :seat"
        await db.run(query, table=table_id, seat=seat)

    async def unreviewed(
        self, club_id: int, user_id: int, games: Iterable[str], size: int
    ) -> list[int]:
        """The person's latest finished tables of those games."""
        found = await self._database.find(
            f"""SELECT table_id FROM seats JOIN tables ON tables.id = table_id
                WHERE {_OWN} AND moved AND NOT reviewed AND stage = 'finished'
                AND game IN ({", ".join(f"'{game}'" for game in games)})
                ORDER BY table_id DESC LIMIT :size""",
            club=club_id,
            user=user_id,
            size=size,
        )
        return [table_id for (table_id,) in found]

    async def next(self, club_id: int, user_id: int, by: float) -> Puzzle | None:
        which = "due <= :by ORDER BY table_id DESC, due"  # the game that they remember best
        return await self._first(which, club=club_id, user=user_id, by=by)

    async def find(self, club_id: int, user_id: int, table_id: int, event: int) -> Puzzle | None:
        which = "table_id = :table AND event = :event"
        return await self._first(which, club=club_id, user=user_id, table=table_id, event=event)

    @writes
    async def tried(self, db: Db, puzzle: Puzzle, solved: bool, now: float) -> None:
        """Only an answer found at the first try retires it."""
        await db.run(
            """UPDATE puzzles SET missed = :missed,
                   due = CASE WHEN :missed OR missed AND due > :now THEN :again END
               WHERE table_id = :table AND event = :event AND due IS NOT NULL""",
            missed=not solved,
            now=now,
            again=now + AGAIN_AFTER,
            table=puzzle.table_id,
            event=puzzle.event,
        )

    async def _first(self, which: str, **values: object) -> Puzzle | None:
        query = f"SELECT table_id, event, better, gain FROM puzzles WHERE {_OWN} AND {which}"
        found = await self._database.find(f"{query} LIMIT 1", **values)
        return Puzzle(*found[0]) if found else None
