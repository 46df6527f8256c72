"""A person's clear mistakes, which come back until they find the better move."""

from collections.abc import Iterable
from typing import NamedTuple

from dominoes_bot.model.kind import Move, SeatView
from dominoes_bot.store.db import Db, listed
from dominoes_bot.store.repository import Repository, game_among, writes
from dominoes_bot.tables.rights import Caller
from dominoes_engine.computer.tips import Slip

AGAIN_AFTER = 20 * 3600  # seconds, so that a missed puzzle is back by the next evening


class Puzzle(NamedTuple):
    table_id: int
    event: int  # the place in the table's log of the move that was a mistake
    better: str  # the better move, written out
    gain: float  # in the chance of winning; in points, if it was found by version 1.1


class PuzzleStore(Repository):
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

    async def unreviewed(self, caller: Caller, games: Iterable[str], size: int) -> list[int]:
        """List the person's latest finished tables of those games that have had no review."""
        return await self._ids(
            f"""SELECT table_id FROM seats JOIN tables ON tables.id = table_id
                WHERE {_own(caller)} AND moved AND NOT reviewed AND stage = 'finished'
                AND {game_among(games)} ORDER BY table_id DESC LIMIT :size""",
            user=caller.user_id,
            size=size,
        )

    async def next(self, caller: Caller, by: float) -> Puzzle | None:
        """Give a puzzle that is due `by` then, from the latest game, which is best remembered."""
        return await self._first(caller, "due <= :by ORDER BY table_id DESC, due", by=by)

    async def find(self, caller: Caller, table_id: int, event: int) -> Puzzle | None:
        which = "table_id = :table AND event = :event"
        return await self._first(caller, which, table=table_id, event=event)

    @writes
    async def tried(self, db: Db, table_id: int, event: int, solved: bool, now: float) -> None:
        """Record a try. A missed puzzle comes back, even if a second try then solves it.

        One that is solved at the first try is retired, by having no due date.
        """
        await db.run(
            """UPDATE puzzles SET missed = :missed,
                   due = CASE WHEN :missed OR (missed AND due > :now) THEN :again END
               WHERE table_id = :table AND event = :event AND due IS NOT NULL""",
            missed=not solved,
            now=now,
            again=now + AGAIN_AFTER,
            table=table_id,
            event=event,
        )

    async def _first(self, caller: Caller, which: str, **values: object) -> Puzzle | None:
        found = await self._database.find(
            f"""SELECT table_id, event, better, gain FROM puzzles
                WHERE {_own(caller)} AND {which} LIMIT 1""",
            user=caller.user_id,
            **values,
        )
        return Puzzle(*found[0]) if found else None


def _own(caller: Caller) -> str:
    clubs = listed(caller.venue.clubs_seen)
    return f"player_id IN (SELECT id FROM players WHERE server_id IN ({clubs}) AND user_id = :user)"


async def forget_undone(db: Db, table_id: int, kept: int) -> None:
    """Drop the puzzles of the moves that an undo has taken out of a table's log."""
    await db.run(
        "DELETE FROM puzzles WHERE table_id = :id AND event >= :kept", id=table_id, kept=kept
    )
