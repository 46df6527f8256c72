"""Keeping and ranking bests, always within one server."""

import json
from collections.abc import Collection

from dominoes_bot.model.bests import Best, Score, Unit
from dominoes_bot.model.scores import Variant, score
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.store.database import Db

ON_A_RESULT = 3  # leading places

_LISTED = """
    FROM players CROSS JOIN bests ON bests.player_id = players.id
    WHERE server_id=? AND user_id IS NOT NULL AND game=?
"""


def record(db: Db, table: Table) -> None:
    """Keep each person's score at a finished table, if it beats their own."""
    variant = Variant.of(table)
    for seat in table.people:
        made = score(table, seat)
        if made is None or (variant.daily and _tried_before(db, table, seat)):
            continue
        db.execute(
            """INSERT INTO bests SELECT player_id, ?, ?, table_id, ?, ?, ?, ?
               FROM seats WHERE table_id=? AND seat=?
               ON CONFLICT DO UPDATE SET (table_id, cost, helped, seconds)
                   = (excluded.table_id, excluded.cost, excluded.helped, excluded.seconds)
               WHERE (excluded.cost, excluded.helped, excluded.seconds)
                   < (cost, helped, seconds)""",
            (
                *(table.setup.game, variant.key),
                *(made.unit, made.cost, made.helped, made.seconds),
                *(table.id, seat),
            ),
        )


def _tried_before(db: Db, table: Table, seat: int) -> bool:
    """Whether the person had been dealt this before, even if they never finished it."""
    earlier = db.execute(
        """SELECT 1 FROM seats own JOIN seats other USING (player_id)
           JOIN tables ON tables.id = other.table_id
           WHERE own.table_id=? AND own.seat=? AND options=? AND turn AND (opened, id) < (?, ?)""",
        (table.id, seat, json.dumps(table.setup.options), table.opened, table.id),
    )
    return earlier.fetchone() is not None


def around(db: Db, table: Table) -> tuple[Best, ...]:
    """What a result is shown beside: the leaders, and the people at the table."""
    if table.stage is not Stage.FINISHED or table.setup.kind.ranked:
        return ()
    seated = [seat.user_id for seat in table.seats]
    return ranking(db, table.place.server_id, Variant.of(table), ON_A_RESULT, seated)


def ranking(
    db: Db, server_id: int, variant: Variant, top: int, also: Collection[int | None]
) -> tuple[Best, ...]:
    """The first `top`, and wherever the users in `also` come."""
    rows = db.execute(
        f"""SELECT rank() OVER (ORDER BY cost, helped, seconds) AS place, user_id, name, bests.*
            {_LISTED} AND variant=? ORDER BY place, table_id, player_id""",
        (server_id, variant.setup.game, variant.key),
    )
    return tuple(
        Best(
            row["place"],
            row["user_id"],
            row["name"],
            row["table_id"],
            Score(Unit(row["unit"]), abs(row["cost"]), bool(row["helped"]), row["seconds"]),
        )
        for number, row in enumerate(rows)
        if number < top or row["user_id"] in also
    )


def variants(db: Db, server_id: int, game: str, limit: int) -> dict[int, Variant]:
    """Those with the newest bests first, each under the number of a table that played it."""
    rows = db.execute(
        f"SELECT max(table_id), variant {_LISTED} GROUP BY variant ORDER BY 1 DESC LIMIT ?",
        (server_id, game, limit),
    )
    return {table_id: Variant.read(game, key) for table_id, key in rows}
