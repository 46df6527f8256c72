"""The ratings as each ended season left them, which later matches and voids do not move."""

from dominoes_bot.club.calendar import season_period
from dominoes_bot.store.db import Db

_CLUBS_RESULTS = "players JOIN results ON player_id = players.id AND players.server_id = :club"


async def keep(db: Db, club_id: int) -> None:
    """Store those of the seasons that have none, or have had a result voided since they ended."""
    if await db.value("SELECT recounts_due FROM servers WHERE id = :club", club=club_id):
        return  # the ratings are about to change, and the last of those recounts comes back here
    query = "SELECT id, ended FROM seasons WHERE server_id = :club AND ended IS NOT NULL"
    for season_id, ended in await db.run(query, club=club_id):
        period = season_period(season_id)
        if await _is_due(db, club_id, period, ended):
            await _work_out(db, club_id, period)


async def _is_due(db: Db, club_id: int, period: str, ended: float) -> bool:
    is_kept = await db.row("SELECT 1 FROM season_ratings WHERE month = :period", period=period)
    voided_since = await db.row(
        """SELECT 1 FROM tables JOIN results ON table_id = tables.id
           WHERE server_id = :club AND voided_at >= :ended AND season = :period""",
        club=club_id,
        ended=ended,
        period=period,
    )
    return bool(voided_since) or not is_kept


async def _work_out(db: Db, club_id: int, period: str) -> None:
    """Each rating is the one on the player's last rated result up to the season's end."""
    await db.run("DELETE FROM season_ratings WHERE month = :period", period=period)
    await db.run(
        f"""INSERT INTO season_ratings
            SELECT :club, :period, game, player_id, rating, matches FROM results JOIN (
                SELECT max(results.id) AS id, count(*) AS matches FROM {_CLUBS_RESULTS}
                WHERE rated AND NOT voided AND results.id <=
                    (SELECT max(results.id) FROM {_CLUBS_RESULTS} WHERE season = :period)
                GROUP BY player_id, game
            ) AS latest USING (id)""",
        club=club_id,
        period=period,
    )
