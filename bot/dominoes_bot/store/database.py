"""Opening, migrating, checking and backing up the database file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

APPLICATION_ID = int.from_bytes(b"DOMO")
BUSY_SECONDS = 2

Db = sqlite3.Connection


class StoreError(Exception):
    """The database cannot be used. The message says why."""


def migrations() -> list[str]:
    """The scripts in order; the nth takes the database to version n."""
    scripts = [
        file for file in files("dominoes_migrations").iterdir() if file.name.endswith(".sql")
    ]
    return [file.read_text("utf-8") for file in sorted(scripts, key=lambda file: file.name)]


def connect(path: Path, mode: str = "rw") -> Db:
    db = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={mode}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    db.row_factory = sqlite3.Row
    try:
        # secure_delete, so that an erased name does not linger in the file.
        db.executescript("PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: Db, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite or the system says into one line that names the file."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot use the database {path}: {cause}") from error


def check(path: Path) -> None:
    """Refuse a file that is not ours before anything is written, and make a new one's folder."""
    with explained(path):
        if path.exists():
            with existing(path):
                return
        path.parent.mkdir(parents=True, exist_ok=True)


def prepare(path: Path) -> None:
    """Create the database or bring it up to date."""
    check(path)
    scripts = migrations()
    # The lock is because processes for different shards may well start together.
    with (
        explained(path),
        FileLock(lock_folder(path) / "migration"),
        closing(connect(path, "rwc")) as db,
    ):
        current = version(db)
        if 0 < current < len(scripts):
            back_up(db, path.with_name(f"{path.name}.before-{current + 1}"))
        db.execute("PRAGMA journal_mode=WAL")
        for script in scripts[current:]:
            db.executescript(script)  # each carries its own BEGIN and COMMIT
        with transaction(db):
            db.execute(f"PRAGMA user_version={len(scripts)}")  # proves that it can be written


@contextmanager
def existing(path: Path) -> Iterator[Db]:
    """A connection to a database that this version understands, as it is."""
    if not path.is_file():
        problem = "is a folder" if path.is_dir() else "does not exist"
        raise StoreError(f"The database {path} {problem}; check DOMINOES_DATABASE")
    with explained(path), closing(connect(path)) as db:
        ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not ours and (version(db) or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise StoreError(f"{path} is another program's database; check DOMINOES_DATABASE")
        if version(db) > len(migrations()):
            raise StoreError(f"The database {path} is from a newer dominoes-bot; upgrade to use it")
        yield db


def version(db: Db) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def lock_folder(path: Path) -> Path:
    folder = path.resolve().with_name(f"{path.resolve().name}.locks")
    folder.mkdir(exist_ok=True)
    return folder


def back_up(db: Db, target: Path) -> None:
    """Write a consistent copy, which appears under its name only when it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        db.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as copy:
            os.fsync(copy.fileno())
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            partial.unlink()
        raise StoreError(f"Cannot write the backup {target}: {error}") from error


def damage(db: Db) -> list[str]:
    """What SQLite finds wrong with the file."""
    faults = [row[0] for row in db.execute("PRAGMA integrity_check") if row[0] != "ok"]
    return faults + [f"an orphan row in {row[0]}" for row in db.execute("PRAGMA foreign_key_check")]
