"""Keeping the database's stamp at Discord, as the name of one of the application's emojis.

No player sees that name, and no snapshot of the host's machine can take it back.
"""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

import discord

from dominoes_bot.chat.client import Client
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.hosting import one_database, portal
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.emoji import draw_emoji
from dominoes_bot.settings import Settings
from dominoes_bot.store import StoreError, database_at, going_back, provenance, stamp
from dominoes_bot.store.db import Database
from dominoes_bot.store.errors import ClaimLost, InUse
from dominoes_bot.store.stamp import Stamp
from dominoes_bot.tables.listener import Listener
from dominoes_engine import Tile

logger = logging.getLogger(__name__)

# These are in seconds.
AT_MOST_EVERY = 5  # for all of the application's processes together
AT_LEAST_EVERY = 300
PATIENCE_AT_START = 10
PATIENCE_AT_STOP = 4

Emojis = dict[Stamp, discord.Emoji]


async def stamps_at_discord(database: Database, settings: Settings) -> list[Stamp]:
    """List the application's stamps. If Discord does not say now, the `Stamper` asks again.

    A copy waits for Discord instead, since without a stamp its games would stop counting for good.
    """
    async with portal.logged_in(settings) as client:
        try:
            return list(await asyncio.wait_for(_fetch(client), PATIENCE_AT_START))
        except (TimeoutError, *FAILURES) as error:
            may_pass = fault_of(error) is Fault.OUTAGE
            if may_pass and (await provenance.of(database)).is_copy:
                raise
            return []


class Stamper(Listener):
    """Stamps the database while the bot serves it."""

    def __init__(self, bot: Client, went_back: float) -> None:
        self._bot = bot
        self._went_back = went_back  # as it stood when this process began to serve
        self._database = bot.store.database
        self._pause = AT_MOST_EVERY * bot.own_shards.count / len(bot.own_shards.ids)
        self._things_decided = 0

    async def table_ended(self, table: Table) -> None:
        self._things_decided += 1

    async def voided(self, table: Table) -> None:
        self._things_decided += 1

    async def barred(self, club_id: int, user_id: int) -> None:
        self._things_decided += 1

    async def forgetting(self, user_id: int) -> None:
        self._things_decided += 1

    async def keep_stamping(self) -> None:
        """Stamp now and after any news. Raises `ClaimLost` if the database has gone back."""
        pause_after_failure = self._pause
        while True:
            try:
                news = await self._news()
                await self._renew()
                pause_after_failure = self._pause
                await self._wait_for_more_than(news)
            except ClaimLost:
                raise
            except StoreError:  # whoever else needs the database reports this
                await asyncio.sleep(self._pause)
            except FAILURES as error:
                if self._bot.is_closed():
                    raise
                logger.warning("Discord did not take the database's stamp (%s)", describe(error))
                await asyncio.sleep(pause_after_failure)
                pause_after_failure = min(3 * pause_after_failure, AT_LEAST_EVERY)

    async def _renew(self) -> None:
        emojis = await _fetch(self._bot)
        if await _is_behind(self._database, emojis):
            await one_database.start_again_safely(self._database)
        new = await self._database.write(partial(stamp.advance, now=time.time()))
        await _put(self._bot, emojis, new)

    async def _news(self) -> object:
        """Give a value that changes whenever a stamp is urgent.

        A number has then been given out, or something has been decided that must not be undone
        in silence. Or the bot has lost time, as a machine does that is put back with its memory.
        """
        if (await self._database.read(provenance.read)).went_back != self._went_back:
            raise ClaimLost("Another process has found that the database went back in time")
        numbers = await self._database.read(going_back.last_numbers)
        pauses_lost = round(self._bot.outages.lost / self._pause)
        return numbers, self._things_decided, pauses_lost

    async def _wait_for_more_than(self, news: object) -> None:
        due = time.monotonic() + AT_LEAST_EVERY
        await asyncio.sleep(self._pause)
        while time.monotonic() < due and await self._news() == news:
            await asyncio.sleep(self._pause)


async def sign_off(settings: Settings) -> None:
    """Leave a final stamp if no other process serves, so that a later copy is known to be whole."""
    database = database_at(settings.place)
    try:
        with suppress(InUse):  # the last process to stop does it
            await asyncio.wait_for(_sign_off(database, settings), PATIENCE_AT_STOP)
    except (StoreError, portal.CannotConnect, TimeoutError):
        logger.warning("No last stamp was left. Before moving the database, start and stop again.")
    finally:
        await database.close()


async def _sign_off(database: Database, settings: Settings) -> None:
    if await database.version() < stamp.SINCE_VERSION:
        return  # it was stopped before it could serve
    await database.open()
    has_gone_back = await database.read(partial(going_back.has_gone_back, home=settings.home))
    async with portal.logged_in(settings) as client:
        emojis = await _fetch(client)
        if has_gone_back or await _is_behind(database, emojis):
            return
        async with database.exclusively():  # briefly, since another process may be starting
            last = await database.write(partial(stamp.advance, now=time.time(), is_final=True))
        await _put(client, emojis, last)
    logger.info("Stopped. The database has its last stamp, so it can be moved.")


async def _is_behind(database: Database, emojis: Emojis) -> bool:
    own = await database.read(stamp.read)
    latest = own.latest_among(emojis)
    return latest is not None and latest.at > own.at


async def _fetch(client: discord.Client) -> Emojis:
    emojis = await client.fetch_application_emojis()
    return {found: emoji for emoji in emojis if (found := Stamp.named(emoji.name))}


async def _put(client: discord.Client, emojis: Emojis, new: Stamp) -> None:
    if former := new.latest_among(emojis):
        await emojis[former].edit(name=new.name)
    else:
        await client.create_application_emoji(name=new.name, image=draw_emoji(Tile(0, 0)))
