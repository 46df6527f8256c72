"""The ledger of results: adding a match as it ends, and reading a person's ladder from it."""

import json
from dataclasses import asdict, replace

from dominoes_bot.club.calendar import month_of, season_period
from dominoes_bot.club.ladder import REMEMBERED, Climb
from dominoes_bot.club.results import has_free_exit, results
from dominoes_bot.model.seat import RatingChange
from dominoes_bot.model.table import Table
from dominoes_bot.store.db import Db
from dominoes_bot.store.ledger import Ledger

_ON_THE_LADDER = "ladder AND NOT voided AND NOT assisted"


async def record(db: Db, table: Table) -> None:
    """A second attempt breaks a unique key, so no match counts twice."""
    counted = results(table)
    if not counted:
        return
    when = await _month_and_season(db, table)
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
    ledger = await Ledger.stored(db, table.venue.club_id, players)
    ledger.add(match)
    await ledger.save(db, players)
    await ledger.correct(db, ledger.corrections)


async def charge_for_exit(db: Db, table: Table) -> Table:
    """Use up the free exit of whoever gave up, or make the match count if they have none."""
    [(player, last_exit)] = await db.run(
        """SELECT id, free_exit_at FROM seats JOIN players ON id = player_id
           WHERE table_id = :table AND seat = :seat""",
        table=table.id,
        seat=table.gave_up,
    )
    left_at = max(table.times.touched, table.times.turn_started)
    if not has_free_exit(last_exit, left_at):
        return replace(table, early_loss=True)
    query = "UPDATE players SET free_exit_at = :at WHERE id = :id"
    await db.run(query, at=max(left_at, last_exit or 0), id=player)
    return table


async def climb(db: Db, player: int | None, up_to: int | None = None) -> Climb:
    """Work out a player's ladder from their results, so that it follows any that is voided."""
    until = "AND id <= :last" if up_to else ""
    found = await db.run(
        f"""SELECT against, won FROM results WHERE player_id = :player AND {_ON_THE_LADDER} {until}
            ORDER BY id DESC LIMIT {REMEMBERED}""",
        player=player,
        last=up_to,
    )
    return Climb.of((level, won) for level, won in reversed(found))


async def ladder_change(db: Db, table: Table) -> RatingChange | None:
    query = f"SELECT player_id, id FROM results WHERE table_id = :id AND {_ON_THE_LADDER}"
    row = await db.row(query, id=table.id)
    return (await climb(db, row["player_id"], up_to=row["id"])).latest if row else None


async def _month_and_season(db: Db, table: Table) -> dict[str, str | None]:
    [(settings, season_id)] = await db.run(
        """SELECT settings, (SELECT id FROM seasons WHERE server_id = :club AND ended IS NULL)
           FROM servers WHERE id = :club""",
        club=table.venue.club_id,
    )
    return {
        "month": month_of(table.times.touched, json.loads(settings).get("zone")),
        "season": season_period(season_id) if season_id else None,
    }
