"""Standings and ratings worked out from results: in memory first, and then written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import product
from typing import NamedTuple

from dominoes_bot.club.ratings import Entrant, Rating, rate
from dominoes_bot.club.results import COMPUTER, PEOPLE, Totals
from dominoes_bot.model.seat import RatingChange
from dominoes_bot.model.venue import ONLINE_CLUB
from dominoes_bot.store.db import Db, Row, listed

BOARDS = "standings", "ratings", "bests"  # whose `club` is NULL for a player who is not listed
EVERY_GAME = ""  # online, a person has one rating
LISTED = "user_id IS NOT NULL AND sanction IS NULL"  # the condition for being on the boards
_CLUB_IF_LISTED = f"(SELECT server_id FROM players WHERE id = :player AND {LISTED})"


class Scope(NamedTuple):
    """Which results a total is of. An empty game or month stands for all of them."""

    against: str
    game: str
    month: str  # or a season


class Ledger:
    def __init__(self, club_id: int) -> None:
        self._club_id = club_id
        self._totals: dict[int, dict[Scope, Totals]] = defaultdict(dict)  # by player
        self._ratings: dict[int, dict[str, Rating]] = defaultdict(dict)  # by player and game
        # By the id of a result whose row does not yet show the right change of rating.
        self.corrections: dict[int, RatingChange] = {}

    @classmethod
    async def stored(cls, db: Db, club_id: int, players: Iterable[int]) -> "Ledger":
        ledger = cls(club_id)
        whose = f"WHERE player_id IN ({listed(players)})"
        for player, against, game, month, *totals in await db.run(
            f"""SELECT player_id, against, game, month, wins, losses, points, streak, best_streak,
                       best_hand FROM standings {whose}"""
        ):
            ledger._totals[player][Scope(against, game, month)] = Totals(*totals)
        for player, game, *rating in await db.run(
            f"SELECT player_id, game, mu, sigma, matches FROM ratings {whose}"
        ):
            ledger._ratings[player][game] = Rating(*rating)
        return ledger

    def add(self, match: Sequence[Row]) -> None:
        """Count one match's results, which are in the order of its seats."""
        match = [row for row in match if not (row["assisted"] or row["voided"])]
        for row in match:
            totals = self._totals[row["player_id"]]
            for scope in _scopes_of(row):
                so_far = totals.get(scope, Totals())
                totals[scope] = so_far.after(row["won"], row["points"], row["best_hand"])
        if match and match[0]["rated"]:
            self._rate(match)

    async def save(self, db: Db, players: Sequence[int]) -> None:
        """Make these players' rows say what the ledger does, writing only what differs."""
        stored = await self.stored(db, self._club_id, players)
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
        game = EVERY_GAME if self._club_id == ONLINE_CLUB else match[0]["game"]
        before = [self._ratings[row["player_id"]].get(game, Rating()) for row in match]
        entrants = [
            Entrant(rating, row["side"], row["place"], row["quit"])
            for row, rating in zip(match, before, strict=True)
        ]
        for row, old, new in zip(match, before, rate(entrants), strict=True):
            self._ratings[row["player_id"]][game] = new
            change = RatingChange(new.shown, new.shown - old.shown, new.provisional)
            if change != RatingChange(row["rating"], row["rating_change"], row["provisional"]):
                self.corrections[row["id"]] = change


def _scopes_of(result: Row) -> list[Scope]:
    opponents = [PEOPLE] if result["against"] == PEOPLE else [result["against"], COMPUTER]
    periods = {"", result["month"], result["season"] or ""}
    return [Scope(*each) for each in product(opponents, ["", result["game"]], periods)]


async def _save_totals(
    db: Db, player: int, stored: dict[Scope, Totals], right: dict[Scope, Totals]
) -> None:
    wrong = stored.items() - right.items()
    missing = right.items() - stored.items()
    await db.run_each(
        """DELETE FROM standings
           WHERE player_id = :player AND against = :against AND game = :game AND month = :month""",
        ({"player": player} | scope._asdict() for scope, _totals in wrong),
    )
    await db.run_each(
        f"""INSERT INTO standings VALUES (:player, :against, :game, :month, :wins, :losses, :points,
                                          :streak, :best_streak, :best_hand, {_CLUB_IF_LISTED})""",
        ({"player": player} | scope._asdict() | asdict(totals) for scope, totals in missing),
    )


async def _save_ratings(
    db: Db, player: int, stored: dict[str, Rating], right: dict[str, Rating]
) -> None:
    wrong = stored.items() - right.items()
    missing = right.items() - stored.items()
    await db.run_each(
        "DELETE FROM ratings WHERE player_id = :player AND game = :game",
        ({"player": player, "game": game} for game, _rating in wrong),
    )
    await db.run_each(
        f"""INSERT INTO ratings
            VALUES (:player, :game, :mu, :sigma, :matches, {_CLUB_IF_LISTED}, :shown)""",
        (
            {"player": player, "game": game, "shown": rating.shown} | asdict(rating)
            for game, rating in missing
        ),
    )
