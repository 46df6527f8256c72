"""What the bot needs of SQLite and PostgreSQL is checked at start."""

from pathlib import Path

import aiosqlite
import pytest

from dominoes_bot.model.seat import Person
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import locks, sqlite
from dominoes_bot.store import postgres as driver
from tests.hosting.host import everything_in, execute, refusal
from tests.standin.bot import Bot, at
from tests.standin.stored import opened


def as_if_sqlite(monkeypatch, *version):
    monkeypatch.setattr(aiosqlite, "sqlite_version_info", version)


def new_database(postgres, options):
    name = postgres.new_database().rpartition("/")[2] + "x"
    execute(postgres.url(), f"CREATE DATABASE {name} TEMPLATE template0 {options}")
    return postgres.url(name)


def test_an_sqlite_that_is_too_old_is_refused(cli, monkeypatch):
    as_if_sqlite(monkeypatch, 3, 34, 1)
    assert "SQLite 3.34.1, and the bot needs 3.36" in refusal(cli("init"))
    assert not everything_in(".")


@pytest.mark.parametrize(
    ("version", "safe"),
    [
        *(((3, 40, 1), False), ((3, 45, 0), False), ((3, 51, 2), False)),
        *(((3, 44, 6), True), ((3, 50, 7), True), ((3, 51, 3), True)),
    ],
)
def test_a_recount_runs_beside_the_bot_only_where_that_is_safe(cli, monkeypatch, version, safe):
    as_if_sqlite(monkeypatch, *version)
    cli("init")
    with locks.claim(Path("dominoes.db"), Shards()):
        recount = cli("recount")
        assert cli("status").exit_code == cli("backup").exit_code == 0
        assert "ok    database" in cli("doctor").stdout
    assert recount.exit_code == 0 if safe else "can corrupt" in refusal(recount)


async def test_a_second_process_is_refused_where_sqlite_is_not_safe_with_two(discord, tmp_path):
    def shard(number):
        return Bot(discord, tmp_path, DOMINOES_SHARD_COUNT="2", DOMINOES_SHARDS=str(number))

    async with shard(0) as first, shard(1) as second:
        await first.start()
        if sqlite.risks_corruption():
            assert "3.51.3 or newer, or PostgreSQL" in refusal(await second.run("run"))
        else:
            await second.start(shards=2)


def test_a_bot_that_starts_during_a_recount_is_told_to_try_again(cli_on, monkeypatch):
    as_if_sqlite(monkeypatch, 3, 40, 1)
    cli = cli_on(file := Path("dominoes.db"))
    cli("init")
    with locks.as_writer(file):
        run = cli("run")
    assert run.exit_code == 1 and "Another command is writing" in run.output


async def test_a_postgres_in_sql_ascii_keeps_any_name(postgres):
    person = Person(1, "Añá 🁫")
    async with opened(new_database(postgres, "ENCODING 'SQL_ASCII'")) as store:
        await store.sanctions.impose(7, person, None)
        assert await store.sanctions.member(7, 1) == (person, None)


def test_a_postgres_in_latin1_is_refused(cli_on, postgres):
    cli = cli_on(new_database(postgres, "ENCODING 'LATIN1'"))
    assert "encoded in LATIN1" in refusal(cli("run"))


def test_a_postgres_that_is_too_old_is_refused(cli_on, monkeypatch, postgres):
    monkeypatch.setattr(driver, "OLDEST", 99)
    cli = cli_on(postgres.new_database())
    assert "Use 99 or newer" in refusal(cli("init"))


async def test_a_role_that_may_not_create_tables_is_refused(discord, tmp_path, postgres):
    url = postgres.new_database()
    role = f"guest_of_{url.rpartition('/')[2]}"
    execute(url, f"CREATE ROLE {role} LOGIN PASSWORD 'x9'")
    execute(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    bot = Bot(discord, tmp_path, **at(f"postgresql://{role}:x9@{url.rpartition('@')[2]}"))
    assert "GRANT" in refusal(await bot.run("run"))
    doctor = await bot.run("doctor")
    assert doctor.code and "FAIL  database" in doctor.output


async def test_commits_wait_for_the_disk_whatever_the_server_prefers(postgres):
    url = postgres.new_database()
    execute(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    async with opened(url) as store:
        assert await store.database.write(lambda db: db.value("SHOW synchronous_commit")) == "on"
