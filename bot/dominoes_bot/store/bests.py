"""Keeping and ranking bests, always within one club."""

import json
from collections.abc import Collection
from dataclasses import asdict

from dominoes_bot.club.bests import Variant, one_try, score
from dominoes_bot.model.kind import AnyKind, Score
from dominoes_bot.model.table import Best, Person, Stage, Table
from dominoes_bot.store.repository import Repository, reads
from dominoes_bot.store.sqlite import Db

ON_A_RESULT = 3  # leading places

# CROSS JOIN makes SQLite start from the club's players.
_LISTED = """
    FROM players CROSS JOIN bests
    WHERE player_id = players.id AND server_id = :club AND user_id IS NOT NULL AND game = :game
"""


class Bests(Repository):
    @reads
    async def ranking(
        self, db: Db, club_id: int, variant: Variant, top: int, user_id: int
    ) -> tuple[Best, ...]:
        return await _ranking(db, club_id, variant, top, [user_id])

    @reads
    async def variants(self, db: Db, club_id: int, kind: AnyKind) -> dict[int, Variant]:
        """Those with the newest bests first, each under the number of a table that played it."""
        query = f"SELECT max(table_id), variant {_LISTED} GROUP BY variant ORDER BY 1 DESC LIMIT 25"
        rows = await db.run(query, club=club_id, game=kind.key)
        return {table_id: Variant.read(kind, key) for table_id, key in rows}


async def record(db: Db, table: Table) -> None:
    """Keep each person's score at a table that is over, if it beats their own."""
    for seat in table.people:
        made = score(table, seat)
        if made is None or table.practice:
            continue
        await db.run(
            """INSERT INTO bests
               SELECT player_id, :game, :variant, table_id, :unit, :cost, :helped, :seconds
               FROM seats WHERE table_id = :table AND seat = :seat
               ON CONFLICT (player_id, game, variant) DO UPDATE
               SET table_id = :table, cost = :cost, helped = :helped, seconds = :seconds
               WHERE (:cost, :helped, :seconds) < (bests.cost, bests.helped, bests.seconds)""",
            game=table.kind.key,
            variant=Variant.of(table).key,
            table=table.id,
            seat=seat,
            **asdict(made),
        )


async def around(db: Db, table: Table) -> tuple[Best, ...]:
    """What a result is shown beside: the leaders, and the people at the table."""
    if table.stage is not Stage.FINISHED or not table.kind.bests:
        return ()
    seated = [seat.user_id for seat in table.seats]
    return await _ranking(db, table.venue.club_id, Variant.of(table), ON_A_RESULT, seated)


async def tried_before(db: Db, table: Table) -> bool:
    """Whether a deal with one try has been dealt to its player before, finished or not."""
    earlier = one_try(table) and await db.row(
        """SELECT 1 FROM seats own JOIN seats other USING (player_id)
           JOIN tables ON tables.id = other.table_id
           WHERE own.table_id = :table AND options = :options AND turn > 0 AND id != :table""",
        table=table.id,
        options=json.dumps(table.kind.dump(table.setup.options)),
    )
    return bool(earlier)


async def _ranking(
    db: Db, club_id: int, variant: Variant, top: int, also: Collection[int | None]
) -> tuple[Best, ...]:
    """The first `top`, and wherever the users in `also` come."""
    rows = await db.run(
        f"""SELECT rank() OVER (ORDER BY cost, helped, seconds) AS place, user_id, name, username,
                   table_id, unit, cost, helped, seconds
            {_LISTED} AND variant = :variant ORDER BY place, table_id, player_id""",
        club=club_id,
        game=variant.kind.key,
        variant=variant.key,
    )
    return tuple(
        Best(place, Person(user_id, name, username), table_id, Score(*made))
        for number, (place, user_id, name, username, table_id, *made) in enumerate(rows)
        if number < top or user_id in also
    )
