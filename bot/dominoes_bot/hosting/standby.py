"""On PostgreSQL, waiting for the process's shards and then keeping its claim on them.

Only one process, the holder, may serve a shard. Any other stands by, to take over if it stops.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

from dominoes_bot.hosting import backups
from dominoes_bot.settings import Settings
from dominoes_bot.store.errors import ClaimLost, StoreError, Unfit
from dominoes_bot.store.postgres_database import PostgresDatabase
from dominoes_bot.tables.outages import OutageClock

logger = logging.getLogger(__name__)

BEAT = 1  # seconds between a holder's signs of life, and between a standby's tries
HEAD_START = 5  # seconds that a standby gives the holder when the database comes back
GIVE_UP = 60  # seconds without the database, by when another process may be serving these shards


async def wait_for_claim(
    database: PostgresDatabase, settings: Settings, require_right_one: Callable[[], Awaitable[None]]
) -> None:
    """Wait until the database answers and no other process has these shards, and take them."""
    backing_up = asyncio.create_task(_back_up_meanwhile(database, settings))
    try:
        await _claim_when_free(database, settings, require_right_one)
    finally:
        backing_up.cancel()
        await asyncio.gather(backing_up, return_exceptions=True)


async def _back_up_meanwhile(database: PostgresDatabase, settings: Settings) -> None:
    """Look after this machine's copies, or those from when it last served would never expire."""
    await asyncio.sleep(backups.LOOK_EVERY)
    await backups.keep_looking_after(database, settings)


async def _claim_when_free(
    database: PostgresDatabase, settings: Settings, require_right_one: Callable[[], Awaitable[None]]
) -> None:
    back_up = partial(backups.take_before_upgrade, database, settings.home)
    is_right_one = False
    was_away = False
    last_logged = None
    while True:
        try:
            if was_away:
                await database.version()  # raises while it is still away
                await asyncio.sleep(HEAD_START)
            if not is_right_one:
                await require_right_one()
                is_right_one = True
            if await database.claim(settings.own_shards(), back_up if settings.backups else None):
                return
            was_away = False
            why = "Another process serves these shards"
        except Unfit:
            raise
        except StoreError as error:
            was_away = True
            is_right_one = False  # it may come back empty
            why = str(error)
        if why != last_logged:
            logger.warning("%s; waiting", why)
        last_logged = why
        await asyncio.sleep(BEAT)


async def keep_claim(database: PostgresDatabase, outages: OutageClock) -> None:
    """Renew the claim until it is lost. The clocks stop while the database gives no sign."""
    last_asked = time.monotonic()
    last_heard = last_asked  # an answer proves only that it was there when it was asked
    renewing = asyncio.create_task(database.renew())
    try:
        while time.monotonic() < last_heard + GIVE_UP:
            await asyncio.sleep(BEAT)
            error = renewing.exception() if renewing.done() else StoreError("No answer yet")
            if isinstance(error, ClaimLost):
                raise error
            if error:
                outages.pause("database", since=last_heard)
            else:
                last_heard = last_asked
                outages.resume("database")
            if renewing.done():
                last_asked = time.monotonic()
                renewing = asyncio.create_task(database.renew())
        raise ClaimLost(f"{database.name} has not answered for {GIVE_UP} seconds")
    finally:
        renewing.cancel()
        await asyncio.gather(renewing, return_exceptions=True)
