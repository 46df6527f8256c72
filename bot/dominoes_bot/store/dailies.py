"""Daily deals. A person's tries and streak are their own, whichever club they play in."""

import json
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from dominoes_bot.club.bests import Variant
from dominoes_bot.model.table import Person, Setup, Table
from dominoes_bot.store.db import Db
from dominoes_bot.store.players import enrol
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
    async def join(self, db: Db, club_id: int, person: Person) -> None:
        player = await enrol(db, club_id, person)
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
