"""The bot never serves from the wrong database."""

import asyncio
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from filelock import FileLock

from dominoes_bot.store import StoreError, provenance
from tests.hosting.host import (
    RELEASES,
    add_automatic,
    everything_in,
    let_days_pass,
    put_release,
    refusal,
)
from tests.postgres import PASSWORD, on_both
from tests.standin import audit
from tests.standin.bot import Bot, at
from tests.standin.faults import Call
from tests.standin.party import Party
from tests.standin.world import PATIENCE

ANY_TABLE = "SELECT 1 FROM pg_stat_user_tables"


def has_served(discord, command="dominoes"):
    discord.rest.sync(Call("sync", [{"name": command, "type": 1}], []))


async def until_no_claims(url):
    """The server drops a process's locks a moment after that process has gone."""
    held = """SELECT 1 FROM pg_locks JOIN pg_database ON oid = database
              WHERE locktype = 'advisory' AND datname = current_database()"""
    async with asyncio.timeout(PATIENCE):
        while audit.ask(url, held):
            await asyncio.sleep(0.02)


async def test_a_mistyped_setting_is_refused_and_leaves_no_file(discord, tmp_path):
    has_served(discord)
    bot = Bot(discord, tmp_path, DOMINOES_DATABASE="", DOMINOES_DATABSE="data/club.db")
    line = refusal(await bot.run("run"))
    assert str(tmp_path / "dominoes.db") in line and "`dominoes-bot init`" in line
    assert "DOMINOES_DATABSE is not a setting" in line
    assert not everything_in(tmp_path) and not discord.gateway.identifies


