"""Leaderboards and statistics, always within one club."""

from math import ceil

from dominoes_bot.club.ratings import START, Rating
from dominoes_bot.club.standings import PAGE, Leaderboard, Partner, Ranking, Standing, Stats
from dominoes_bot.model.table import Person
from dominoes_bot.store import results
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_bot.store.rows import read_person
from dominoes_bot.store.sqlite import Db, Row

_ORDER = {
    "wins": "wins DESC, losses, points DESC",
    "rating": "round(mu) DESC",
    "points": "points DESC",
    "streak": "best_streak DESC, streak DESC",
}
_CURVE_MATCHES = 500


class Standings(Repository):
    @reads
    async def leaderboard(
        self, db: Db, club_id: int, user_id: int, ranking: Ranking, page: int
    ) -> Leaderboard:
        rows = await db.run(
            f"""SELECT rank() OVER (ORDER BY {_ORDER[ranking.by]}) AS place, user_id, name,
                       username, standings.*, mu, sigma, matches
                FROM players CROSS JOIN standings
                LEFT JOIN ratings ON ratings.player_id = players.id
                    AND ratings.game = standings.game AND against = 'people'
                WHERE standings.player_id = players.id AND server_id = :club AND user_id IS NOT NULL
                    AND against = :against AND standings.game = :game AND month = :month
                    AND (:by != 'rating' OR mu IS NOT NULL)
                ORDER BY place, players.id""",
            club=club_id,
            **vars(ranking),
        )
        pages = max(1, ceil(len(rows) / PAGE))
        page = min(max(page, 0), pages - 1)
        own = next((_standing(row) for row in rows if row["user_id"] == user_id), None)
        shown = tuple(map(_standing, rows[page * PAGE : (page + 1) * PAGE]))
        return Leaderboard(ranking, shown, own, page, pages)

    @reads
    async def stats(self, db: Db, club_id: int, person: Person, asker_id: int) -> Stats:
        find = "SELECT id FROM players WHERE server_id = :club AND user_id = :user"
        player = await db.value(find, club=club_id, user=person.user_id)
        records = await db.run(
            """SELECT 0 AS place, user_id, name, username, standings.*, NULL AS mu
               FROM standings JOIN players ON players.id = player_id
               WHERE player_id = :player AND game = '' AND month = ''""",
            player=player,
        )
        rated = await db.run(
            """SELECT game, mu, sigma, matches FROM ratings WHERE player_id = :player
               ORDER BY matches DESC""",
            player=player,
        )
        ratings = {game: Rating(*rating) for game, *rating in rated}
        curve = await db.run(
            """SELECT rating FROM results WHERE player_id = :player AND game = :game AND rated
               ORDER BY id""",
            player=player,
            game=next(iter(ratings), None),
        )
        [(won, lost)] = await db.run(
            """SELECT count(*) FILTER (WHERE own.won), count(*) FILTER (WHERE other.won)
               FROM results own
               JOIN results other ON other.table_id = own.table_id AND other.side != own.side
               WHERE own.player_id = :player AND other.player_id = :asker""",
            player=player,
            asker=await db.value(find, club=club_id, user=asker_id),
        )
        best = await db.row(
            """SELECT user_id, name, username, count(*) FILTER (WHERE own.won) AS wins,
                      count(*) FILTER (WHERE NOT own.won) AS losses
               FROM results own
               JOIN results other ON other.table_id = own.table_id AND other.side = own.side
                   AND other.seat != own.seat
               JOIN players ON players.id = other.player_id
               WHERE own.player_id = :player AND user_id IS NOT NULL
               GROUP BY players.id ORDER BY wins DESC, losses LIMIT 1""",
            player=player,
        )
        assisted = "SELECT count(*) FROM results WHERE player_id = :player AND assisted"
        played_out = await db.run(
            """SELECT game, count(*) FROM seats JOIN tables ON tables.id = table_id
               WHERE player_id = :player AND stage = 'finished' AND absence IS NULL
               GROUP BY game""",
            player=player,
        )
        return Stats(
            person=person,
            records={row["against"]: _standing(row) for row in records},
            ratings=ratings,
            curve=(START, *(row[0] for row in curve))[-_CURVE_MATCHES:],
            head_to_head=(won, lost),
            best_partner=Partner(read_person(best), *best[3:]) if best and best["wins"] else None,
            assisted_wins=await db.value(assisted, player=player),
            finished={row["game"]: row[1] for row in played_out},
        )

    @writes
    async def recount(self, db: Db) -> int:
        """Rebuild every standing and rating from the stored matches; returns how many."""
        await db.run("DELETE FROM standings")
        await db.run("DELETE FROM ratings")
        matches = await db.run("SELECT table_id FROM results GROUP BY 1 ORDER BY min(id)")
        for (table_id,) in matches:
            await results.count(db, table_id)
        return len(matches)


def _standing(row: Row) -> Standing:
    return Standing(
        place=row["place"],
        person=read_person(row),
        wins=row["wins"],
        losses=row["losses"],
        points=row["points"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        best_hand=row["best_hand"],
        rating=results.rating_in(row),
    )
