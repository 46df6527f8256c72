"""Files beside the database, which hold hands and secrets and so are for its owner alone."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600
OWNER_ONLY_FOLDER = 0o700


def nearest_existing(path: Path) -> Path:
    path = path.resolve()
    return next(place for place in (path, *path.parents) if place.exists())


def create(file: Path, database: Path) -> None:
    """Make an empty file that belongs to the database's owner, unless there is one already."""
    owners_path = nearest_existing(database)
    with suppress(FileExistsError):
        file.touch(OWNER_ONLY, exist_ok=False)
        _hand_over(file, like=owners_path)


def make_folder(folder: Path, database: Path) -> Path:
    """Make a folder and any that it is in, unless they are there already."""
    if not folder.is_dir():
        make_folder(folder.parent, database)
        owners_path = nearest_existing(database)
        folder.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)
        _hand_over(folder, like=owners_path)
    return folder


def _hand_over(path: Path, like: Path) -> None:
    """Give a new path the same owner as another. If root kept it, the bot would be shut out."""
    if sys.platform != "win32":
        owner = like.stat()
        with suppress(PermissionError):  # only root may give a file away
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def hide_from_others(file: Path) -> None:
    """Make a file private if everyone can read it. One opened only to a group is left alone."""
    with suppress(FileNotFoundError, PermissionError):
        mode = file.stat().st_mode
        if mode & stat.S_IROTH:
            file.chmod(mode & stat.S_IRWXU)


def put_in_place(file: Path, target: Path) -> None:
    """Rename a file once it is safely on the disk, so that a name never stands for half a file."""
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    file.replace(target)
