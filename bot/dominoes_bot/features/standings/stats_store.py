"""Reading one person's statistics in one club."""

from dominoes_bot.club.ratings import START, Rating
from dominoes_bot.features.standings.model import Meeting, Partner, Rivalry, Standing, Stats
from dominoes_bot.features.standings.store import read_standing
from dominoes_bot.model.seat import Person
from dominoes_bot.store.db import Db
from dominoes_bot.store.ledger import LISTED
from dominoes_bot.store.repository import Repository, reads
from dominoes_bot.store.results import climb
from dominoes_bot.store.rows import read_person

CURVE_MATCHES = 500


class Statistics(Repository):
    @reads
    async def of(self, db: Db, club_id: int, person: Person, asker_id: int) -> Stats:
        find = "SELECT id FROM players WHERE server_id = :club AND user_id = :user"
        player = await db.value(find, club=club_id, user=person.user_id)
        asker = await db.value(find, club=club_id, user=asker_id)
        ratings = await _ratings(db, player)
        most_played = next(iter(ratings), None)
        return Stats(
            person=person,
            records=await _records(db, player),
            ratings=ratings,
            curve=await _curve(db, player, most_played),
            head_to_head=await _head_to_head(db, player, asker),
            best_partner=await _best_partner(db, player),
            assisted_wins=await _assisted_wins(db, player),
            climb=await climb(db, player),
            finished=await _finished(db, player),
        )

    async def rivalry(self, club_id: int, one: Person, other: Person) -> Rivalry:
        found = await self._database.find(
            """SELECT own.game, own.side = other.side, own.won, other.won, own.points, other.points
               FROM players one JOIN results own ON own.player_id = one.id
               JOIN results other ON other.table_id = own.table_id AND NOT other.voided
               JOIN players two ON two.id = other.player_id
               WHERE one.server_id = :club AND one.user_id = :one AND two.user_id = :other
               ORDER BY own.id DESC""",
            club=club_id,
            one=one.user_id,
            other=other.user_id,
        )
        meetings = [
            Meeting(game, bool(were_partners), (bool(won), bool(other_won)), (points, others))
            for game, were_partners, won, other_won, points, others in found
        ]
        return Rivalry((one, other), meetings)


async def _records(db: Db, player: int | None) -> dict[str, Standing]:
    rows = await db.run(
        """SELECT * FROM standings JOIN players ON players.id = player_id
           WHERE player_id = :player AND game = '' AND month = ''""",
        player=player,
    )
    return {row["against"]: read_standing(row) for row in rows}


async def _ratings(db: Db, player: int | None) -> dict[str, Rating]:
    rows = await db.run(
        """SELECT game, mu, sigma, matches FROM ratings WHERE player_id = :player
           ORDER BY matches DESC""",
        player=player,
    )
    return {game: Rating(*rating) for game, *rating in rows}


async def _curve(db: Db, player: int | None, game: str | None) -> tuple[int, ...]:
    latest = await db.run(
        f"""SELECT rating FROM results
            WHERE player_id = :player AND game = :game AND rated AND NOT voided
            ORDER BY id DESC LIMIT {CURVE_MATCHES}""",
        player=player,
        game=game,
    )
    return (START, *(rating for (rating,) in reversed(latest)))[-CURVE_MATCHES:]


async def _head_to_head(db: Db, player: int | None, asker: int | None) -> tuple[int, int]:
    [(won, lost)] = await db.run(
        """SELECT count(*) FILTER (WHERE own.won), count(*) FILTER (WHERE other.won)
           FROM results own
           JOIN results other ON other.table_id = own.table_id AND other.side != own.side
           WHERE own.player_id = :player AND other.player_id = :asker AND NOT own.voided""",
        player=player,
        asker=asker,
    )
    return won, lost


async def _best_partner(db: Db, player: int | None) -> Partner | None:
    row = await db.row(
        f"""SELECT user_id, name, username, count(*) FILTER (WHERE own.won) AS wins,
                   count(*) FILTER (WHERE NOT own.won) AS losses
            FROM results own
            JOIN results other ON other.table_id = own.table_id AND other.side = own.side
                AND other.seat != own.seat
            JOIN players ON players.id = other.player_id
            WHERE own.player_id = :player AND {LISTED} AND NOT own.voided AND own.won = other.won
            GROUP BY players.id ORDER BY wins DESC, losses LIMIT 1""",
        player=player,
    )
    return Partner(read_person(row), row["wins"], row["losses"]) if row and row["wins"] else None


async def _assisted_wins(db: Db, player: int | None) -> int:
    query = "SELECT count(*) FROM results WHERE player_id = :player AND assisted AND NOT voided"
    return int(await db.value(query, player=player))


async def _finished(db: Db, player: int | None) -> dict[str, int]:
    rows = await db.run(
        """SELECT game, count(*) AS games FROM seats JOIN tables ON tables.id = table_id
           WHERE player_id = :player AND stage = 'finished' AND absence IS NULL AND NOT voided
           GROUP BY game""",
        player=player,
    )
    return {row["game"]: row["games"] for row in rows}
