"""What a serving process owes its database: daily backups of a file, or keeping its claim."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dominoes_bot.app import Bot
from dominoes_bot.settings import Settings
from dominoes_bot.store import StoreError, backups, files, if_possible

if TYPE_CHECKING:
    from dominoes_bot.store.postgres_database import PostgresDatabase

logger = logging.getLogger(__name__)

Duty = Callable[[], Coroutine[Any, Any, None]]

BACKUP_CHECK = 1200
BEAT = 1  # seconds between a holder's signs of life, and between a standby's tries
HEAD_START = 5  # that a standby gives the holder when the database comes back
GIVE_UP = 60  # without the database, by when another process may be answering the same clicks


class StepDown(Exception):
    """This process must leave Discord and forget all that it has in memory."""


@asynccontextmanager
async def claim(bot: Bot, settings: Settings) -> AsyncIterator[Duty]:
    """Take the process's shards, and give what it must then keep doing."""
    shards = settings.own_shards()
    if settings.database_url:
        from dominoes_bot.store.postgres_database import PostgresDatabase

        database = bot.store.database
        assert isinstance(database, PostgresDatabase)
        await _stand_by(database, settings)
        yield partial(_hold, database, bot)
    else:
        await files.check(settings.database)
        with files.claim(settings.database, shards):
            yield partial(_back_up, settings.database, settings.backups * (0 in shards.ids))


async def _back_up(path: Path, kept: int) -> None:
    while True:
        with if_possible():
            if kept and (backup := await backups.take_if_due(path, kept)):
                logger.info("Backed up to %s", backup)
        await asyncio.sleep(BACKUP_CHECK)


async def _stand_by(database: "PostgresDatabase", settings: Settings) -> None:
    from dominoes_bot.store.postgres_database import Unfit

    said = None
    while True:
        try:
            if isinstance(said, StoreError):
                await database.version()
                await asyncio.sleep(HEAD_START)
            if await database.claim(settings.own_shards()):
                return
            why: object = "Another process serves these shards"
        except Unfit:
            raise
        except StoreError as error:
            why = error
        if str(why) != str(said):
            logger.warning("%s; waiting", why)
        said = why
        await asyncio.sleep(BEAT)


async def _hold(database: "PostgresDatabase", bot: Bot) -> None:
    """The clocks stop from the last sign of the database until the next."""
    from dominoes_bot.store.postgres_database import ClaimLost

    heard, renewing = time.monotonic(), asyncio.create_task(database.renew())
    try:
        while time.monotonic() < heard + GIVE_UP:
            await asyncio.sleep(BEAT)
            error = renewing.exception() if renewing.done() else StoreError("No answer yet")
            if isinstance(error, ClaimLost):
                raise StepDown(error)
            if error:
                bot.hearing.deaf("database", since=heard)
            else:
                heard = time.monotonic()
                bot.hearing.hears("database")
            if renewing.done():
                renewing = asyncio.create_task(database.renew())
        raise StepDown(f"{database.name} has not answered for {GIVE_UP} seconds")
    finally:
        renewing.cancel()
        await asyncio.gather(renewing, return_exceptions=True)
