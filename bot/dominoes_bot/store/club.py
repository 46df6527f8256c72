"""Reading leaderboards and statistics, always within one server."""

from math import ceil
from sqlite3 import Row

from dominoes_bot.model.club import PAGE, Leaderboard, Partner, Ranking, Standing, Stats
from dominoes_bot.model.ratings import START, Rating
from dominoes_bot.model.table import Person
from dominoes_bot.store.database import Db

_ORDER = {
    "wins": "wins DESC, losses, points DESC",
    "rating": "round(mu) DESC",
    "points": "points DESC",
    "streak": "best_streak DESC, streak DESC",
}
_CURVE_MATCHES = 500


def leaderboard(db: Db, server_id: int, user_id: int, ranking: Ranking, page: int) -> Leaderboard:
    rows = db.execute(
        f"""SELECT rank() OVER (ORDER BY {_ORDER[ranking.by]}) AS place, user_id, name,
                   standings.*, mu, sigma, matches
            FROM players CROSS JOIN standings ON standings.player_id = players.id
            LEFT JOIN ratings ON ratings.player_id = players.id AND ratings.game = standings.game
                                 AND against = 'people'
            WHERE server_id=? AND user_id IS NOT NULL AND against=? AND standings.game=?
                  AND month=? AND (? != 'rating' OR mu IS NOT NULL)
            ORDER BY place, players.id""",
        (server_id, ranking.against, ranking.game, ranking.month, ranking.by),
    ).fetchall()
    pages = max(1, ceil(len(rows) / PAGE))
    page = min(max(page, 0), pages - 1)
    own = next((_standing(row) for row in rows if row["user_id"] == user_id), None)
    shown = tuple(map(_standing, rows[page * PAGE : (page + 1) * PAGE]))
    return Leaderboard(ranking, shown, own, page, pages)


def stats(db: Db, server_id: int, person: Person, asker_id: int) -> Stats:
    player, asker = (_player(db, server_id, user_id) for user_id in (person.user_id, asker_id))
    records = db.execute(
        """SELECT 0 AS place, user_id, name, standings.*, NULL AS mu
           FROM standings JOIN players ON players.id = player_id
           WHERE player_id=? AND game='' AND month=''""",
        (player,),
    )
    rated = db.execute(
        "SELECT game, mu, sigma, matches FROM ratings WHERE player_id=? ORDER BY matches DESC",
        (player,),
    )
    ratings = {game: Rating(*rating) for game, *rating in rated}
    curve = db.execute(
        "SELECT rating FROM results WHERE player_id=? AND game=? AND rated ORDER BY id",
        (player, next(iter(ratings), None)),
    )
    won, lost = db.execute(
        """SELECT total(own.won), total(other.won) FROM results own
           JOIN results other ON other.table_id = own.table_id AND other.side != own.side
           WHERE own.player_id=? AND other.player_id=?""",
        (player, asker),
    ).fetchone()
    return Stats(
        person=person,
        records={row["against"]: _standing(row) for row in records},
        ratings=ratings,
        curve=(START, *(row[0] for row in curve))[-_CURVE_MATCHES:],
        head_to_head=(int(won), int(lost)),
        best_partner=_best_partner(db, player),
    )


def _best_partner(db: Db, player: int | None) -> Partner | None:
    row = db.execute(
        """SELECT user_id, name, sum(own.won) AS wins, sum(NOT own.won) AS losses FROM results own
           JOIN results other ON other.table_id = own.table_id AND other.side = own.side
                                 AND other.seat != own.seat
           JOIN players ON players.id = other.player_id
           WHERE own.player_id=? AND user_id IS NOT NULL
           GROUP BY other.player_id HAVING wins ORDER BY wins DESC, losses LIMIT 1""",
        (player,),
    ).fetchone()
    return Partner(Person(row["user_id"], row["name"]), row["wins"], row["losses"]) if row else None


def _player(db: Db, server_id: int, user_id: int | None) -> int | None:
    query = "SELECT id FROM players WHERE server_id=? AND user_id=?"
    row = db.execute(query, (server_id, user_id)).fetchone()
    return int(row[0]) if row else None


def _standing(row: Row) -> Standing:
    return Standing(
        place=row["place"],
        person=Person(row["user_id"], row["name"]),
        wins=row["wins"],
        losses=row["losses"],
        points=row["points"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        best_hand=row["best_hand"],
        rating=None if row["mu"] is None else Rating(row["mu"], row["sigma"], row["matches"]),
    )
