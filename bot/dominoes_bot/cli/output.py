"""One clear line and a non-zero exit, for whatever an operator can put right."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings
    from dominoes_bot.store import Store

T = TypeVar("T")

NEEDS_A_PERSON = 78  # the status for "misconfigured", after which a supervisor should not retry


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(status)


@contextmanager
def failing_on(*errors: type[Exception], status: int = 1) -> Iterator[None]:
    try:
        yield
    except errors as error:
        fail(str(error), status)


def load_settings() -> "Settings":
    from dominoes_bot.settings import BadSettings, Settings

    with failing_on(BadSettings, status=NEEDS_A_PERSON):
        settings = Settings.load()
    for name in Settings.unknown():
        typer.echo(f"Warning: {name} is not a setting, so it is ignored", err=True)
    return settings


def with_store(work: Callable[["Store"], Awaitable[T]]) -> T:
    """Run on the existing database, migrated first if it is an older file that no bot is using."""

    async def run(settings: "Settings") -> T:
        async with existing_store(settings.place) as store:
            return await work(store)

    from dominoes_bot.store import StoreError

    with failing_on(StoreError):
        return asyncio.run(run(load_settings()))


@asynccontextmanager
async def existing_store(place: Path | str) -> AsyncIterator["Store"]:
    from dominoes_bot.games import KINDS
    from dominoes_bot.model.shards import Shards
    from dominoes_bot.store import Store, StoreError, files

    store = Store(place, KINDS)
    try:
        if await store.database.version() == len(files.migrations()):
            await store.database.open()
        elif isinstance(place, Path):
            with files.claim(place, Shards()):
                await store.open()
        else:
            raise StoreError(f"{store.database.name} is empty or older; start the bot on it first")
        yield store
    finally:
        await store.close()
