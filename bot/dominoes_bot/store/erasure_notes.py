"""A note, outside the database, of each Forget me, so that no earlier state brings anyone back.

Each is a file whose name is the person's mark, which is a hash, and whose text is the time.
"""

from contextlib import suppress
from pathlib import Path

from dominoes_bot.store import erasure, locks, private_files

_FILE_PREFIX = "forgotten-"


def take(home: Path, user_id: int, at: float) -> None:
    with suppress(OSError):  # beside PostgreSQL there may be no disk to write on
        folder = private_files.make_folder(locks.folder_of(home), home)
        path = folder / f"{_FILE_PREFIX}{erasure.mark_of(user_id)}"
        private_files.create(path, home)
        path.write_text(repr(at))


def read(home: Path, now: float) -> dict[str, float]:
    """Give the time of each note by its mark, and delete any that are no longer needed."""
    erased_at = {}
    for path in locks.folder_of(home).glob(f"{_FILE_PREFIX}*"):
        with suppress(OSError, ValueError):
            at = float(path.read_text())
            if at > now - erasure.REMEMBERED_FOR:
                erased_at[path.name.removeprefix(_FILE_PREFIX)] = at
            else:
                path.unlink()
    return erased_at
