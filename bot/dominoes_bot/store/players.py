"""People: what they prefer, what they have under way, and erasing them."""

import json
import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple, cast

from cachetools import TTLCache
from pydantic import TypeAdapter

from dominoes_bot.club.settings import Preferences
from dominoes_bot.model.kind import given
from dominoes_bot.model.seat import Person, Sanction
from dominoes_bot.model.table import Stage
from dominoes_bot.store import erasure, sanctions
from dominoes_bot.store.db import Database, Db, Row, inserting, setting
from dominoes_bot.store.repository import Repository, writes

REMEMBERED = 4000  # people, which spares their moves a look-up
REMEMBERED_FOR = 60  # seconds, for which a preference set through another process may be missed

_PREFERENCES = TypeAdapter(Preferences)


class Known(NamedTuple):
    preferences: Preferences
    renamed: bool  # the club knows them by an older name
    sanction: Sanction | None

    @property
    def barred(self) -> bool:
        return self.sanction is Sanction.BARRED


class _Sighting(NamedTuple):
    club_id: int
    person: Person
    known: Known


class Players(Repository):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._lately: TTLCache[int | None, _Sighting] = TTLCache(REMEMBERED, REMEMBERED_FOR)

    def lately(self, user_id: int) -> Known | None:
        """Give what was known of someone when they were last recognised, if that was just now."""
        sighting = self._lately.get(user_id)
        return sighting.known if sighting else None

    def lately_in(self, club_id: int, person: Person) -> Known | None:
        """Give that only if it was in this club and under this name."""
        sighting = self._lately.get(person.user_id)
        if sighting and sighting.club_id == club_id and sighting.person == person:
            return sighting.known
        return None

    async def preferences(self, user_id: int) -> Preferences:
        if known := self.lately(user_id):
            return known.preferences
        query = "SELECT * FROM preferences WHERE user_id = :user"
        found = await self._database.look_up(query, user=user_id)
        return _read_preferences(found[0]) if found else Preferences()

    async def recognise(self, club_id: int, person: Person) -> Known:
        # One statement, which gives one row whether or not any of these tables knows the person.
        [row] = await self._database.look_up(
            """SELECT preferences.*, name, username, sanction, mark FROM (SELECT 1) AS one
               LEFT JOIN bars ON bars.server_id = :club AND mark = :mark
               LEFT JOIN preferences ON preferences.user_id = :user
               LEFT JOIN players ON players.server_id = :club AND players.user_id = :user""",
            mark=sanctions.mark_of(club_id, person.user_id),
            club=club_id,
            user=person.user_id,
        )
        known_as = Person(person.user_id, row["name"], row["username"])
        sanction = Sanction.BARRED if row["mark"] else row["sanction"]
        known = Known(
            preferences=_read_preferences(row) if row["user_id"] else Preferences(),
            renamed=known_as.name is not None and known_as != person,
            sanction=Sanction(sanction) if sanction else None,
        )
        self._lately[person.user_id] = _Sighting(club_id, person, known)
        return known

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
        await self._database.write(lambda db: _prefer(db, user_id, changes))
        self._lately.pop(user_id, None)

    async def note_told(self, user_id: int, topics: frozenset[str]) -> None:
        await self._note_told(user_id, topics)
        self._lately.pop(user_id, None)

    @writes
    async def _note_told(self, db: Db, user_id: int, topics: frozenset[str]) -> None:
        """Nothing is written of someone who has been erased since they were shown their hand."""
        query = "SELECT told FROM players LEFT JOIN preferences USING (user_id) WHERE user_id = :id"
        if row := await db.row(query, id=user_id):
            await _prefer(db, user_id, {"told": topics.union(json.loads(row["told"] or "[]"))})

    async def commitments(self, user_id: int) -> list[Stage]:
        """Give the stage of each open table where the person has taken a seat and kept it."""
        rows = await self._database.find(
            """SELECT stage FROM players
               JOIN seats ON seats.player_id = players.id JOIN tables ON tables.id = table_id
               WHERE user_id = :user AND stage NOT IN ('draft', 'finished', 'closed')
               AND (ready OR stage = 'playing') AND coalesce(absence, '') != 'resignation'""",
            user=user_id,
        )
        return [Stage(stage) for (stage,) in rows]

    async def last_free_exit(self, club_id: int, user_id: int) -> float | None:
        query = "SELECT free_exit_at FROM players WHERE server_id = :club AND user_id = :user"
        found = await self._database.look_up(query, club=club_id, user=user_id)
        return cast(float | None, found[0][0]) if found else None

    async def unanswered(self, club_id: int, host_id: int, guest_id: int, since: float) -> int:
        """Count the host's recent challenges that this guest has not accepted."""
        rows = await self._database.find(
            """SELECT 1 FROM players guest
               JOIN seats invited ON invited.player_id = guest.id
               JOIN tables ON tables.id = invited.table_id
               JOIN seats hosting ON hosting.table_id = tables.id AND hosting.ready
               JOIN players host ON host.id = hosting.player_id
               WHERE guest.server_id = :club AND guest.user_id = :guest AND host.user_id = :host
               AND NOT invited.ready AND opened > :since AND turn = 0 AND board_id IS NOT NULL""",
            club=club_id,
            guest=guest_id,
            host=host_id,
            since=since,
        )
        return len(rows)

    @writes
    async def pledge(self, db: Db, user_id: int, secret: str) -> str:
        """Give the secret of the person's next table: this one, unless they have one already."""
        # The update changes nothing, but makes the row that is there come back.
        query = """INSERT INTO pledges VALUES (:user, :secret)
                   ON CONFLICT (user_id) DO UPDATE SET user_id = :user RETURNING secret"""
        return str(await db.value(query, user=user_id, secret=secret))

    async def redeem_pledge(self, user_id: int) -> str | None:
        theirs = "FROM pledges WHERE user_id = :user"
        if not await self._database.look_up(f"SELECT 1 {theirs}", user=user_id):
            return None  # as it mostly is, which spares a commit
        query = f"DELETE {theirs} RETURNING secret"
        secret: str | None = await self._database.write(lambda db: db.value(query, user=user_id))
        return secret

    async def erase(self, user_id: int) -> None:
        await self._erase(user_id)
        self._lately.pop(user_id, None)

    @writes
    async def _erase(self, db: Db, user_id: int) -> None:
        await sanctions.keep_bars_as_marks(db, user_id)
        await erasure.erase_person(db, user_id, time.time())

    @writes
    async def forget_old_erasures(self, db: Db) -> None:
        before = time.time() - erasure.REMEMBERED_FOR
        await db.run("DELETE FROM erasures WHERE at < :before", before=before)


async def _prefer(db: Db, user_id: int, changes: Mapping[str, object]) -> None:
    chosen = _PREFERENCES.validate_python(changes)
    values = asdict(chosen) | {
        "user_id": user_id,
        "houses": json.dumps({game: given(house) for game, house in chosen.houses.items()}),
        "told": json.dumps(sorted(chosen.told)),
    }
    query = f"""INSERT INTO preferences {inserting(values)}
                ON CONFLICT (user_id) DO UPDATE SET {setting(changes)}"""
    await db.run(query, **values)


def _read_preferences(row: Row) -> Preferences:
    as_json = {column: json.loads(row[column]) for column in ("houses", "told")}
    return _PREFERENCES.validate_python(dict(row) | as_json)
