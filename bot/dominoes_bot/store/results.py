"""Results, and the standings and ratings that follow from them."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import product

from dominoes_bot.club.ratings import Entrant, Rating, rate
from dominoes_bot.club.results import COMPUTER, PEOPLE, Result
from dominoes_bot.store.sqlite import Db, Row


async def record(db: Db, table_id: int, results: Sequence[Result]) -> None:
    """Count a match. A second attempt breaks a unique key, so none counts twice."""
    await db.run_each(
        """INSERT INTO results (table_id, seat, player_id, game, month, against, side, place, won,
                                quit, points, best_hand, rated, assisted)
           SELECT table_id, seat, player_id, :game, :month, :against, :side, :place, :won,
                  :quit, :points, :best_hand, :rated, :assisted
           FROM seats WHERE table_id = :table AND seat = :seat""",
        (asdict(result) | {"table": table_id} for result in results),
    )
    await count(db, table_id)


async def count(db: Db, table_id: int) -> None:
    """Add a match's stored results to the standings and ratings."""
    results = await db.run(
        """SELECT results.*, mu, sigma, matches FROM results
           LEFT JOIN ratings USING (player_id, game)
           WHERE table_id = :table AND NOT assisted ORDER BY seat""",
        table=table_id,
    )
    await db.run_each(
        """INSERT INTO standings AS old
           VALUES (:player_id, :against, :game, :month, :wins, 1 - :wins, :points, :wins, :wins,
                   :best_hand)
           ON CONFLICT (player_id, against, game, month) DO UPDATE SET
               wins = old.wins + :wins,
               losses = old.losses + 1 - :wins,
               points = old.points + :points,
               streak = (old.streak + 1) * :wins,
               best_streak = old.best_streak
                   + CASE WHEN old.streak = old.best_streak THEN :wins ELSE 0 END,
               best_hand = CASE WHEN old.best_hand > :best_hand
                   THEN old.best_hand ELSE :best_hand END""",
        (
            dict(row) | {"against": against, "game": game, "month": month, "wins": int(row["won"])}
            for row in results
            for against, game, month in product(
                [PEOPLE] if row["against"] == PEOPLE else [row["against"], COMPUTER],
                [row["game"], ""],
                [row["month"], ""],
            )
        ),
    )
    if results and results[0]["rated"]:
        await _rate(db, results)


def rating_in(row: Row) -> Rating | None:
    return None if row["mu"] is None else Rating(row["mu"], row["sigma"], row["matches"])


async def _rate(db: Db, results: Sequence[Row]) -> None:
    entrants = [
        Entrant(rating_in(row) or Rating(), row["side"], row["place"], row["quit"])
        for row in results
    ]
    rows = [
        dict(row)
        | asdict(new)
        | {"rating": new.shown, "change": new.shown - old.rating.shown, "new": new.provisional}
        for row, old, new in zip(results, entrants, rate(entrants), strict=True)
    ]
    await db.run_each(
        """INSERT INTO ratings VALUES (:player_id, :game, :mu, :sigma, :matches)
           ON CONFLICT (player_id, game) DO UPDATE SET mu = :mu, sigma = :sigma, matches = :matches
        """,
        rows,
    )
    await db.run_each(
        """UPDATE results SET rating = :rating, rating_change = :change, provisional = :new
           WHERE id = :id""",
        rows,
    )
