"""Seasons as stored, with their finales and who has been given the champion's role."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from dominoes_bot.club.results import PEOPLE
from dominoes_bot.features.standings.model import Season, told_apart
from dominoes_bot.features.standings.season_table import Record
from dominoes_bot.model.seat import Person
from dominoes_bot.model.venue import Venue
from dominoes_bot.store import season_ratings
from dominoes_bot.store.db import Db, listed
from dominoes_bot.store.ledger import LISTED
from dominoes_bot.store.repository import Repository, writes
from dominoes_bot.store.rows import know_club, read_person


class Crown(NamedTuple):
    club_id: int
    role_id: int
    user_id: int


class Seasons(Repository):
    """A server has at most one season under way."""

    async def of(self, club_id: int) -> list[Season]:
        """List them, newest first."""
        found = await self._database.look_up(
            """SELECT id, name, began, ended, finale_channel, finale_language, finale_id, champions
               FROM seasons WHERE server_id = :club ORDER BY id DESC""",
            club=club_id,
        )
        return told_apart([Season(*row) for row in found])

    @writes
    async def turn(self, db: Db, venue: Venue, now: float, name: str | None) -> None:
        """End the one under way, with its finale due at that venue. With a name, begin another."""
        club_id = venue.club_id
        await db.lock(club_id)  # so that no match is being counted meanwhile
        await db.run(
            """UPDATE seasons SET ended = :now, finale_channel = :channel,
               finale_language = :language WHERE server_id = :club AND ended IS NULL""",
            club=club_id,
            now=now,
            channel=None if venue.tokens_only else venue.channel_id,
            language=venue.language,
        )
        await season_ratings.keep(db, club_id)
        if name:
            await know_club(db, club_id)
            await db.run(
                "INSERT INTO seasons (server_id, name, began) VALUES (:club, :name, :now)",
                club=club_id,
                name=name,
                now=now,
            )

    async def records(self, club_id: int, season: Season) -> list[Record]:
        """Read them from the results themselves, which a void changes at once."""
        found = await self._database.find(
            f"""SELECT user_id, name, username, count(*) FILTER (WHERE won) AS wins,
                       count(*) FILTER (WHERE NOT won) AS losses
                FROM players JOIN results ON player_id = players.id
                WHERE server_id = :club AND {LISTED} AND season = :period AND against = :people
                AND NOT voided GROUP BY players.id ORDER BY players.id""",
            club=club_id,
            period=season.period,
            people=PEOPLE,
        )
        return [Record(read_person(row), row["wins"], row["losses"]) for row in found]

    async def period_of(self, table_id: int) -> str | None:
        query = "SELECT season FROM results WHERE table_id = :table"
        found = await self._database.look_up(query, table=table_id)
        return found[0][0] if found else None

    async def with_finales_due(self) -> list[int]:
        """List the clubs that have a finale still to post."""
        return await self._ids(
            "SELECT server_id FROM seasons WHERE finale_channel IS NOT NULL AND finale_id IS NULL"
        )

    @writes
    async def note_finale(
        self, db: Db, season_id: int, channel_id: int | None, message_id: int | None
    ) -> None:
        query = "UPDATE seasons SET finale_channel = :channel, finale_id = :message WHERE id = :id"
        await db.run(query, channel=channel_id, message=message_id, id=season_id)

    @writes
    async def note_champions(
        self, db: Db, club_id: int, season: Season, champions: Sequence[Person]
    ) -> None:
        """They are kept, so that nobody inherits the role when one is barred or forgotten."""
        user_ids = listed(each.user_id for each in champions if each.user_id)
        query = f"SELECT id FROM players WHERE server_id = :club AND user_id IN ({user_ids})"
        players = json.dumps([player for (player,) in await db.run(query, club=club_id)])
        query = "UPDATE seasons SET champions = :players WHERE id = :id"
        await db.run(query, players=players, id=season.id)

    async def listed_champions(self, season: Season) -> list[int]:
        query = "SELECT champions FROM seasons WHERE id = :id"
        found = await self._database.look_up(query, id=season.id)
        players = json.loads(found[0][0] or "[]") if found else []
        return await self._ids(
            f"SELECT user_id FROM players WHERE id IN ({listed(players)}) AND {LISTED}"
        )

    async def crowns(self, club_id: int) -> list[Crown]:
        query = "SELECT * FROM crowned WHERE server_id = :club"
        return [Crown(*row) for row in await self._database.look_up(query, club=club_id)]

    async def crowns_of(self, user_id: int) -> list[Crown]:
        query = "SELECT * FROM crowned WHERE user_id = :user"
        return [Crown(*row) for row in await self._database.find(query, user=user_id)]

    @writes
    async def crown(self, db: Db, crown: Crown) -> None:
        await db.run("INSERT INTO crowned VALUES (:club_id, :role_id, :user_id)", **crown._asdict())

    @writes
    async def uncrown(self, db: Db, crown: Crown) -> None:
        await db.run(
            """DELETE FROM crowned
               WHERE server_id = :club_id AND role_id = :role_id AND user_id = :user_id""",
            **crown._asdict(),
        )
