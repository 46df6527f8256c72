"""Standings and ratings worked out from results: in memory first, and then written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import product

from dominoes_bot.club.ratings import Entrant, Rating, rate
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.club.standings import Totals
from dominoes_bot.model.table import RatingChange
from dominoes_bot.store.db import Db, Row, listed

Scope = tuple[str, str, str]  # against, game and month

BOARDS = "standings", "ratings", "bests"  # whose `club` is NULL for a player who is not listed
LISTED = "user_id IS NOT NULL AND sanction IS NULL"  # of a player, on the boards
_CLUB = f"(SELECT server_id FROM players WHERE id = :player AND {LISTED})"


class Ledger:
    def __init__(self) -> None:
        self._totals: dict[int, dict[Scope, Totals]] = defaultdict(dict)  # by player
        self._ratings: dict[int, dict[str, Rating]] = defaultdict(dict)
        self.corrections: dict[int, RatingChange] = {}  # by result, where it says otherwise

    @classmethod
    async def stored(cls, db: Db, players: Iterable[int]) -> "Ledger":
        ledger, whose = cls(), f"WHERE player_id IN ({listed(players)})"
        for player, against, game, month, *totals in await db.run(
            f"""SELECT player_id, against, game, month, wins, losses, points, streak, best_streak,
                       best_hand FROM standings {whose}"""
        ):
            ledger._totals[player][against, game, month] = Totals(*totals)
        for player, game, *rating in await db.run(
            f"SELECT player_id, game, mu, sigma, matches FROM ratings {whose}"
        ):
            ledger._ratings[player][game] = Rating(*rating)
        return ledger

    def add(self, match: Sequence[Row]) -> None:
        """Count one match's results, in the order of its seats."""
        match = [row for row in match if not (row["assisted"] or row["voided"])]
        for row in match:
            totals = self._totals[row["player_id"]]
            against = [PEOPLE] if row["against"] == PEOPLE else [row["against"], COMPUTER]
            periods = {row["month"], row["season"] or "", ""}
            for scope in product(against, [row["game"], ""], periods):
                so_far = totals.get(scope, Totals())
                totals[scope] = so_far.after(row["won"], row["points"], row["best_hand"])
        if match and match[0]["rated"]:
            self._rate(match)

    async def save(self, db: Db, players: Sequence[int]) -> None:
        """Make these players' rows say what the ledger does, writing only what differs."""
        stored = await self.stored(db, players)
        for player in players:
            await _save_totals(db, player, stored._totals[player], self._totals[player])
            await _save_ratings(db, player, stored._ratings[player], self._ratings[player])

    async def correct(self, db: Db, results: Iterable[int]) -> None:
        await db.run_each(
            """UPDATE results SET rating = :rating, rating_change = :change,
               provisional = :provisional WHERE id = :id""",
            (asdict(self.corrections[each]) | {"id": each} for each in results),
        )

    def _rate(self, match: Sequence[Row]) -> None:
        game, ratings = match[0]["game"], [self._ratings[row["player_id"]] for row in match]
        entrants = [
            Entrant(own.get(game, Rating()), row["side"], row["place"], row["quit"])
            for row, own in zip(match, ratings, strict=True)
        ]
        for row, own, old, new in zip(match, ratings, entrants, rate(entrants), strict=True):
            own[game] = new
            change = RatingChange(new.shown, new.shown - old.rating.shown, new.provisional)
            if change != RatingChange(row["rating"], row["rating_change"], row["provisional"]):
                self.corrections[row["id"]] = change


async def _save_totals(
    db: Db, player: int, stored: dict[Scope, Totals], right: dict[Scope, Totals]
) -> None:
    def key(scope: Scope) -> dict[str, object]:
        return dict(zip(("player", "against", "game", "month"), (player, *scope), strict=True))

    await db.run_each(
        """DELETE FROM standings
           WHERE player_id = :player AND against = :against AND game = :game AND month = :month""",
        (key(scope) for scope, _ in stored.items() - right.items()),
    )
    await db.run_each(
        f"""INSERT INTO standings VALUES (:player, :against, :game, :month, :wins, :losses, :points,
                                          :streak, :best_streak, :best_hand, {_CLUB})""",
        (key(scope) | asdict(totals) for scope, totals in right.items() - stored.items()),
    )


async def _save_ratings(
    db: Db, player: int, stored: dict[str, Rating], right: dict[str, Rating]
) -> None:
    await db.run_each(
        "DELETE FROM ratings WHERE player_id = :player AND game = :game",
        ({"player": player, "game": game} for game, _ in stored.items() - right.items()),
    )
    await db.run_each(
        f"INSERT INTO ratings VALUES (:player, :game, :mu, :sigma, :matches, {_CLUB}, :shown)",
        (
            {"player": player, "game": game, "shown": rating.shown} | asdict(rating)
            for game, rating in right.items() - stored.items()
        ),
    )
