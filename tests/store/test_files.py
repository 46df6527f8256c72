"""Migrations, and files that must be refused."""

import sqlite3
from contextlib import ExitStack, closing

import aiosqlite
import pytest

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import StoreError, files
from dominoes_bot.store.locks import claim
from dominoes_bot.store.sqlite import connect

CURRENT = len(files.migrations())


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "new folder" / "dominoes?#%.db"
    await files.prepare(path)
    return path


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchone()[0]


def with_migration(monkeypatch, statements):
    script = f"BEGIN; {statements}; PRAGMA user_version={CURRENT + 1}; COMMIT;"
    scripts = [*files.migrations(), script]
    monkeypatch.setattr(files, "migrations", lambda: scripts)


async def test_a_new_database_is_durable_and_current(path):
    async with connect(path) as db:
        names = "journal_mode", "synchronous", "foreign_keys", "user_version"
        assert [await db.value(f"PRAGMA {name}") for name in names] == [
            "wal",
            2,
            1,
            CURRENT,
        ]


def test_each_migration_is_one_transaction_that_sets_its_own_number():
    for number, script in enumerate(files.migrations(), 1):
        statements = [line for line in script.splitlines() if line and not line.startswith("--")]
        assert statements[0].startswith("BEGIN")
        assert statements[-2:] == [f"PRAGMA user_version = {number};", "COMMIT;"]


async def test_a_backup_is_taken_before_a_migration(path, monkeypatch):
    with_migration(monkeypatch, "CREATE TABLE trains (id)")
    await files.prepare(path)
    assert ask(path, "SELECT count(*) FROM trains") == 0
    assert (
        ask(path.with_name(f"{path.name}.before-{CURRENT + 1}"), "PRAGMA user_version") == CURRENT
    )


async def test_a_migration_that_fails_leaves_nothing_behind(path, monkeypatch):
    with_migration(monkeypatch, "CREATE TABLE trains (id); INSERT INTO nowhere VALUES (1)")
    with pytest.raises(StoreError, match="no such table: nowhere"):
        await files.prepare(path)
    assert ask(path, "PRAGMA user_version") == CURRENT
    assert ask(path, "SELECT count(*) FROM sqlite_master WHERE name='trains'") == 0


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (f"PRAGMA user_version={CURRENT + 1}", "newer dominoes-bot"),
        ("PRAGMA application_id=7", "another program"),
        (None, "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(path, change, told):
    if change:
        with closing(sqlite3.connect(path)) as db:
            db.execute(change)
    else:
        path.write_text("Dear diary, " * 100)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=told):
        await files.prepare(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("other", [Shards(range(1, 3), 4), Shards(), Shards(range(7, 8), 8)])
def test_shards_that_may_overlap_cannot_be_claimed_twice(path, other, monkeypatch):
    monkeypatch.setattr(aiosqlite, "sqlite_version_info", (3, 51, 3))
    with ExitStack() as running:
        running.enter_context(claim(path, Shards(range(2), 4)))
        running.enter_context(claim(path, Shards(range(2, 4), 4)))
        with pytest.raises(StoreError, match="already running"):
            running.enter_context(claim(path, other))
    with claim(path, other):
        pass
