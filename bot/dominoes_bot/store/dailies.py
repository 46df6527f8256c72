"""Daily deals. A person's tries and streak are their own, whichever club they play in."""

import json
from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

from dominoes_bot.club.bests import Variant
from dominoes_bot.model.table import Person, Setup, Table, Venue
from dominoes_bot.store.db import Db
from dominoes_bot.store.players import enrol, open_club
from dominoes_bot.store.repository import Repository, reads, writes

_DEAL = "FROM daily_deals WHERE game = :game AND day = :day"


class Try(NamedTuple):
    table_id: int
    club_id: int
    channel_id: int
    over: bool


class Dailies(Repository):
    async def seed(self, game: str, day: str) -> str | None:
        found = await self._database.look_up(f"SELECT seed {_DEAL}", game=game, day=day)
        return next((seed for (seed,) in found), None)

    @writes
    async def keep(self, db: Db, game: str, day: str, seed: str, par: int | None) -> str:
        """Returns the day's seed, which is another if some other process was first."""
        query = "INSERT INTO daily_deals VALUES (:game, :day, :seed, :par) ON CONFLICT DO NOTHING"
        await db.run(query, game=game, day=day, seed=seed, par=par)
        return str(await db.value(f"SELECT seed {_DEAL}", game=game, day=day))

    @reads
    async def first_try(self, db: Db, user_id: int, setup: Setup) -> Try | None:
        return await first_try(db, user_id, setup)

    @writes
    async def forget_marks(self, db: Db, before: str) -> None:
        await db.run("DELETE FROM daily_marks WHERE day < :day", day=before)

    @writes
    async def join(self, db: Db, venue: Venue, person: Person) -> None:
        await open_club(db, venue)
        player = await enrol(db, venue.club_id, person)
        await db.run("UPDATE players SET daily = TRUE WHERE id = :id", id=player)


async def first_try(db: Db, user_id: int | None, setup: Setup) -> Try | None:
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


async def tried_before(db: Db, table: Table) -> bool:
    """To be asked once, as it is dealt."""
    assert table.shuffle
    user_id = table.seats[0].user_id
    unmarked = await db.run(
        "INSERT INTO daily_marks VALUES (:mark, :day) ON CONFLICT DO NOTHING RETURNING day",
        mark=sha256(f"{table.shuffle.secret}:{user_id}".encode()).hexdigest(),
        day=table.day,
    )
    first = await first_try(db, user_id, table.setup)
    return not unmarked or bool(first and first.table_id != table.id)


async def with_streak_and_par(db: Db, table: Table) -> Table:
    assert table.day
    found = await db.run(
        """SELECT variant FROM players JOIN bests ON player_id = players.id
           WHERE user_id = :user AND game = :game""",
        user=table.seats[0].user_id,
        game=table.kind.key,
    )
    played = {Variant.read(table.kind, key).day for (key,) in found}
    last, streak = date.fromisoformat(table.day), 0
    while (last - timedelta(streak)).isoformat() in played:
        streak += 1
    par = await db.value(f"SELECT par {_DEAL}", game=table.kind.key, day=table.day)
    return replace(table, streak=streak, par=par)
