"""What can go wrong with a database. Each message is one line, fit to show to its host."""

import logging
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


class StoreError(Exception):
    """The database cannot be used just now."""


class NoRoom(StoreError):
    """The disk is full."""


class ClaimLost(StoreError):
    """The database has changed behind this process, so nothing in its memory can be trusted."""


class Unfit(StoreError):
    """Waiting would not help. The message gives the cause and the remedy."""


class Damaged(Unfit):
    """Part of what was stored cannot be read."""

    def __init__(self, name: object, fault: str) -> None:
        fault = textwrap.shorten(fault, 200)  # it may quote the damage, line breaks and all
        super().__init__(
            f"{name} is damaged ({fault}). Put a sound backup back with `dominoes-bot restore`."
        )
        self.fault = fault


class NotOurs(Unfit):
    """The database is sound, but is another program's."""


class InUse(Unfit):
    """Another process holds the database."""


class NotAlone(Unfit):
    """Another process is writing to the file, and this SQLite is not safe with two."""


@contextmanager
def if_possible() -> Iterator[None]:
    """Log a failure and go on. This is for housekeeping, without which no move is lost."""
    try:
        yield
    except StoreError as error:
        logger.warning("%s", error)