async def test_an_emptied_file_is_refused_until_init_makes_it_new_on_purpose(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    await bot.kill()
    bot.file.write_bytes(b"")
    add_automatic(bot.file, RELEASES["1.1.0"], 1)
    before = everything_in(bot.file.parent)
    assert before[Path(f"{bot.file}-wal")]

    run, doctor, status = [await bot.run(each) for each in ("run", "doctor", "status")]
    assert str(bot.file) in refusal(run) and "empty" in refusal(status)
    assert (
        doctor.code and f"FAIL  database: {refusal(run).removeprefix('Error: ')}" in doctor.output
    )
    assert everything_in(bot.file.parent) == before

    made = await bot.run("init")
    (spared,) = bot.file.parent.glob("*.replaced")
    assert made.code == 0 and str(spared) in made.output
    await bot.start()
    assert "in use already" in refusal(await bot.run("init"))
    await party.sit_down()
    assert audit.ask(bot.file, "SELECT id FROM tables")[0][0] > 1, "old buttons would find it"


async def test_an_empty_postgres_is_refused_until_init(discord, tmp_path, postgres):
    has_served(discord)
    url = postgres.new_database()
    async with Bot(discord, tmp_path, **at(url)) as bot:
        line = refusal(await bot.run("run"))
        assert url.rpartition("@")[2] in line and PASSWORD not in line
        assert "`dominoes-bot copy`" in line
        assert not audit.ask(url, ANY_TABLE) and not everything_in(tmp_path)
        assert (await bot.run("init")).code == 0
        await bot.start()


async def test_another_programs_commands_do_not_hinder_a_first_run(discord, bot):
    has_served(discord, "weather")
    await bot.start()
    assert "(new, so empty)" in bot.log
    assert bot.file.stat().st_mode & 0o777 == 0o600


async def test_a_process_that_starts_beside_the_first_needs_nothing(discord, tmp_path, postgres):
    settings = at(postgres.new_database()) | {"DOMINOES_SHARD_COUNT": "2"}
    async with (
        Bot(discord, tmp_path, **settings, DOMINOES_SHARDS="0") as first,
        Bot(discord, tmp_path, **settings, DOMINOES_SHARDS="1") as second,
    ):
        asking = discord.hold(lambda call: call.route == "list_commands" and not first.process)
        await second.launch()
        await asking.sprung()  # it has found no database, and will now be told of the commands
        await first.start()
        await first.says("Registered the /dominoes commands")
        asking.release()
        await discord.gateway.connected(2)


async def test_a_moved_file_is_deleted_in_time(discord, tmp_path, postgres):
    url = postgres.new_database()
    async with Bot(discord, tmp_path, **at(url)) as server:
        await put_release("1.1.0", server.file)
        await server.start()  # by mistake, before copying
        assert "already running" in refusal(await server.run("copy"))
        assert server.file.read_bytes() == RELEASES["1.1.0"].read_bytes()
        await server.kill()
        await until_no_claims(url)
        assert (await server.run("copy")).code == 0

        audit.ask(server.file, f"UPDATE provenance SET moved = moved - {31 * 86400}")
        let_days_pass(server.file, 31)
        await server.start()
        await server.says("Deleted the old copy", times=2)
    assert "gone back" not in server.log
    assert not server.file.exists() and not list(tmp_path.glob("*.before-*"))
    assert len(audit.ask(url, "SELECT * FROM tables")) > 30


def test_a_moved_file_is_neither_served_nor_backed_up(cli_on, postgres):
    shutil.copy(RELEASES["1.1.0"], file := Path("dominoes.db"))
    assert cli_on(postgres.new_database())("copy").exit_code == 0
    for command in ("run", "backup"):
        assert "was moved to PostgreSQL" in refusal(cli_on(file)(command))


def test_a_copy_that_dies_as_it_commits_can_be_run_again_with_nothing_lost(
    cli_on, postgres, monkeypatch
):
    async def mark_and_die(db):
        await mark_moving(db)
        raise StoreError("The power has gone")

    shutil.copy(RELEASES["1.1.0"], file := Path("dominoes.db"))
    url = postgres.new_database()
    mark_moving = provenance.mark_moving
    with monkeypatch.context() as dying:
        dying.setattr(provenance, "mark_moving", mark_and_die)
        assert cli_on(url)("copy").exit_code == 1
    assert "`dominoes-bot copy` once more" in refusal(cli_on(file)("run"))
    asyncio.run(until_no_claims(url))
    assert cli_on(url)("copy").exit_code == 0
    secrets = "SELECT id, secret FROM tables ORDER BY id"
    assert list(map(tuple, audit.ask(url, secrets))) == list(map(tuple, audit.ask(file, secrets)))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_an_interrupted_copy_writes_nothing(discord, tmp_path, postgres, stop):
    url = postgres.new_database()
    bot = Bot(discord, tmp_path, **at(url))
    await put_release("1.1.0", bot.file)
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'transactionid' AND NOT granted"
    with psycopg.connect(url) as obstacle:
        # The copy creates this table last, and so waits here in the middle of its transaction.
        obstacle.execute("CREATE TABLE erasures ()")
        copying = await bot.begin(["copy"])
        async with asyncio.timeout(PATIENCE):
            while not audit.ask(url, waiting):
                await asyncio.sleep(0.05)
        copying.send_signal(stop)
        assert await copying.wait() == 128 + stop
        obstacle.rollback()
    assert not audit.ask(url, ANY_TABLE)
    assert audit.ask(bot.file, "SELECT 1 FROM provenance WHERE moved IS NULL AND NOT moving")


@contextmanager
def older_bot_on_shard_0_of_2(place):
    """It holds the lock that every release has taken."""
    if isinstance(place, str):
        with psycopg.connect(place, autocommit=True) as db:
            db.execute("SELECT pg_advisory_lock(2, 0)")
            yield
    else:
        with FileLock(f"{place}.locks/0-of-2"):
            yield


@on_both
def test_no_upgrade_is_made_under_an_older_bot(cli_on, tmp_path, address):
    asyncio.run(put_release("1.1.0", address))
    shard = {"DOMINOES_SHARD_COUNT": "2", "DOMINOES_SHARDS": "1"}
    with older_bot_on_shard_0_of_2(address):
        line = refusal(cli_on(address)("run", env=shard))
    assert "older dominoes-bot" in line and "Stop every process" in line
    assert "voided_at" not in audit.ask(address, "SELECT * FROM tables")[0].keys()  # noqa: SIM118
    assert not list(tmp_path.glob("*.before-*"))


@pytest.mark.parametrize(
    ("release", "address"),
    [("1.0.0", "sqlite"), ("1.1.0", "sqlite"), ("1.1.0", "postgres")],
    indirect=["address"],
)
async def test_each_releases_database_is_upgraded_and_played_on(
    discord, tmp_path, address, release
):
    has_served(discord)
    await put_release(release, address)
    friends, loner = Party(discord), Party(discord, level="easy")
    async with Bot(discord, tmp_path, **at(address), DOMINOES_BACKUPS="7") as bot:
        await bot.start()
        for party in (friends, loner):
            await party.sit_down(hands=1)
            await party.finish()
        asked = await discord.command(friends.channel, friends.users[0], "leaderboard")
        await friends.channel.until(lambda: asked.original and asked.original.text)
        await bot.says("Backed up to")
    assert "1 win, 0 losses" in asked.original.text and "0 wins, 1 loss" in asked.original.text
    assert not audit.ask(address, "SELECT 1 FROM tables WHERE practice")
    assert "Traceback" not in bot.log and "gone back" not in bot.log
    (before,) = tmp_path.glob("*.before-*")
    assert audit.ask(before, "PRAGMA user_version")[0][0] == int(before.suffix[8:]) - 1
    assert not any(each.stat().st_mode & 0o077 for each in tmp_path.glob("*.db*"))


def test_a_home_folder_that_does_not_exist_is_named(cli, monkeypatch):
    monkeypatch.setenv("DOMINOES_DATABASE", "~nobodyhere/games.db")
    assert "DOMINOES_DATABASE: there is no home folder ~nobodyhere" in refusal(cli("run"))


def test_a_copy_into_a_club_is_refused_before_the_file_is_touched(cli_on, postgres):
    shutil.copy(RELEASES["1.0.0"], "dominoes.db")
    asyncio.run(put_release("1.1.0", url := postgres.new_database()))
    cli = cli_on(url)
    before = everything_in(".")
    assert "in use already" in refusal(cli("copy"))
    assert everything_in(".") == before
