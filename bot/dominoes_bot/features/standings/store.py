"""Leaderboards, bests and seasons as stored, always within one club."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from math import ceil

from dominoes_bot.club.bests import Variant
from dominoes_bot.club.calendar import season_period
from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.features.standings.model import (
    PAGE,
    Leaderboard,
    Ranking,
    Standing,
)
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Best
from dominoes_bot.store import bests
from dominoes_bot.store.db import Db, Row, listed
from dominoes_bot.store.ledger import LISTED
from dominoes_bot.store.ranks import Key, Placed, Ranks
from dominoes_bot.store.repository import Repository, reads
from dominoes_bot.store.rows import read_person
from dominoes_bot.ui.screen import MENU

_POINTS = Key("points", more_is_better=True)
_KEYS = {
    "wins": (Key("wins", more_is_better=True), Key("losses"), _POINTS),
    "rating": (Key("rating", more_is_better=True),),
    "points": (_POINTS,),
    "streak": (Key("best_streak", more_is_better=True), Key("streak", more_is_better=True)),
}
_SCOPE = "against = :against AND game = :game AND month = :month"


class Boards(Repository):
    @reads
    async def leaderboard(
        self, db: Db, club_id: int, user_id: int, ranking: Ranking, page: int
    ) -> Leaderboard:
        page = max(page, 0)
        if ranking.by == "pairs":
            return await _pairs(db, club_id, ranking, page)
        ratings = await _ratings_for(db, club_id, ranking)
        ranks = _ranks(db, club_id, ranking, ratings)
        pages = ceil(await ranks.count() / PAGE)
        if not pages:
            return Leaderboard(ranking, rows=(), own=None, page=0, pages=1)
        page = min(page, pages - 1)
        on_page = await ranks.page(page * PAGE, PAGE)
        own = await ranks.of(user_id)
        standings = await _standings(db, ranking, ratings, [*on_page, own] if own else on_page)
        rows = tuple(standings[: len(on_page)])
        return Leaderboard(ranking, rows, standings[-1] if own else None, page, pages)

    async def first_played(self, club_id: int, rankings: Sequence[Ranking]) -> Ranking | None:
        """Give the first of these that lists anyone. One statement asks about them all."""
        tests = []
        values: dict[str, str] = {}
        for n, ranking in enumerate(rankings):
            where = f"club = :club AND game = :game{n}"
            if ranking.by == "rating":
                tests.append(f"EXISTS (SELECT 1 FROM ratings WHERE {where})")
            else:
                where += f" AND against = :against{n} AND month = :month{n}"
                tests.append(f"EXISTS (SELECT 1 FROM standings WHERE {where})")
            values |= {f"{name}{n}": value for name, value in asdict(ranking).items()}
        [played] = await self._database.find(f"SELECT {', '.join(tests)}", club=club_id, **values)
        return next((each for each, yes in zip(rankings, played, strict=True) if yes), None)

    @reads
    async def bests(
        self, db: Db, club_id: int, variant: Variant, also: Collection[int]
    ) -> tuple[Best, ...]:
        return await bests.ranking(db, club_id, variant, PAGE, also)

    async def variants(self, club_id: int, kind: AnyKind) -> dict[int, Variant]:
        """Give each variant under the number of a table that played it, the newest first."""
        rows = await self._database.find(
            f"""SELECT max(table_id), variant FROM bests WHERE club = :club AND game = :game
                GROUP BY variant ORDER BY 1 DESC LIMIT {MENU}""",
            club=club_id,
            game=kind.key,
        )
        return {table_id: Variant.read(kind, key) for table_id, key in rows}

    async def latest_pastime(self, club_id: int) -> str | None:
        query = "SELECT game FROM bests WHERE club = :club ORDER BY table_id DESC LIMIT 1"
        found = await self._database.find(query, club=club_id)
        return str(found[0]["game"]) if found else None


def read_standing(row: Row, place: int = 0, rating: Rating | None = None) -> Standing:
    return Standing(
        place=place,
        person=read_person(row),
        wins=row["wins"],
        losses=row["losses"],
        points=row["points"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        best_hand=row["best_hand"],
        rating=rating,
    )


async def _ratings_for(db: Db, club_id: int, ranking: Ranking) -> str:
    """Give the clause that joins standings to ratings: today's, unless the season has ended."""
    query = "SELECT id FROM seasons WHERE server_id = :club AND ended IS NOT NULL"
    ended = await db.run(query, club=club_id) if ranking.month else ()
    if any(season_period(season_id) == ranking.month for (season_id,) in ended):
        return "season_ratings USING (player_id, game, month)"
    return "ratings USING (player_id, game, club)"


