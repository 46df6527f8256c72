"""Erasing people at once, and then whatever was theirs alone, a little at a time."""

from collections.abc import Mapping
from functools import partial
from hashlib import sha256

from dominoes_bot.model.venue import club_of_own_dm
from dominoes_bot.store.db import Database, Db
from dominoes_bot.store.ledger import BOARDS

TABLES_AT_ONCE = 100
PLAYERS_AT_ONCE = 200
# The tables whose rows are one person's, and go when that person is erased.
PEOPLES_OWN = (
    "preferences",
    "pledges",
    "streak_days",
    "call_wishes",
    "last_calls",
    "holidays",
    "inboxes",
    "searches",
    "kept_apart",
    "crowned",
)
# The tables that have few enough rows of any one club to be cleared at once.
CLUBS_OWN = (
    "nights",
    "seasons",
    "season_ratings",
    "bars",
    "shares",
    "call_wishes",
    "scorepads",
    "crowned",
)
REMEMBERED_FOR = 366 * 86400  # longer than the bot keeps any backup


async def erase_person(db: Db, user_id: int, now: float) -> None:
    """Leave an anonymous player in their matches, and condemn their direct messages."""
    theirs = "player_id IN (SELECT id FROM players WHERE user_id = :user)"
    for board in BOARDS:
        await db.run(f"UPDATE {board} SET club = NULL WHERE {theirs}", user=user_id)
    await db.run(
        """UPDATE players SET user_id = NULL, name = NULL, username = NULL, sanction = NULL
           WHERE user_id = :user""",
        user=user_id,
    )
    for own in PEOPLES_OWN:
        await db.run(f"DELETE FROM {own} WHERE user_id = :user", user=user_id)
    await condemn(db, club_of_own_dm(user_id))
    await remember(db, {mark_of(user_id): now})


async def everyone(db: Db) -> list[int]:
    """List every user of whom anything is stored."""
    query = " UNION ".join(f"SELECT user_id FROM {each}" for each in ("players", *PEOPLES_OWN))
    return [user_id for (user_id,) in await db.run(query) if user_id is not None]


def mark_of(user_id: int) -> str:
    return sha256(f"erased:{user_id}".encode()).hexdigest()


async def remember(db: Db, erased_at: Mapping[str, float]) -> None:
    """Keep the marks of erased people, so that restoring a backup does not bring them back."""
    await db.run_each(
        "INSERT INTO erasures VALUES (:mark, :at) ON CONFLICT (mark) DO UPDATE SET at = :at",
        ({"mark": mark, "at": at} for mark, at in erased_at.items()),
    )


async def condemn(db: Db, club_id: int) -> None:
    """Mark all that a club has now, so that erasing it outlasts a restart."""
    for small_table in CLUBS_OWN:
        await db.run(f"DELETE FROM {small_table} WHERE server_id = :club", club=club_id)
    await db.run(
        """UPDATE servers SET settings = '{}',
           erase_to = (SELECT coalesce(max(id), 0) FROM tables WHERE server_id = :club)
           WHERE id = :club""",
        club=club_id,
    )


async def erase(database: Database, club_id: int) -> None:
    while await database.write_in_turn(partial(_erase_some, club_id)):
        pass


async def _erase_some(club_id: int, db: Db) -> bool:
    """Delete a little more, and say whether there was any. What began meanwhile stays."""
    if await _delete_some_tables(db, club_id) or await _delete_some_players(db, club_id):
        return True
    await db.run(
        """DELETE FROM servers WHERE id = :club AND settings = '{}'
           AND NOT EXISTS (SELECT 1 FROM tables WHERE server_id = :club)""",
        club=club_id,
    )
    await db.run("UPDATE servers SET erase_to = NULL WHERE id = :club", club=club_id)
    return False


async def _delete_some_tables(db: Db, club_id: int) -> bool:
    deleted = await db.run(
        f"""DELETE FROM tables WHERE id IN (
                SELECT id FROM tables WHERE server_id = :club
                AND id <= (SELECT erase_to FROM servers WHERE id = :club) LIMIT {TABLES_AT_ONCE}
            ) RETURNING id""",
        club=club_id,
    )
    return bool(deleted)


async def _delete_some_players(db: Db, club_id: int) -> bool:
    deleted = await db.run(
        f"""DELETE FROM players WHERE id IN (
                SELECT id FROM players WHERE server_id = :club
                AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
                LIMIT {PLAYERS_AT_ONCE}
            ) RETURNING id""",
        club=club_id,
    )
    return bool(deleted)
