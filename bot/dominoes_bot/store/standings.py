"""Leaderboards and statistics, always within one club."""

from math import ceil

from dominoes_bot.club.ratings import START, Rating
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.club.standings import PAGE, Leaderboard, Partner, Ranking, Standing, Stats
from dominoes_bot.model.table import Person
from dominoes_bot.store.ranks import Ranks
from dominoes_bot.store.repository import Repository, reads
from dominoes_bot.store.results import Recount
from dominoes_bot.store.rows import read_person
from dominoes_bot.store.sqlite import Db, Row, listed

_KEYS = {
    "wins": ("-wins", "losses", "-points"),
    "rating": ("-rating",),
    "points": ("-points",),
    "streak": ("-best_streak", "-streak"),
}
_SCOPE = "against = :against AND game = :game AND month = :month"
_CURVE_MATCHES = 500


class Standings(Repository):
    @reads
    async def leaderboard(
        self, db: Db, club_id: int, user_id: int, ranking: Ranking, page: int
    ) -> Leaderboard:
        source, scope = "standings", f"club = :club AND {_SCOPE}"
        if ranking.by == "rating" and ranking.month:
            source = "ratings JOIN standings USING (player_id, game, club)"
        elif ranking.by == "rating":
            source, scope = "ratings", "club = :club AND game = :game"
        ranks = Ranks(db, source, scope, vars(ranking) | {"club": club_id}, _KEYS[ranking.by])
        if not (pages := ceil(await ranks.count() / PAGE)):
            return Leaderboard(ranking, (), None, 0, 1)
        page = min(max(page, 0), pages - 1)
        shown, own = await ranks.page(page * PAGE, PAGE), await ranks.of(user_id)
        places = {row["player_id"]: place for place, row in filter(None, (*shown, own))}
        rows = await db.run(
            f"""SELECT * FROM standings JOIN players ON players.id = player_id
                LEFT JOIN ratings USING (player_id, game)
                WHERE player_id IN ({listed(places)}) AND {_SCOPE}""",
            **vars(ranking),
        )
        lines = {row["player_id"]: _standing(row, places[row["player_id"]]) for row in rows}
        on_page = tuple(lines[row["player_id"]] for _, row in shown)
        return Leaderboard(ranking, on_page, own and lines[own[1]["player_id"]], page, pages)

    @reads
    async def stats(self, db: Db, club_id: int, person: Person, asker_id: int) -> Stats:
        find = "SELECT id FROM players WHERE server_id = :club AND user_id = :user"
        player = await db.value(find, club=club_id, user=person.user_id)
        records = await db.run(
            """SELECT user_id, name, username, standings.*, NULL AS mu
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
            f"""SELECT rating FROM results WHERE player_id = :player AND game = :game AND rated
                ORDER BY id DESC LIMIT {_CURVE_MATCHES}""",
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
            curve=(START, *(row[0] for row in reversed(curve)))[-_CURVE_MATCHES:],
            head_to_head=(won, lost),
            best_partner=Partner(read_person(best), *best[3:]) if best and best["wins"] else None,
            assisted_wins=await db.value(assisted, player=player),
            finished={row["game"]: row[1] for row in played_out},
        )

    async def recount(self) -> int:
        """Put every standing and rating right from the stored results; returns the matches."""
        clubs = await self._database.find("SELECT id FROM servers")
        return sum([await Recount(self._database, club_id).run() for (club_id,) in clubs])


def _standing(row: Row, place: int = 0) -> Standing:
    rated = row["against"] == PEOPLE and row["mu"] is not None
    return Standing(
        place=place,
        person=read_person(row),
        wins=row["wins"],
        losses=row["losses"],
        points=row["points"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        best_hand=row["best_hand"],
        rating=Rating(row["mu"], row["sigma"], row["matches"]) if rated else None,
    )
