"""One clear line and a non-zero exit, for whatever an operator can put right."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings
    from dominoes_bot.store.database import Db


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
        return Settings.load()


@contextmanager
def open_database() -> Iterator["Db"]:
    """The existing database, migrated first if it is an older one that no bot is using."""
    from dominoes_bot.model.shards import Shards
    from dominoes_bot.store import StoreError, database, locks

    path = load_settings().database
    with failing_on(StoreError), database.existing(path) as db:
        if database.version(db) < len(database.migrations()):
            with locks.claim(path, Shards()):
                database.prepare(path)
        yield db
