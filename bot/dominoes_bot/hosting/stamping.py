"""Keeping the database's stamp at Discord, as the name of one of the application's emojis.

No player sees that name, and no snapshot of the host's machine can take it back.
"""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.hosting import portal
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.emoji import draw_emoji
from dominoes_bot.settings import Settings
from dominoes_bot.store import StoreError, database_at, going_back, stamp
from dominoes_bot.store.db import Database
from dominoes_bot.store.errors import ClaimLost
from dominoes_bot.store.stamp import Stamp
from dominoes_engine import Tile

logger = logging.getLogger(__name__)

# These are in seconds.
AT_MOST_EVERY = 5  # for all of the application's processes together
AT_LEAST_EVERY = 300
PATIENCE = 3  # for Discord's answer, while the bot starts or stops


async def stamps_at_discord(settings: Settings) -> list[Stamp]:
    """List the application's stamps. If Discord will not say now, the `Stamper` asks again."""
    async with portal.logged_in(settings) as client:
        with suppress(*FAILURES):
            async with asyncio.timeout(PATIENCE):
                return list(await _emojis_by_stamp(client))
    return []


class Stamper:
    """Stamps the database while the bot serves it."""

    def __init__(self, client: discord.Client, database: Database, shards: Shards) -> None:
        self._client = client
        self._database = database
        self._pause = AT_MOST_EVERY * shards.count / len(shards.ids)
        self._is_due = asyncio.Event()

    def note_commit(self, table: Table) -> None:
        """Stamp soon if a number has been given out, or a secret may have been shown."""
        is_new = table.stored.revision == 0
        if is_new or table.over:
            self._is_due.set()

    async def keep_stamping(self) -> None:
        while True:
            self._is_due.clear()
            try:
                await _renew(self._client, self._database)
            except ClaimLost:
                raise
            except StoreError:
                self._is_due.set()  # whoever needs the database is reporting this already
            except FAILURES as error:
                logger.warning("Discord did not take the database's stamp (%s)", describe(error))
                await asyncio.sleep(AT_LEAST_EVERY)
                continue
            await asyncio.sleep(self._pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_due.wait(), AT_LEAST_EVERY)


async def sign_off(settings: Settings) -> None:
    """Leave a final stamp if no other process serves, so that a later copy is known to be whole."""
    database = database_at(settings.place)
    try:
        with suppress(StoreError, portal.CannotConnect, TimeoutError):
            await asyncio.wait_for(_sign_off(database, settings), PATIENCE)
    finally:
        await database.close()


async def _sign_off(database: Database, settings: Settings) -> None:
    if await database.version() < stamp.SINCE_VERSION:
        return  # it was stopped before it could serve
    async with database.exclusively():
        await database.open()
        if await database.read(lambda db: going_back.has_gone_back(db, settings.home)):
            return
        async with portal.logged_in(settings) as client:
            await _renew(client, database, is_final=True)


async def _renew(client: discord.Client, database: Database, is_final: bool = False) -> None:
    """Write a later stamp in both places, or raise `ClaimLost` if the database is behind."""
    emojis = await _emojis_by_stamp(client)
    own = await database.read(stamp.read)
    latest = own.latest_among(emojis)
    if latest and latest.at > own.at:
        raise ClaimLost("The database has gone back in time")
    new = await database.write(lambda db: stamp.advance(db, time.time()))
    name = new._replace(is_final=is_final).name
    if latest:
        await emojis[latest].edit(name=name)
    else:
        await client.create_application_emoji(name=name, image=draw_emoji(Tile(0, 0)))


async def _emojis_by_stamp(client: discord.Client) -> dict[Stamp, discord.Emoji]:
    emojis = await client.fetch_application_emojis()
    return {found: emoji for emoji in emojis if (found := Stamp.named(emoji.name))}
