"""Keeping and ranking people's best scores at pastimes, always within one club."""

from collections.abc import Collection, Iterable
from dataclasses import asdict

from dominoes_bot.club.bests import Variant, score
from dominoes_bot.model.kind import Json, Score
from dominoes_bot.model.table import Best, Stage, Table
from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.ledger import LISTED
from dominoes_bot.store.ranks import Key, Ranks
from dominoes_bot.store.rows import read_person

ON_A_RESULT = 3  # leading places
ON_A_SET_DEAL = 5

_KEYS = Key("cost"), Key("helped"), Key("seconds")
# A person has one try at a set deal, wherever they make it. A club lists that try if it was made
# there, or if the person has ever asked for such a deal there. A void holds only in its own club.
_TRIES = """(
    SELECT here.id AS player_id, here.server_id AS club, game, variant, table_id, unit, cost,
           helped, seconds
    FROM players here JOIN players anywhere ON anywhere.user_id = here.user_id
    JOIN bests ON player_id = anywhere.id
    WHERE here.sanction IS NULL AND (here.daily OR anywhere.id = here.id)
    AND NOT (anywhere.id = here.id AND (SELECT voided FROM tables WHERE id = table_id))
) AS tries"""


def entry(table: Table, seat: int) -> Json | None:
    """Give a seat's score at a table that is over, ready to `keep`, if it counts."""
    made = score(table, seat)
    is_void = table.voided and not table.has_set_deal  # other clubs still list such a try
    if made is None or table.practice or is_void:
        return None
    which = {"table": table.id, "seat": seat, "game": table.kind.key}
    return which | {"variant": Variant.of(table).key} | asdict(made)


async def keep(db: Db, entries: Iterable[Json | None]) -> None:
    """Keep each score that beats that person's own best."""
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
    """Give what a result is shown beside: the leaders, and the people at the table."""
    if table.stage is not Stage.FINISHED or not table.kind.bests:
        return ()
    seated = [seat.user_id for seat in table.seats if seat.user_id]
    top = ON_A_SET_DEAL if table.has_set_deal else ON_A_RESULT
    return await ranking(db, table.venue.club_id, Variant.of(table), top, seated)


async def ranking(
    db: Db, club_id: int, variant: Variant, top: int, also: Collection[int]
) -> tuple[Best, ...]:
    """Give the first `top`, and wherever the users in `also` come."""
    ranks = Ranks(
        db,
        source=_TRIES if variant.day else "bests",
        scope="club = :club AND game = :game AND variant = :variant",
        values={"club": club_id, "game": variant.kind.key, "variant": variant.key},
        keys=_KEYS,
        then_by="table_id, player_id",
    )
    found = await ranks.page(0, top)
    for user_id in also:
        if own := await ranks.of(user_id):
            found.append(own)
    distinct = dict.fromkeys(_read_best(place, row) for place, row in found)
    return tuple(sorted(distinct, key=lambda best: (best.place, best.table_id)))


def _read_best(place: int, row: Row) -> Best:
    made = Score(row["unit"], row["cost"], row["helped"], row["seconds"])
    return Best(place, read_person(row), row["table_id"], made)
