import gc
import logging
import os
import shutil
import tempfile
from pathlib import Path

import pytest
import simcord

from tests import shortcuts, timers
from tests.postgres import INITDB, running
from tests.simulated import Club, Dealer, new_bot
from tests.standin import forking
from tests.standin.stored import migrate

MEMORY = Path("/dev/shm")
ROOM_NEEDED = 4 << 30  # bytes


def pytest_configure():
    """Keep temporary files in memory where there is room. PostgreSQL alone makes thousands."""
    if (
        "TMPDIR" not in os.environ
        and MEMORY.is_dir()
        and shutil.disk_usage(MEMORY).free > ROOM_NEEDED
    ):
        os.environ["TMPDIR"] = tempfile.tempdir = str(MEMORY)


def pytest_collection():
    _calm_collector()


def pytest_collection_modifyitems(items):
    """The real process's tests mostly wait, so one worker begins them while the others compute."""
    items.sort(key=lambda item: item.path.parent.name != "process")


def pytest_runtest_setup():
    _calm_collector()


def _calm_collector():
    """Keep earlier tests' garbage, some 2 GB in all. Collecting it takes a tenth of the CPU."""
    gc.freeze()
    gc.set_threshold(2_000_000)


@pytest.fixture(scope="session", autouse=True)
def forks():
    with forking.allowed():
        yield


@pytest.fixture(scope="session")
def postgres():
    if not (INITDB or os.environ.get("REQUIRE_POSTGRES")):
        pytest.skip("PostgreSQL is not installed")
    with running() as server:
        yield server


@pytest.fixture
def address(request, tmp_path):
    """Of a new database: a file, unless the test is marked `on_both`."""
    on = getattr(request, "param", os.environ.get("TEST_ON", "sqlite"))
    if on == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return tmp_path / "dominoes.db"


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database to copy, since migrating takes longer than most tests."""
    path = tmp_path_factory.mktemp("migrated") / "dominoes.db"
    migrate(path)
    return path


@pytest.fixture
async def club(address, migrated, caplog, monkeypatch):
    """The real bot in a simulated server. Any error that it logs fails the test."""
    on_sqlite = isinstance(address, Path)
    if on_sqlite:
        shutil.copy(migrated, address)
    timers.keep_simulated_time(monkeypatch, sees_all_work=on_sqlite)
    shortcuts.register_commands_in_english(monkeypatch)
    shortcuts.read_options_once(monkeypatch)
    shortcuts.compress_pictures_once(monkeypatch)
    shortcuts.read_messages_once(monkeypatch)
    shortcuts.copy_payloads_quickly(monkeypatch)
    shortcuts.run_sql_without_threads(monkeypatch)
    shortcuts.search_lightly(monkeypatch)
    database, dealer = address, Dealer()
    env = simcord.Env(new_bot(database, dealer), shard_count=1, settle_timeout=timers.PATIENCE)
    await env.start()
    club = Club(env, database, dealer)
    await env.settle()
    yield club
    await club.bot.close()
    await env.shutdown()
    env.raise_errors()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert bool(errors) == club.expects_errors, errors
