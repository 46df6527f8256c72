"""Searches, aliases, walkouts and those who are kept apart. Any process may write a search."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from random import SystemRandom
from typing import NamedTuple

from dominoes_bot.club.ratings import START, Rating
from dominoes_bot.features.online.model import (
    WALKOUTS_COUNT_FOR,
    Computers,
    End,
    Search,
    mark_of,
    new_alias,
    wait_after,
)
from dominoes_bot.features.online.seats import IN_A_LIVE_GAME
from dominoes_bot.model.seat import Person
from dominoes_bot.model.venue import ONLINE_CLUB
from dominoes_bot.store import inboxes
from dominoes_bot.store.db import Db, Row, listed, setting
from dominoes_bot.store.inboxes import Inbox
from dominoes_bot.store.ranks import Key, Ranks
from dominoes_bot.store.repository import Repository, reads, writes
from dominoes_bot.store.rows import enrol

PAGE = 10
_SEARCHES = f"""
    SELECT searches.*, name, mu FROM searches
    JOIN players ON players.user_id = searches.user_id AND server_id = {ONLINE_CLUB}
    LEFT JOIN ratings ON player_id = players.id
"""


class Profile(NamedTuple):
    alias: str
    rating: Rating


class Ranked(NamedTuple):
    place: int
    profile: Profile
    is_own: bool


class Searches(Repository):
    async def of(self, user_id: int) -> Search | None:
        query = f"{_SEARCHES} WHERE searches.user_id = :user"
        found = await self._database.look_up(query, user=user_id)
        return _read(found[0], ()) if found else None

    async def all(self) -> list[Search]:
        found = await self._database.find(_SEARCHES)
        if not found:
            return []
        apart = await self._database.find("SELECT * FROM kept_apart JOIN searches USING (user_id)")
        return await asyncio.to_thread(_read_all, found, apart)

    async def waiting(self) -> Counter[tuple[str, bool]]:
        """Count those who are waiting, by game and by whether they want it live."""
        waiting: Counter[tuple[str, bool]] = Counter()
        for games, is_live, people in await self._database.find(
            """SELECT games, is_live, count(*) FROM searches
               WHERE ending IS NULL AND table_id IS NULL GROUP BY games, is_live"""
        ):
            for game in games.split():
                waiting[game, bool(is_live)] += people
        return waiting

    @writes
    async def begin(
        self, db: Db, user_id: int, games: Sequence[str], is_live: bool, now: float
    ) -> bool:
        """Start a search, or change one, which keeps its place unless its pace changes.

        Returns False, and changes nothing, while the person is being asked if they are ready.
        """
        await _give_an_alias(db, user_id)
        await db.run("DELETE FROM searches WHERE user_id = :user AND ending != ''", user=user_id)
        begun = await db.run(
            """INSERT INTO searches (user_id, games, is_live, since)
               VALUES (:user, :games, :live, :now) ON CONFLICT (user_id)
               DO UPDATE SET games = :games, is_live = :live, card_id = NULL, computers = NULL,
                   since = CASE WHEN searches.is_live = :live THEN searches.since ELSE :now END
               WHERE searches.table_id IS NULL RETURNING since""",
            user=user_id,
            games=" ".join(games),
            live=is_live,
            now=now,
        )
        return bool(begun)

    @writes
    async def note_card(self, db: Db, user_id: int, inbox: Inbox, card_id: int) -> None:
        query = "UPDATE searches SET card_id = :card WHERE user_id = :user RETURNING since"
        if await db.run(query, user=user_id, card=card_id):  # unless they have been erased
            await inboxes.keep(db, user_id, inbox)

    @writes
    async def change(self, db: Db, user_ids: Collection[int], /, **changes: object) -> None:
        """Change those of these searches that are still waiting for a table."""
        await db.run(
            f"""UPDATE searches SET {setting(changes)}
                WHERE user_id IN ({listed(user_ids)}) AND table_id IS NULL AND ending IS NULL""",
            **changes,
        )

    @writes
    async def drop(self, db: Db, user_id: int) -> bool:
        """Delete a search, unless a table is holding it. Returns whether it did."""
        query = "DELETE FROM searches WHERE user_id = :user AND table_id IS NULL RETURNING since"
        return bool(await db.run(query, user=user_id))

    @writes
    async def drop_ended(self, db: Db, user_ids: Collection[int]) -> None:
        await db.run(f"DELETE FROM searches WHERE user_id IN ({listed(user_ids)}) AND ending != ''")


class Strangers(Repository):
    async def profile(self, user_id: int) -> Profile | None:
        found = await self._database.look_up(
            f"""SELECT * FROM players LEFT JOIN ratings ON player_id = players.id
                WHERE server_id = {ONLINE_CLUB} AND user_id = :user""",
            user=user_id,
        )
        return _read_profile(found[0]) if found else None

    @reads
    async def leaderboard(self, db: Db, user_id: int) -> list[Ranked]:
        """List the best rated, and the person themselves."""
        by_rating = [Key("rating", more_is_better=True)]
        ranks = Ranks(db, "ratings", "club = :club AND game = ''", {"club": ONLINE_CLUB}, by_rating)
        placed = await ranks.page(0, PAGE)
        is_listed = any(row["user_id"] == user_id for _place, row in placed)
        if not is_listed and (own := await ranks.of(user_id)):
            placed.append(own)
        return [
            Ranked(place, _read_profile(row), row["user_id"] == user_id) for place, row in placed
        ]

    async def is_playing_live(self, user_id: int) -> bool:
        return bool(
            await self._database.look_up(IN_A_LIVE_GAME.format(":user"), user=user_id, table=0)
        )

    async def may_search_from(self, user_id: int, now: float) -> float:
        [(walkouts, latest)] = await self._database.look_up(
            "SELECT count(*), max(at) FROM walkouts WHERE mark = :mark AND at > :since",
            mark=mark_of(user_id),
            since=now - WALKOUTS_COUNT_FOR,
        )
        return float(latest + wait_after(walkouts)) if walkouts else 0

    @writes
    async def forget_walkouts(self, db: Db, now: float) -> None:
        await db.run("DELETE FROM walkouts WHERE at < :before", before=now - WALKOUTS_COUNT_FOR)

    @writes
    async def keep_apart(self, db: Db, user_id: int, other_id: int) -> None:
        query = "INSERT INTO kept_apart VALUES (:user, :mark) ON CONFLICT DO NOTHING"
        await db.run(query, user=user_id, mark=mark_of(other_id))

    async def avoided_by(self, user_id: int) -> set[str]:
        query = "SELECT mark FROM kept_apart WHERE user_id = :user"
        return {mark for (mark,) in await self._database.look_up(query, user=user_id)}

    @writes
    async def allow_everyone(self, db: Db, user_id: int) -> None:
        await db.run("DELETE FROM kept_apart WHERE user_id = :user", user=user_id)


async def _give_an_alias(db: Db, user_id: int) -> None:
    online = f"SELECT 1 FROM players WHERE server_id = {ONLINE_CLUB}"
    if await db.row(f"{online} AND user_id = :user", user=user_id):
        return
    await db.lock(ONLINE_CLUB)
    for digits in count(2):
        alias = new_alias(SystemRandom(), digits)
        if not await db.row(f"{online} AND name = :alias", alias=alias):
            await enrol(db, ONLINE_CLUB, Person(user_id, alias))
            return


def _read_all(searches: Sequence[Row], apart: Sequence[Row]) -> list[Search]:
    avoided = defaultdict(list)
    for row in apart:
        avoided[row["user_id"]].append(row["mark"])
    return [_read(row, avoided[row["user_id"]]) for row in searches]


def _read(row: Row, avoids: Collection[str]) -> Search:
    ending = End(row["ending"]) if row["ending"] else None
    return Search(
        user_id=row["user_id"],
        alias=row["name"],
        games=tuple(row["games"].split()),
        is_live=bool(row["is_live"]),
        since=row["since"],
        rating=START if row["mu"] is None else row["mu"],
        avoids=frozenset(avoids),
        card_id=row["card_id"],
        computers=Computers(row["computers"]) if row["computers"] else None,
        table_id=row["table_id"],
        ending=ending,
    )


def _read_profile(row: Row) -> Profile:
    rating = Rating() if row["mu"] is None else Rating(row["mu"], row["sigma"], row["matches"])
    return Profile(row["name"], rating)