def _ranks(db: Db, club_id: int, ranking: Ranking, ratings: str) -> Ranks:
    source = "standings"
    scope = f"club = :club AND {_SCOPE}"
    if ranking.by == "rating" and ranking.month:  # only those who played in that period
        source = f"standings JOIN {ratings}"
    elif ranking.by == "rating":
        source = "ratings"
        scope = "club = :club AND game = :game"
    # The points of unlike games are never compared.
    keys = [key for key in _KEYS[ranking.by] if ranking.game or key != _POINTS]
    return Ranks(db, source, scope, asdict(ranking) | {"club": club_id}, keys)


async def _standings(
    db: Db, ranking: Ranking, ratings: str, placed: Sequence[Placed]
) -> list[Standing]:
    """Read all the figures of these players, in the same order."""
    players = [row["player_id"] for _place, row in placed]
    found = await db.run(
        f"""SELECT * FROM standings JOIN players ON players.id = player_id
            LEFT JOIN {ratings}
            WHERE player_id IN ({listed(players)}) AND {_SCOPE}""",
        **asdict(ranking),
    )
    by_player = {row["player_id"]: row for row in found}
    standings = []
    for (place, _row), player in zip(placed, players, strict=True):
        row = by_player[player]
        is_rated = ranking.against == PEOPLE and row["rating"] is not None
        rating = Rating(row["rating"], matches=row["matches"]) if is_rated else None
        standings.append(read_standing(row, place, rating))
    return standings


async def _pairs(db: Db, club_id: int, ranking: Ranking, page: int) -> Leaderboard:
    """Rank the pairs straight from the results, since most play only a few times.

    A match that one partner left and the other won is no result for the pair.
    """
    rows = await db.run(
        f"""WITH listed AS (SELECT * FROM players WHERE server_id = :club AND {LISTED}),
            pairs AS (
                SELECT one.player_id AS one, other.player_id AS other, count(*) AS matches,
                       count(*) FILTER (WHERE one.won AND other.won) AS wins
                FROM listed JOIN results one ON one.player_id = listed.id
                JOIN results other ON other.table_id = one.table_id AND other.side = one.side
                    AND other.player_id > one.player_id
                WHERE NOT one.voided AND one.won = other.won AND :game IN ('', one.game)
                AND NOT (one.assisted OR other.assisted) AND :month IN ('', one.month, one.season)
                AND (one.against = :against OR (:against = :computer AND one.against != :people))
                GROUP BY 1, 2)
            SELECT rank() OVER (ORDER BY wins DESC, matches) AS place, count(*) OVER () AS pairs,
                   wins, matches, a.user_id, a.name, a.username,
                   b.user_id AS partner_id, b.name AS partner_name, b.username AS partner_username
            FROM pairs JOIN listed a ON a.id = one JOIN listed b ON b.id = other
            ORDER BY place, one, other LIMIT {PAGE} OFFSET {page * PAGE}""",
        **asdict(ranking),
        club=club_id,
        computer=COMPUTER,
        people=PEOPLE,
    )
    pages = ceil(rows[0]["pairs"] / PAGE) if rows else page + 1
    return Leaderboard(ranking, tuple(map(_read_pair, rows)), None, page, pages)


def _read_pair(row: Row) -> Standing:
    return Standing(
        place=row["place"],
        person=read_person(row),
        wins=row["wins"],
        losses=row["matches"] - row["wins"],
        partner=Person(row["partner_id"], row["partner_name"], row["partner_username"]),
    )
