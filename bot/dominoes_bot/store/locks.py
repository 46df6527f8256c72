"""One process for each shard. The system drops these locks when a process dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from dominoes_bot.model.shards import Shards
from dominoes_bot.store.database import StoreError, explained, lock_folder


@contextmanager
def claim(path: Path, shards: Shards) -> Iterator[None]:
    with ExitStack() as held:
        with explained(path), FileLock((folder := lock_folder(path)) / "claiming"):
            try:
                for shard in shards.ids:
                    held.enter_context(FileLock(folder / f"{shard}-of-{shards.count}", timeout=0))
                # Under another total, any shard may hold some of our servers.
                for other in folder.glob("*-of-*"):
                    if not other.name.endswith(f"-of-{shards.count}"):
                        with FileLock(other, timeout=0):
                            pass
            except Timeout as taken:
                held_by = Path(taken.lock_file).name.replace("-", " ")
                raise StoreError(
                    f"Another dominoes-bot is already running on {path} (shard {held_by})"
                ) from None
        yield
