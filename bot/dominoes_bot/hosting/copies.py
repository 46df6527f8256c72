"""The copies that lie beside a database: what they are called, and when they go.

`home` is the SQLite file itself, or the name that stands for a PostgreSQL database.
"""

import glob
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

KEPT_FOR = timedelta(days=30)  # since Forget me cannot reach into a copy

_STAMP = "%Y%m%d-%H%M%S"
_ANY_STAMP = f"{'[0-9]' * 8}-{'[0-9]' * 6}"


def daily_folder(home: Path) -> Path:
    return home.with_name(f"{home.name}.backups")


def dated_name(home: Path) -> str:
    return f"{home.name}.{datetime.now(UTC):{_STAMP}}"


def next_replaced(home: Path) -> Path:
    """Name a new file for a database that is about to be replaced."""
    path = home.with_name(f"{dated_name(home)}.replaced")
    while path.exists():
        path = path.with_name(f"{path.name}.again")
    return path


def dailies(home: Path) -> list[Path]:
    """List the daily backups, oldest first."""
    return _matching(daily_folder(home), home, _ANY_STAMP)


def by_hand(home: Path) -> list[Path]:
    """List what `backup` has put beside the database. Those are the host's to delete."""
    return _matching(home.parent, home, _ANY_STAMP)


def left_behind(home: Path) -> list[Path]:
    """List what upgrades and restores have kept, and anything that a kill cut short."""
    patterns = "before-[0-9]*", f"{_ANY_STAMP}.replaced*", f"{_ANY_STAMP}.partial", "scratch-*"
    return [path for pattern in patterns for path in _matching(home.parent, home, pattern)]


def unfinished(home: Path, folder: Path) -> list[Path]:
    return _matching(folder, home, f"{_ANY_STAMP}.partial*")


def latest(home: Path) -> Path | None:
    return max(dailies(home) + by_hand(home), key=made, default=None)


def made(copy: Path) -> datetime:
    """Read the date from a copy's name, or else from the file."""
    for suffix in reversed(copy.suffixes):
        with suppress(ValueError):
            return datetime.strptime(suffix, f".{_STAMP}").replace(tzinfo=UTC)
    return datetime.fromtimestamp(copy.stat().st_mtime, UTC)


def age(copy: Path) -> timedelta:
    return datetime.now(UTC) - made(copy)


def expired(home: Path, kept: int) -> list[Path]:
    """List the copies that are past their time. A host who keeps more dailies keeps them longer."""
    dailies_kept_for = max(KEPT_FOR, timedelta(days=kept))
    old_dailies = [each for each in dailies(home) if age(each) > dailies_kept_for]
    return old_dailies + [each for each in left_behind(home) if expiry(each) < datetime.now(UTC)]


def expiry(left: Path) -> datetime:
    """Say when a copy that was left behind is deleted."""
    written = datetime.fromtimestamp(left.stat().st_mtime, UTC)
    return min(made(left), written) + KEPT_FOR


def delete(copy: Path) -> None:
    if copy.is_dir():
        shutil.rmtree(copy)
    else:
        copy.unlink(missing_ok=True)


def _matching(folder: Path, home: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(f"{glob.escape(home.name)}.{pattern}"))
