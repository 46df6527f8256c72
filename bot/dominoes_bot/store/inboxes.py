"""People's DMs with the bot, and the messages that online tables have there."""

from dataclasses import asdict
from typing import NamedTuple

from dominoes_bot.store.db import Db, inserting, setting
from dominoes_bot.store.repository import Repository, writes
from dominoes_bot.store.tables import Posts


class Inbox(NamedTuple):
    channel_id: int
    language: str


class Inboxes(Repository):
    async def of(self, user_id: int) -> Inbox | None:
        query = "SELECT channel_id, language FROM inboxes WHERE user_id = :user"
        found = await self._database.look_up(query, user=user_id)
        return Inbox(*found[0]) if found else None

    async def posts(self, table_id: int, seat: int) -> Posts:
        found = await self._database.look_up(
            """SELECT board_id, reminder_id, reminder_turn, warned, result_id FROM direct_posts
               WHERE table_id = :table AND seat = :seat""",
            table=table_id,
            seat=seat,
        )
        return Posts(*found[0]) if found else Posts()

    @writes
    async def save_posts(self, db: Db, table_id: int, seat: int, posts: Posts) -> None:
        values = asdict(posts) | {"table_id": table_id, "seat": seat}
        await db.run(
            f"""INSERT INTO direct_posts {inserting(values)}
                ON CONFLICT (table_id, seat) DO UPDATE SET {setting(asdict(posts))}""",
            **values,
        )


async def keep(db: Db, user_id: int, inbox: Inbox) -> None:
    await db.run(
        """INSERT INTO inboxes VALUES (:user, :channel_id, :language) ON CONFLICT (user_id)
           DO UPDATE SET channel_id = :channel_id, language = :language""",
        user=user_id,
        **inbox._asdict(),
    )
