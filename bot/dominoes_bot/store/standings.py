"""Leaderboards and statistics, always within one club."""

from collections.abc import Sequence
from itertools import compress
from math import ceil

from dominoes_bot.club.ratings import START, Rating
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.club.standings import PAGE, Leaderboard, Partner, Ranking, Standing, Stats
from dominoes_bot.model.table import Person
from dominoes_bot.store.db import Db, Row, listed
from dominoes_bot.store.ledger import LISTED
from dominoes_bot.store.ranks import Ranks
from dominoes_bot.store.repository import Repository, reads
from dominoes_bot.store.results import Recount, climb
from dominoes_bot.store.rows import read_person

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
        if ranking.by == "pairs":
            return await _pairs(db, club_id, ranking, max(page, 0))
        source, scope = "standings", f"club = :club AND {_SCOPE}"
        if ranking.by == "rating" and ranking.month:
            source = "ratings JOIN standings USING (player_id, game, club)"
        elif ranking.by == "rating":
            source, scope = "ratings", "club = :club AND game = :game"
        keys = [key for key in _KEYS[ranking.by] if ranking.game or key != "-points"]
        ranks = Ranks(db, source, scope, vars(ranking) | {"club": club_id}, keys)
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

    async def first_played(self, club_id: int, rankings: Sequence[Ranking]) -> Ranking | None:
        """The first of these that lists anyone."""
        tests, values = [], dict[str, str]()
        for n, each in enumerate(rankings):
            scope = f"standings WHERE against = :against{n} AND month = :month{n} AND"
            source = "ratings WHERE" if each.by == "rating" else scope
            tests.append(f"EXISTS (SELECT 1 FROM {source} club = :club AND game = :game{n})")
            values |= {f"{name}{n}": value for name, value in vars(each).items()}
        [played] = await self._database.find(f"SELECT {', '.join(tests)}", club=club_id, **values)
        return next(compress(rankings, played), None)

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
                AND NOT voided
                               ORDER BY id DESC LIMIT {_CURVE_MATCHES}""",
            player=player,
            game=next(iter(ratings), None),
        )
        [(won, lost)] = await db.run(
            """SELECT count(*) FILTER (WHERE own.won), count(*) FILTER (WHERE other.won)
               FROM results own
               JOIN results other ON other.table_id = own.table_id AND other.side != own.side
               WHERE own.player_id = :player AND other.player_id = :asker AND NOT own.voided""",
            player=player,
            asker=await db.value(find, club=club_id, user=asker_id),
        )
        best = await db.row(
            f"""SELECT user_id, name, username, count(*) FILTER (WHERE own.won) AS wins,
                      count(*) FILTER (WHERE NOT own.won) AS losses
               FROM results own
               JOIN results other ON other.table_id = own.table_id AND other.side = own.side
                   AND other.seat != own.seat
               JOIN players ON players.id = other.player_id
               WHERE own.player_id = :player AND {LISTED} AND NOT own.voided
               GROUP BY players.id ORDER BY wins DESC, losses LIMIT 1""",
            player=player,
        )
        [(assisted, titles)] = await db.run(
            """SELECT (SELECT count(*) FROM results
                       WHERE player_id = :player AND assisted AND NOT voided),
                      (SELECT count(*) FROM entrants WHERE player_id = :player AND champion)""",
            player=player,
        )
        played_out = await db.run(
            """SELECT game, count(*) FROM seats JOIN tables ON tables.id = table_id
               WHERE player_id = :player AND stage = 'finished' AND absence IS NULL AND NOT voided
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
            assisted_wins=assisted,
            titles=titles,
            climb=await climb(db, player),
            finished={row["game"]: row[1] for row in played_out},
        )

    async def recount(self) -> int:
        """Put every standing and rating right from the stored results; returns the matches."""
        clubs = await self._database.find("SELECT id FROM servers")
        return sum([await Recount(self._database, club_id).run() for (club_id,) in clubs])


async def _pairs(db: Db, club_id: int, ranking: Ranking, page: int) -> Leaderboard:
    """From the results themselves, since most pairs play together only a few times."""
    rows = await db.run(
        f"""WITH listed AS (SELECT * FROM players WHERE server_id = :club AND {LISTED}),
            pairs AS (
                SELECT one.player_id AS one, other.player_id AS other, count(*) AS matches,
                       count(*) FILTER (WHERE one.won AND other.won) AS wins
                FROM listed JOIN results one ON one.player_id = listed.id
                JOIN results other ON other.table_id = one.table_id AND other.side = one.side
                    AND other.player_id > one.player_id
                WHERE NOT one.voided AND :game IN ('', one.game)
                AND :month IN ('', one.month, one.season)
                AND (one.against = :against OR (:against = :computer AND one.against != :people))
                GROUP BY 1, 2)
            SELECT rank() OVER (ORDER BY wins DESC, matches) AS place, count(*) OVER (),
                   wins, matches, a.user_id, a.name, a.username, b.user_id, b.name, b.username
            FROM pairs JOIN listed a ON a.id = one JOIN listed b ON b.id = other
            ORDER BY place, one, other LIMIT {PAGE} OFFSET {page * PAGE}""",
        **vars(ranking),
        club=club_id,
        computer=COMPUTER,
        people=PEOPLE,
    )
    pairs = tuple(
        Standing(place, Person(*who[:3]), wins, matches - wins, 0, 0, 0, 0, None, Person(*who[3:]))
        for place, _, wins, matches, *who in rows
    )
    return Leaderboard(ranking, pairs, None, page, ceil(rows[0][1] / PAGE) if rows else page + 1)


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
