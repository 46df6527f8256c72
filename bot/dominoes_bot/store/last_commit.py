"""A note, outside the database, of the last change that each process made to a table.

A database that lacks that change has gone back in time, however that was done.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dominoes_bot.model.table import Table
from dominoes_bot.store import locks, private_files, provenance
from dominoes_bot.store.db import Db

_FILE_PREFIX = "last-commit-"
_WIDTH = 100  # bytes; each note is padded to this, so that it overwrites all of the one before


class LastCommit(BaseModel):
    went_back: float  # `Provenance.went_back`, as it was when the note was written
    table: int
    revision: int


def note_taker(home: Path, shard: int, went_back: float) -> Callable[[Table], None]:
    """Create the note's file beside `home`, and give a function to call after each commit.

    The note is not synced to the disk. A power cut can leave it older than the database, which
    raises no false alarm.
    """
    path = private_files.make_folder(locks.folder_of(home), home) / f"{_FILE_PREFIX}{shard}"
    private_files.create(path, home)

    def note(table: Table) -> None:
        last = LastCommit(went_back=went_back, table=table.id, revision=table.stored.revision)
        with suppress(OSError), path.open("r+b", buffering=0) as file:  # the move is saved anyway
            file.write(last.model_dump_json().encode().ljust(_WIDTH))

    return note


async def any_lost(db: Db, home: Path) -> bool:
    """Tell whether the database lacks a commit that was noted here."""
    went_back = (await provenance.read(db)).went_back
    for note in _notes(home):
        if note.went_back < went_back:
            continue  # the database has been made safe since this was noted
        if note.went_back > went_back or not await _is_kept(db, note):
            return True
    return False


async def _is_kept(db: Db, note: LastCommit) -> bool:
    revision = await db.value("SELECT revision FROM tables WHERE id = :id", id=note.table)
    if revision is None:  # it has been deleted since, unless its number has yet to be given out
        return note.table <= await db.last_number("tables")
    return bool(revision >= note.revision)


def _notes(home: Path) -> Iterator[LastCommit]:
    for file in locks.folder_of(home).glob(f"{_FILE_PREFIX}*"):
        with suppress(OSError, ValidationError):  # it is empty until the first commit
            yield LastCommit.model_validate_json(file.read_bytes())
