"""The copies that lie beside a database: what they are called, and when they go.

`home` is the SQLite file itself, or the name that stands for a PostgreSQL database.
"""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

KEPT_FOR = timedelta(days=30)  # and no longer, since Forget me cannot erase anyone from a copy

_STAMP = "%Y%m%d-%H%M%S"
# These patterns are narrow, so that a file named by the host is never taken for the bot's own.
_DATED = r"\d{8}-\d{6}"
_UNFINISHED = rf"{_DATED}\.partial.*"
_REPLACED = rf"{_DATED}\.replaced(\.again)*(-wal|-shm)?(\.partial)?"
_BEFORE_UPGRADE = r"before-\d{1,3}(\.partial)?(-wal|-shm|-journal)?"
_SCRATCH = r"(.*\.)?scratch-\w{8}"


def automatic_folder(home: Path) -> Path:
    return home.with_name(f"{home.name}.backups")


def dated_name(home: Path) -> str:
    return f"{home.name}.{datetime.now(UTC):{_STAMP}}"


def next_replaced(home: Path) -> Path:
    """Name a new file for a database that is about to be replaced."""
    path = home.with_name(f"{dated_name(home)}.replaced")
    while path.exists():
        path = path.with_name(f"{path.name}.again")
    return path


def automatic(home: Path) -> list[Path]:
    """List the backups that the bot has made by itself, oldest first."""
    return _matching(automatic_folder(home), home, _DATED)


def by_hand(home: Path) -> list[Path]:
    """List what `backup` has put beside the database. Those are the host's to delete."""
    return _matching(home.parent, home, _DATED)


def left_behind(home: Path) -> list[Path]:
    """List what upgrades and restores have kept, and anything that a kill cut short."""
    return [
        *_matching(home.parent, home, _BEFORE_UPGRADE),
        *_matching(home.parent, home, _REPLACED),
        *unfinished(home, home.parent),
        *_matching(home.resolve().parent, home, _SCRATCH),
        *_matching(automatic_folder(home), home, _SCRATCH),
    ]


def unfinished(home: Path, folder: Path) -> list[Path]:
    return [each for each in _matching(folder, home, _UNFINISHED) if each.is_file()]


def latest(home: Path) -> Path | None:
    return max(automatic(home) + by_hand(home), key=made_at, default=None)


def made_at(copy: Path) -> datetime:
    """Read the date from a copy's name, or else from the file."""
    for suffix in reversed(copy.suffixes):
        with suppress(ValueError):
            return datetime.strptime(suffix, f".{_STAMP}").replace(tzinfo=UTC)
    return datetime.fromtimestamp(copy.stat().st_mtime, UTC)


def age(copy: Path) -> timedelta:
    return datetime.now(UTC) - made_at(copy)


def expired(home: Path, kept: int) -> list[Path]:
    """List the copies that are past their time. Backups last longer if over 30 are `kept`."""
    backups_kept_for = max(KEPT_FOR, timedelta(days=kept))
    old_backups = [each for each in automatic(home) if age(each) > backups_kept_for]
    return old_backups + expired_left_behind(home)


def expired_left_behind(home: Path) -> list[Path]:
    return [each for each in left_behind(home) if expiry(each) < datetime.now(UTC)]


def expiry(copy: Path) -> datetime:
    """Say when a copy that was left behind is deleted."""
    written = datetime.fromtimestamp(copy.stat().st_mtime, UTC)
    return min(made_at(copy), written) + KEPT_FOR


def delete(copy: Path) -> None:
    if copy.is_dir():
        shutil.rmtree(copy)
    else:
        copy.unlink(missing_ok=True)


def _matching(folder: Path, home: Path, pattern: str) -> list[Path]:
    name = re.compile(rf"{re.escape(home.name)}\.(?:{pattern})")
    return sorted(each for each in folder.glob("*") if name.fullmatch(each.name))
