"""What the commands share: their settings, their database, and how they fail.

Whatever a host can put right gets one clear line and a non-zero exit.
"""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings
    from dominoes_bot.store import Store
    from dominoes_bot.store.db import Database

T = TypeVar("T")

NEEDS_A_PERSON = 78  # the exit status of a refusal, which a supervisor should not retry
TERMINATED = 128 + signal.SIGTERM  # the exit status that a shell gives for that signal


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(status)


def refuse(message: str) -> NoReturn:
    fail(message, NEEDS_A_PERSON)


@contextmanager
def failing_on(*errors: type[Exception], status: int = 1) -> Iterator[None]:
    try:
        yield
    except errors as error:
        fail(str(error), status)


@contextmanager
def explaining_the_store() -> Iterator[None]:
    from dominoes_bot.store.errors import StoreError, Unfit

    with failing_on(StoreError), failing_on(Unfit, status=NEEDS_A_PERSON):
        yield


def read_settings() -> "Settings":
    from dominoes_bot.settings import BadSettings, Settings

    with failing_on(BadSettings, status=NEEDS_A_PERSON):
        return Settings.load()


def load_settings() -> "Settings":
    """Read the settings, and warn of any variable that only looks like one."""
    settings = read_settings()
    for name in settings.unknown():
        typer.echo(f"Warning: {name} is not a setting, so it is ignored", err=True)
    return settings


def run_async(work: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":  # psycopg cannot work on the default loop there
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(work)
    return asyncio.run(work)


def with_database(settings: "Settings", work: Callable[["Database"], Awaitable[T]]) -> T:
    """Run a job on the database as it is. SIGTERM stops it as tidily as Ctrl-C does."""
    from dominoes_bot.store import database_at

    async def run() -> T:
        loop = asyncio.get_running_loop()
        job = asyncio.create_task(work_and_close())
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(job.cancel))
        return await job

    async def work_and_close() -> T:
        database = database_at(settings.place)
        try:
            return await work(database)
        finally:
            await database.close()

    # Without a handler, whatever the store logs would be printed above a refusal's one line.
    logging.getLogger("dominoes_bot").addHandler(logging.NullHandler())
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        with explaining_the_store():
            return run_async(run())
    except asyncio.CancelledError:
        fail("stopped before it was done", TERMINATED)
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)


def with_store(work: Callable[["Store"], Awaitable[T]], settings: "Settings | None" = None) -> T:
    """Run on the existing database, upgraded first if it is an older file that no bot is using."""

    async def run(place: Path | str) -> T:
        async with existing_store(place) as store:
            return await work(store)

    place = (settings or load_settings()).place
    with explaining_the_store():
        return run_async(run(place))


@asynccontextmanager
async def existing_store(place: Path | str) -> AsyncIterator["Store"]:
    from dominoes_bot.games import KINDS
    from dominoes_bot.store import Store, files
    from dominoes_bot.store.errors import Unfit

    store = Store(place, KINDS)
    try:
        version = await store.database.require_existing()
        is_current = version == len(files.migrations())
        if is_current:
            await store.database.open()
        elif isinstance(place, Path):
            await store.open()  # which upgrades the file
        else:
            raise Unfit(
                f"{store.database.name} is from an older version. Start the bot on it once."
            )
        yield store
    finally:
        await store.close()
