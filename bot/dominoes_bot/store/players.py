"""People: what they prefer, what they have under way, and erasing them."""

import json
from dataclasses import asdict
from typing import NamedTuple

from pydantic import TypeAdapter

from dominoes_bot.club.settings import Preferences
from dominoes_bot.club.standings import Sanction
from dominoes_bot.model.kind import given
from dominoes_bot.model.table import Person, Stage, Venue
from dominoes_bot.store import erasure
from dominoes_bot.store.db import Db, setting
from dominoes_bot.store.repository import Repository, writes

_PREFERENCES = TypeAdapter(Preferences)
_AT_OPEN_TABLES = """
    FROM players JOIN seats ON seats.player_id = players.id JOIN tables ON tables.id = table_id
    WHERE user_id = :user AND stage NOT IN ('finished', 'closed')
"""


class Known(NamedTuple):
    preferences: Preferences
    renamed: bool  # the club knows them by an older name
    sanction: Sanction | None


async def open_club(db: Db, venue: Venue) -> None:
    query = """INSERT INTO servers (id, chat) VALUES (:id, :chat)
               ON CONFLICT (id) DO UPDATE SET chat = TRUE WHERE :chat"""
    await db.run(query, id=venue.club_id, chat=venue.tokens_only and venue.club_id < 0)


async def enrol(db: Db, club_id: int, person: Person) -> int:
    """The person's row in a club, with their name as it now is."""
    await db.run("INSERT INTO servers (id) VALUES (:id) ON CONFLICT DO NOTHING", id=club_id)
    player_id: int = await db.value(
        """INSERT INTO players (server_id, user_id, name, username)
           VALUES (:club, :user_id, :name, :username)
           ON CONFLICT (server_id, user_id)
           DO UPDATE SET name = :name, username = coalesce(:username, players.username)
           RETURNING id""",
        club=club_id,
        **asdict(person),
    )
    return player_id


class Players(Repository):
    async def preferences(self, user_id: int) -> Preferences:
        return (await self.recognise(0, Person(user_id, None))).preferences

    async def recognise(self, club_id: int, person: Person) -> Known:
        [row] = await self._database.look_up(
            """SELECT preferences.*, name, username, sanction FROM (SELECT 1) AS one
               LEFT JOIN preferences ON preferences.user_id = :user
               LEFT JOIN players ON server_id = :club AND players.user_id = :user""",
            club=club_id,
            user=person.user_id,
        )
        stored = dict(row) | {"house": json.loads(row["house"])} if row["user_id"] else {}
        chosen = _PREFERENCES.validate_python(stored)
        known_as = Person(person.user_id, row["name"], row["username"])
        renamed = known_as.name is not None and known_as != person
        return Known(chosen, renamed, row["sanction"] and Sanction(row["sanction"]))

    @writes
    async def rename(self, db: Db, club_id: int, person: Person) -> None:
        await db.run(
            """UPDATE players SET name = :name, username = :username
               WHERE server_id = :club AND user_id = :user_id""",
            club=club_id,
            **asdict(person),
        )

    @writes
    async def prefer(self, db: Db, /, user_id: int, **changes: object) -> None:
        """Change some of the `Preferences`, and no others."""
        chosen = _PREFERENCES.validate_python(changes)
        await db.run(
            f"""INSERT INTO preferences VALUES
                (:user, :text_mode, :pings, :autoplay, :game, :level, :seats, :hands, :clock,
                 :house)
                ON CONFLICT (user_id) DO UPDATE SET {setting(changes)}""",
            user=user_id,
            **asdict(chosen) | {"house": json.dumps(given(chosen.house))},
        )

    async def commitments(self, user_id: int) -> list[Stage]:
        """The stage of each table where the person has taken a seat, and has not resigned it."""
        rows = await self._database.find(
            f"""SELECT stage {_AT_OPEN_TABLES} AND coalesce(absence, '') != 'resignation'
                AND (ready OR stage = 'playing') AND stage != 'draft'""",
            user=user_id,
        )
        return [Stage(stage) for (stage,) in rows]

    async def unanswered(self, club_id: int, host_id: int, guest_id: int, since: float) -> int:
        """How many of the host's recent challenges this guest has not accepted."""
        rows = await self._database.find(
            """SELECT 1 FROM players guest
               JOIN seats invited ON invited.player_id = guest.id
               JOIN tables ON tables.id = invited.table_id
               JOIN seats hosting ON hosting.table_id = tables.id AND hosting.seat = tables.host
               JOIN players host ON host.id = hosting.player_id
               WHERE guest.server_id = :club AND guest.user_id = :guest AND host.user_id = :host
               AND opened > :since AND turn = 0 AND board_id IS NOT NULL""",
            club=club_id,
            guest=guest_id,
            host=host_id,
            since=since,
        )
        return len(rows)

    async def playing_in(self, user_id: int) -> list[int]:
        """The clubs where an open table or night has a place for the person."""
        query = f"""SELECT players.server_id {_AT_OPEN_TABLES}
                    UNION SELECT players.server_id {_AT_OPEN_TABLES.replace("seats", "waiting")}
                    UNION SELECT players.server_id FROM players
                    JOIN entrants ON player_id = players.id JOIN nights ON nights.id = night_id
                    WHERE user_id = :user AND stage NOT IN ('finished', 'cancelled')"""
        return [club_id for (club_id,) in await self._database.find(query, user=user_id)]

    @writes
    async def pledge(self, db: Db, user_id: int, secret: str) -> str:
        """The secret of the person's next table: this one, unless they have one already."""
        query = """INSERT INTO pledges VALUES (:user, :secret)
                   ON CONFLICT (user_id) DO UPDATE SET user_id = :user RETURNING secret"""
        return str(await db.value(query, user=user_id, secret=secret))

    async def redeem_pledge(self, user_id: int) -> str | None:
        theirs = "FROM pledges WHERE user_id = :user"
        if not await self._database.look_up(f"SELECT 1 {theirs}", user=user_id):
            return None
        query = f"DELETE {theirs} RETURNING secret"
        secret: str | None = await self._database.write(lambda db: db.value(query, user=user_id))
        return secret

    @writes
    async def erase(self, db: Db, user_id: int) -> None:
        """Leave an anonymous player in their matches, and condemn their direct messages."""
        await erasure.anonymise(db, "user_id = :user", user=user_id)
        await erasure.condemn(db, -user_id)
        for own in ("preferences", "pledges"):
            await db.run(f"DELETE FROM {own} WHERE user_id = :user", user=user_id)
