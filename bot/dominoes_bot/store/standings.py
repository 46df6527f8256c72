"""Results, and the standings and ratings that follow from them."""

from collections.abc import Sequence
from dataclasses import asdict, astuple
from itertools import product
from sqlite3 import Row

from dominoes_bot.model.ratings import Entrant, Rating, rate
from dominoes_bot.model.results import COMPUTER, PEOPLE, Result
from dominoes_bot.store.database import Db


def record(db: Db, table_id: int, results: Sequence[Result]) -> None:
    """Count a match. A second attempt breaks a unique key, so none counts twice."""
    db.executemany(
        """INSERT INTO results (table_id, seat, player_id, game, month, against, side, place, won,
                                quit, points, best_hand, rated)
           SELECT table_id, seat, player_id, :game, :month, :against, :side, :place, :won,
                  :quit, :points, :best_hand, :rated
           FROM seats WHERE table_id=:table_id AND seat=:seat""",
        [asdict(result) | {"table_id": table_id} for result in results],
    )
    _count(db, table_id)


def recount(db: Db) -> int:
    """Rebuild every standing and rating from the stored matches; returns how many there were."""
    db.execute("DELETE FROM standings")
    db.execute("DELETE FROM ratings")
    matches = db.execute("SELECT table_id FROM results GROUP BY 1 ORDER BY min(id)").fetchall()
    for (table_id,) in matches:
        _count(db, table_id)
    return len(matches)


def _count(db: Db, table_id: int) -> None:
    results = db.execute("SELECT * FROM results WHERE table_id=? ORDER BY seat", (table_id,))
    rows = results.fetchall()
    for row in rows:
        _add_to_standings(db, row)
    if rows and rows[0]["rated"]:
        _rate(db, rows)


def _add_to_standings(db: Db, result: Row) -> None:
    opponents = [PEOPLE] if result["against"] == PEOPLE else [result["against"], COMPUTER]
    db.executemany(
        """INSERT INTO standings
           VALUES (:player_id, :against, :game, :month, :won, NOT :won, :points, :won, :won,
                   :best_hand)
           ON CONFLICT DO UPDATE SET
               wins = wins + :won,
               losses = losses + NOT :won,
               points = points + :points,
               streak = (streak + 1) * :won,
               best_streak = max(best_streak, (streak + 1) * :won),
               best_hand = max(best_hand, :best_hand)""",
        [
            dict(result) | {"against": against, "game": game, "month": month}
            for against, game, month in product(
                opponents, [result["game"], ""], [result["month"], ""]
            )
        ],
    )


def _rate(db: Db, results: Sequence[Row]) -> None:
    entrants = [
        Entrant(_rating(db, row["player_id"], row["game"]), row["side"], row["place"], row["quit"])
        for row in results
    ]
    for row, entrant, new in zip(results, entrants, rate(entrants), strict=True):
        db.execute(
            "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)",
            (row["player_id"], row["game"], *astuple(new)),
        )
        db.execute(
            "UPDATE results SET rating=?, rating_change=?, provisional=? WHERE id=?",
            (new.shown, new.shown - entrant.rating.shown, new.provisional, row["id"]),
        )


def _rating(db: Db, player_id: int, game: str) -> Rating:
    query = "SELECT mu, sigma, matches FROM ratings WHERE player_id=? AND game=?"
    row = db.execute(query, (player_id, game)).fetchone()
    return Rating(*row) if row else Rating()
