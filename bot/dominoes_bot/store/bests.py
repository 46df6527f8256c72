"""Keeping and ranking bests, always within one club."""

from collections.abc import Collection, Iterable
from dataclasses import asdict

from dominoes_bot.club.bests import Variant, score
from dominoes_bot.model.kind import AnyKind, Json, Score
from dominoes_bot.model.table import Best, Stage, Table
from dominoes_bot.store.db import Db
from dominoes_bot.store.ledger import LISTED
from dominoes_bot.store.ranks import Ranks
from dominoes_bot.store.repository import Repository, reads
from dominoes_bot.store.rows import read_person

ON_A_RESULT = 3  # leading places
ON_A_DAILY = 5
# A club's own people, each with their try at a daily deal wherever they made it.
_TRIES = """(
    SELECT here.id AS player_id, here.server_id AS club, game, variant, table_id, unit, cost,
           helped, seconds
    FROM players here JOIN players anywhere ON anywhere.user_id = here.user_id
    JOIN bests ON player_id = anywhere.id
    WHERE here.sanction IS NULL AND (here.daily OR anywhere.id = here.id)
) AS tries"""


class Bests(Repository):
    @reads
    async def ranking(
        self, db: Db, club_id: int, variant: Variant, top: int, user_id: int
    ) -> tuple[Best, ...]:
        return await _ranking(db, club_id, variant, top, [user_id])

    @reads
    async def variants(self, db: Db, club_id: int, kind: AnyKind) -> dict[int, Variant]:
        """Those with the newest bests first, each under the number of a table that played it."""
        query = """SELECT max(table_id), variant FROM bests WHERE club = :club AND game = :game
                   GROUP BY variant ORDER BY 1 DESC LIMIT 25"""
        rows = await db.run(query, club=club_id, game=kind.key)
        return {table_id: Variant.read(kind, key) for table_id, key in rows}

    async def latest_game(self, club_id: int) -> str | None:
        query = "SELECT game FROM bests WHERE club = :club ORDER BY table_id DESC LIMIT 1"
        return next((game for (game,) in await self._database.find(query, club=club_id)), None)


def entry(table: Table, seat: int) -> Json | None:
    """A seat's score at a table that is over, ready to `keep`."""
    if (made := score(table, seat)) is None or table.practice or table.voided:
        return None
    where = {"table": table.id, "seat": seat}
    return where | {"game": table.kind.key, "variant": Variant.of(table).key} | asdict(made)


async def keep(db: Db, entries: Iterable[Json | None]) -> None:
    """Each only if it beats that person's own."""
    await db.run_each(
        f"""INSERT INTO bests
           SELECT player_id, :game, :variant, table_id, :unit, :cost, :helped, :seconds,
                  CASE WHEN {LISTED} THEN server_id END
           FROM seats JOIN players ON players.id = player_id
           WHERE table_id = :table AND seat = :seat
           ON CONFLICT (player_id, game, variant) DO UPDATE
           SET table_id = :table, cost = :cost, helped = :helped, seconds = :seconds
           WHERE (:cost, :helped, :seconds) < (bests.cost, bests.helped, bests.seconds)""",
        filter(None, entries),
    )


async def around(db: Db, table: Table) -> tuple[Best, ...]:
    """What a result is shown beside: the leaders, and the people at the table."""
    if table.stage is not Stage.FINISHED or not table.kind.bests:
        return ()
    seated, top = [seat.user_id for seat in table.seats], ON_A_DAILY if table.day else ON_A_RESULT
    return await _ranking(db, table.venue.club_id, Variant.of(table), top, seated)


async def _ranking(
    db: Db, club_id: int, variant: Variant, top: int, also: Collection[int | None]
) -> tuple[Best, ...]:
    """The first `top`, and wherever the users in `also` come."""
    scope = "club = :club AND game = :game AND variant = :variant"
    values = {"club": club_id, "game": variant.kind.key, "variant": variant.key}
    source = _TRIES if variant.day else "bests"
    ranks = Ranks(db, source, scope, values, ("cost", "helped", "seconds"), "table_id, player_id")
    found = await ranks.page(0, top) + [await ranks.of(each) for each in also if each]
    bests = (
        Best(
            place,
            read_person(row),
            row["table_id"],
            Score(row["unit"], row["cost"], row["helped"], row["seconds"]),
        )
        for place, row in filter(None, found)
    )
    return tuple(sorted(dict.fromkeys(bests), key=lambda best: (best.place, best.table_id)))
