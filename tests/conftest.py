import gc
import logging
import os

import pytest
import simcord
from cachetools import cached

from dominoes_bot.tables import workers
from tests.postgres import INITDB, running
from tests.simulated import Club, Dealer, new_bot


def pytest_collection_finish():
    """As the bot does: the collector would go through all that is imported, again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


def read_once(read):
    """SimCord otherwise parses every message of a channel each time that someone looks at it."""
    return cached({}, key=lambda env, message: (env.bot, repr(message)))(read)


def long_timers_wait_for_the_test(schedule):
    """SimCord also fires timers in real time, so on a slow machine a turn could run out."""

    def scheduled(env, timer, *args):
        if timer.when - env._virtual_time < 5:
            schedule(env, timer, *args)

    return scheduled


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


@pytest.fixture
async def club(address, caplog, monkeypatch):
    """The real bot in a simulated server. Any error that it logs fails the test."""
    # SimCord otherwise idles 50 ms for each timer, which is most of a long test's time.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
    patient = long_timers_wait_for_the_test(simcord.Env._schedule_timer)
    monkeypatch.setattr(simcord.Env, "_schedule_timer", patient)
    read = read_once(simcord.builders.to_discord_message)
    monkeypatch.setattr(simcord.builders, "to_discord_message", read)
    monkeypatch.setattr(workers, "NICENESS", 0)  # or the other tests would starve them
    database, dealer = address, Dealer()
    env = simcord.Env(new_bot(database, dealer), shard_count=1, settle_timeout=18)
    await env.start()
    club = Club(env, database, dealer)
    await env.settle()
    yield club
    await club.bot.close()
    await env.shutdown()
    env.raise_errors()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert bool(errors) == club.expects_errors, errors
