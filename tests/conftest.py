import logging

import pytest
import simcord

from dominoes_bot.tables import play
from tests.chat.club import Club, new_bot


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    """The real bot in a simulated server. Any error that it logs fails the test."""
    monkeypatch.setattr(play, "rng", play.rng)  # tests seed the shuffle
    # SimCord otherwise idles 50 ms for each timer, which is most of a long test's time.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
    database = tmp_path / "dominoes.db"
    env = simcord.Env(new_bot(database), shard_count=1)
    await env.start()
    club = Club(env, database)
    await env.settle()
    yield club
    await club.bot.close()
    await env.shutdown()
    env.raise_errors()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert bool(errors) == club.expects_errors, errors
