"""Daily deals as stored. A person's tries and streak are their own, whichever club they play in."""

import json
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

from dominoes_bot.club.calendar import today
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Setup, Table
from dominoes_bot.model.venue import Venue
from dominoes_bot.store.db import Db
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_bot.store.rows import enrol, open_club

_DEAL = "FROM daily_deals WHERE game = :game AND day = :day"


class Try(NamedTuple):
    table_id: int
    club_id: int
    channel_id: int
    over: bool


class DailyStore(Repository):
    async def seed(self, game: str, day: str) -> str | None:
        found = await self._database.look_up(f"SELECT seed {_DEAL}", game=game, day=day)
        return str(found[0]["seed"]) if found else None

    async def par(self, game: str, day: str) -> int | None:
        """Give the expert's score with the day's deal, where the game has one."""
        found = await self._database.look_up(f"SELECT par {_DEAL}", game=game, day=day)
        par: int | None = found[0]["par"] if found else None
        return par

    @writes
    async def keep(self, db: Db, game: str, day: str, seed: str, par: int | None) -> str:
        """Store a seed and return the day's, which is another if some other process was first."""
        query = "INSERT INTO daily_deals VALUES (:game, :day, :seed, :par) ON CONFLICT DO NOTHING"
        await db.run(query, game=game, day=day, seed=seed, par=par)
        return str(await db.value(f"SELECT seed {_DEAL}", game=game, day=day))

    @reads
    async def first_try(self, db: Db, user_id: int | None, setup: Setup) -> Try | None:
        return await _first_try(db, user_id, setup)

    async def streak(self, table: Table, day: str) -> int:
        """Count the days in a row, up to this one, on which the table's player has had a try."""
        found = await self._database.find(
            "SELECT day FROM streak_days WHERE user_id = :user AND game = :game",
            user=table.seats[0].user_id,
            game=table.kind.key,
        )
        played = {each for (each,) in found}
        streak = 0
        while (date.fromisoformat(day) - timedelta(days=streak)).isoformat() in played:
            streak += 1
        return streak

    @writes
    async def list_here(self, db: Db, venue: Venue, person: Person) -> None:
        """From now on this club lists the person's tries, wherever they make them."""
        await open_club(db, venue)
        player = await enrol(db, venue.club_id, person)
        await db.run("UPDATE players SET daily = TRUE WHERE id = :id", id=player)

    @writes
    async def forget_marks(self, db: Db, before: str) -> None:
        await db.run("DELETE FROM daily_marks WHERE day < :day", day=before)


async def note_try(db: Db, table: Table, day: str) -> bool:
    """Note that a table has been dealt, and return whether it is only practice.

    The mark is a hash, and outlasts Forget me, so that erasing oneself is no second try.
    """
    assert table.shuffle
    user_id = table.seats[0].user_id
    newly_marked = await db.run(
        "INSERT INTO daily_marks VALUES (:mark, :day) ON CONFLICT DO NOTHING RETURNING day",
        mark=sha256(f"{table.shuffle.secret}:{user_id}".encode()).hexdigest(),
        day=day,
    )
    first = await _first_try(db, user_id, table.setup)
    is_on_the_day = day == today(table.times.opened)
    if is_on_the_day and newly_marked and (first is None or first.table_id == table.id):
        query = "INSERT INTO streak_days VALUES (:user, :game, :day) ON CONFLICT DO NOTHING"
        await db.run(query, user=user_id, game=table.kind.key, day=day)
        return False
    await db.run("UPDATE tables SET practice = TRUE WHERE id = :id", id=table.id)
    return True


async def _first_try(db: Db, user_id: int | None, setup: Setup) -> Try | None:
    row = await db.row(
        """SELECT tables.id, tables.server_id, channel_id, stage != 'playing'
           FROM players JOIN seats ON player_id = players.id JOIN tables ON tables.id = table_id
           WHERE user_id = :user AND game = :game AND options = :options AND turn > 0
           ORDER BY practice, tables.id LIMIT 1""",
        user=user_id,
        game=setup.kind.key,
        options=json.dumps(setup.kind.dump(setup.options)),
    )
    return Try(*row) if row else None
