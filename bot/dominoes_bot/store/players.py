"""People: what they prefer, what they have under way, and erasing them."""

import json
import time
from dataclasses import asdict
from typing import NamedTuple

from cachetools import TTLCache
from pydantic import TypeAdapter

from dominoes_bot.club.settings import Preferences
from dominoes_bot.club.standings import Sanction
from dominoes_bot.model.kind import given
from dominoes_bot.model.table import Person, Stage, Venue
from dominoes_bot.store import erasure
from dominoes_bot.store.db import Database, Db, setting
from dominoes_bot.store.repository import Repository, writes

REMEMBERED = 4000  # people, which spares their moves a look-up
REMEMBERED_FOR = 60  # seconds, for which a preference set through another process may be missed

_PREFERENCES = TypeAdapter(Preferences)
_AT_OPEN_TABLES = """
    FROM players JOIN seats ON seats.player_id = players.id JOIN tables ON tables.id = table_id
    WHERE user_id = :user AND stage NOT IN ('finished', 'closed')
"""


class Known(NamedTuple):
    preferences: Preferences
    renamed: bool  # the club knows them by an older name
    sanction: Sanction | None


class _Seen(NamedTuple):
    met: tuple[int, Person]
    known: Known


async def know_club(db: Db, club_id: int) -> None:
    await db.run("INSERT INTO servers (id) VALUES (:id) ON CONFLICT DO NOTHING", id=club_id)


async def open_club(db: Db, venue: Venue) -> None:
    query = """INSERT INTO servers (id, chat) VALUES (:id, :chat)
               ON CONFLICT (id) DO UPDATE SET chat = TRUE WHERE :chat"""
    await db.run(query, id=venue.club_id, chat=venue.tokens_only and venue.club_id < 0)


async def enrol(db: Db, club_id: int, person: Person) -> int:
    """The person's row in a club, with their name as it now is."""
    await know_club(db, club_id)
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
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._lately: TTLCache[int | None, _Seen] = TTLCache(REMEMBERED, REMEMBERED_FOR)

    def lately(self, user_id: int, met: tuple[int, Person] | None = None) -> Known | None:
        """As last recognised, if that was just now, and in that club under that name."""
        seen = self._lately.get(user_id)
        return seen.known if seen and met in (None, seen.met) else None

    async def preferences(self, user_id: int) -> Preferences:
        return (self.lately(user_id) or await self._look_up(0, Person(user_id, None))).preferences

    async def recognise(self, club_id: int, person: Person) -> Known:
        known = await self._look_up(club_id, person)
        self._lately[person.user_id] = _Seen((club_id, person), known)
        return known

    async def _look_up(self, club_id: int, person: Person) -> Known:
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

    async def prefer(self, user_id: int, /, **changes: object) -> None:
        """Change some of the `Preferences`, and no others."""
        await self._prefer(user_id, changes)
        self._lately.pop(user_id, None)

    @writes
    async def _prefer(self, db: Db, user_id: int, changes: dict[str, object]) -> None:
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

    async def erase(self, user_id: int) -> None:
        await self._database.write(lambda db: erasure.erase_person(db, user_id, time.time()))
        self._lately.pop(user_id, None)

    @writes
    async def forget_old_erasures(self, db: Db) -> None:
        before = time.time() - erasure.REMEMBERED_FOR
        await db.run("DELETE FROM erasures WHERE at < :before", before=before)
