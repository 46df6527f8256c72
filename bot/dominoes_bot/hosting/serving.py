"""Starting the bot on its database, and keeping it up until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

from dominoes_bot import metrics
from dominoes_bot.app import Bot
from dominoes_bot.hosting import backups, one_database, portal, stamping
from dominoes_bot.hosting.witnesses import Witnesses
from dominoes_bot.settings import Settings
from dominoes_bot.store import (
    StoreError,
    erasure_notes,
    going_back,
    if_possible,
    last_commit,
    locks,
)
from dominoes_bot.store.errors import ClaimLost
from dominoes_bot.store.sqlite import explained

logger = logging.getLogger(__name__)

LONGEST_PAUSE = 15 * 60  # seconds before starting again with more shards

Duty = Callable[[], Coroutine[Any, Any, None]]  # a job that goes on for as long as the bot serves


async def serve(settings: Settings) -> None:
    """Serve until told to stop."""
    token = portal.prepare(settings)
    _calm_collector()
    sys.setswitchinterval(0.001)  # so that a thread replaying a match never holds up the loop
    running = asyncio.create_task(_keep_serving(settings, token))
    with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _cancel_once, running)
    with suppress(asyncio.CancelledError):
        await running
    await stamping.sign_off(settings)


def _cancel_once(task: asyncio.Task[None]) -> None:
    if not task.cancelling():
        task.cancel()


async def _keep_serving(settings: Settings, token: str) -> None:
    """Serve, and start again with a new bot after losing the shards or needing more of them."""
    pause = 1
    while True:
        try:
            await _serve_once(settings, token)
        except ClaimLost as why:
            logger.warning("%s; starting again", why)
        except portal.NeedsMoreShards:
            logger.warning("Discord wants more shards (close code 4011); starting again")
            await asyncio.sleep(pause)
            pause = min(10 * pause, LONGEST_PAUSE)  # steeply, since once should be enough
        else:
            return


async def _serve_once(settings: Settings, token: str) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(Bot(settings))
        duties = await _claim(bot, settings, stack)
        stack.push_async_callback(bot.close)  # so that it closes before the shards are let go
        await stack.enter_async_context(_monitored(bot, settings))
        with portal.explained(can_reshard=settings.shard_count is None):
            await _until_one_ends([*duties, partial(_open_and_connect, bot, settings, token)])


async def _open_and_connect(bot: Bot, settings: Settings, token: str) -> None:
    checks = await _open_store(bot, settings)
    for name in Settings.unknown():
        logger.warning("%s is not a setting, so it is ignored", name)
    await bot.login(token)
    checks = [partial(_unless_closed, bot, check) for check in checks]
    await _until_one_ends([bot.connect, *checks, partial(_back_up, bot, settings)])


async def _unless_closed(bot: Bot, duty: Duty) -> None:
    try:
        await duty()
    except Exception:
        if bot.is_closed():
            # On a fatal close code, discord.py closes the bot and only then raises the reason.
            # That reason is the one to report, so this job waits to be cancelled.
            await asyncio.Event().wait()
        raise


async def _claim(bot: Bot, settings: Settings, stack: AsyncExitStack) -> list[Duty]:
    """Take the process's shards on the right database. Returns the jobs that keep them."""
    database = bot.store.database

    async def application_has_served() -> bool:
        async with _monitored(bot, settings):
            return await portal.has_served(settings)

    require_right_one = partial(one_database.require_right_one, database, application_has_served)
    if not settings.database_url:
        await require_right_one()
        await database.prepare()
        stack.enter_context(locks.claim(settings.database, settings.own_shards()))
        return []

    from dominoes_bot.hosting import standby  # only now, since psycopg is an extra
    from dominoes_bot.store.postgres_database import PostgresDatabase

    assert isinstance(database, PostgresDatabase)
    await standby.wait_for_claim(database, settings, require_right_one)
    return [partial(standby.keep_claim, database, bot.outages)]


async def _open_store(bot: Bot, settings: Settings) -> list[Duty]:
    """Open the database and make it safe. Returns the jobs that notice if it goes back in time."""
    database = bot.store.database
    await bot.store.open()
    stamps = await stamping.stamps_at_discord(database, settings)
    went_back = await one_database.begin_serving(database, settings.home, stamps)
    bot.services.members.note_erasure = partial(erasure_notes.take, settings.home)
    # Beside PostgreSQL there may be no disk to write on.
    with if_possible(), explained(settings.home):
        take_note = last_commit.note_taker(settings.home, bot.own_shards.ids[0], went_back)
        bot.store.tables.after_commit.append(take_note)
    return await _watch_for_going_back(bot, went_back)


async def _watch_for_going_back(bot: Bot, went_back: float) -> list[Duty]:
    stamper = stamping.Stamper(bot, went_back)
    bot.services.listeners.append(stamper)
    whole_until = await bot.store.database.read(partial(going_back.whole_until, now=time.time()))
    witnesses = Witnesses(bot, whole_until)
    bot.note_clicked = witnesses.look_at
    duties: list[Duty] = [stamper.keep_stamping, witnesses.keep_comparing]
    if bot.own_shards.is_first:  # one process looks on behalf of all
        duties.append(witnesses.keep_looking_at_boards)
    return duties


async def _until_one_ends(duties: list[Duty]) -> None:
    tasks = [asyncio.create_task(duty()) for duty in duties]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()  # raises whatever ended it
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _back_up(bot: Bot, settings: Settings) -> None:
    await bot.wait_until_ready()  # so that the checking does not delay the start
    await backups.keep_looking_after(bot.store.database, settings)


@asynccontextmanager
async def _monitored(bot: Bot, settings: Settings) -> AsyncIterator[None]:
    """Serve /health and /metrics meanwhile, if the host has asked for them."""
    async with AsyncExitStack() as stack:
        if port := settings.metrics_port:
            server = metrics.serve(
                bot.metrics, partial(_health_problem, bot), settings.metrics_host, port
            )
            try:
                await stack.enter_async_context(server)
            except OSError as error:
                problem = f"Cannot serve metrics on port {port}: {error.strerror}"
                raise portal.CannotConnect(problem) from None
        yield


async def _health_problem(bot: Bot) -> str | None:
    """Say why /health should fail, if it should. This makes a trial write to the database."""
    if not bot.is_ready() or any(shard.is_closed() for shard in bot.shards.values()):
        return "not connected to Discord"
    database = bot.store.database
    try:
        await database.check_can_write()
        await bot.store.upkeep.try_writing()
    except StoreError as error:
        return str(error)
    return str(database.damage) if database.damage else None


def _calm_collector() -> None:
    """Collect garbage less often. By default that takes a sixth of a busy bot's time."""
    gc.collect()
    gc.freeze()  # what has been imported is never garbage
    gc.set_threshold(10_000)  # so that a click is over before its objects count as long-lived
