"""The locks in a folder beside the database. The system drops them when a process dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import private_files, sqlite
from dominoes_bot.store.errors import InUse, NotAlone, Unfit

_ANY_SHARD = "*-of-*"


def folder_of(database: Path) -> Path:
    file = database.resolve()
    return file.with_name(f"{file.name}.locks")


@contextmanager
def holding(database: Path, name: str, wait: bool = True) -> Iterator[None]:
    """Hold one lock. If another process has it, wait, or raise `Timeout` if `wait` is False."""
    folder = private_files.make_folder(folder_of(database), database)
    private_files.create(folder / name, database)
    with FileLock(folder / name, timeout=-1 if wait else 0):
        yield


@contextmanager
def claim(database: Path, shards: Shards) -> Iterator[None]:
    """Claim these shards for this process, or raise `InUse` if another may be serving them."""
    wanted = {f"{shard}-of-{shards.count}" for shard in shards.ids}
    with ExitStack() as held:
        with sqlite.explained(database), holding(database, "claiming"):
            for name in _claimed(database):
                # With a different number of shards, any of them may hold some of our servers.
                if name in wanted or not name.endswith(f"-of-{shards.count}"):
                    raise InUse(
                        f"Another dominoes-bot is already running on {database}"
                        f" (shard {name.replace('-', ' ')}). Stop it first."
                    )
            try:
                held.enter_context(as_writer(database))
            except NotAlone:
                if _claimed(database):
                    raise
                # The writer is a command such as `recount`, so a supervisor should try again.
                raise InUse(f"Another command is writing to {database}. Let it finish.") from None
            for name in wanted:
                held.enter_context(holding(database, name, wait=False))
        yield


@contextmanager
def while_unclaimed(database: Path) -> Iterator[None]:
    """Keep every bot off the database during an upgrade, which would break an older bot."""
    with holding(database, "claiming"):
        if _claimed(database):
            raise Unfit(
                f"An older dominoes-bot is running on {database}, which this one must upgrade."
                " Stop every process first."
            )
        yield


@contextmanager
def as_writer(database: Path) -> Iterator[None]:
    """Take the right to write. If this SQLite is unsafe with two writers, only one may have it."""
    with ExitStack() as held:
        if sqlite.risks_corruption():
            try:
                held.enter_context(holding(database, "writer", wait=False))
            except Timeout:
                raise NotAlone(
                    f"Another dominoes-bot is writing to {database}, and SQLite {sqlite.version()}"
                    " can corrupt a file that two processes write. Stop the other one, or use"
                    " SQLite 3.51.3 or newer, or PostgreSQL."
                ) from None
        yield


def has_been_claimed(database: Path) -> bool:
    """Tell whether a bot has ever served a database at this path."""
    return any(folder_of(database).glob(_ANY_SHARD))


def _claimed(database: Path) -> list[str]:
    """Name the shard locks that some process holds."""
    held = []
    for file in sorted(folder_of(database).glob(_ANY_SHARD)):
        try:
            with FileLock(file, timeout=0):
                pass
        except Timeout:
            held.append(file.name)
    return held
