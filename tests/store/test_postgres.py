"""What only PostgreSQL does: claims, commits in doubt, and keeping step with SQLite's schema."""

import asyncio
import re
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest

from dominoes_bot.model.shards import Shards
from dominoes_bot.store import StoreError, files
from dominoes_bot.store.errors import ClaimLost
from dominoes_bot.store.postgres_database import PostgresDatabase
from dominoes_bot.store.postgres_schema import migrations
from tests.postgres import PASSWORD
from tests.standin.audit import ask
from tests.standin.stored import opened

TYPES = {
    "INTEGER": {"bigint", "boolean"},
    "REAL": {"double precision"},
    "TEXT": {"text"},
    "BLOB": {"bytea"},
}
CUT_OFF = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
             WHERE datname = current_database() AND application_name = 'dominoes-bot'"""


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
async def process(url):
    async with AsyncExitStack() as stack:

        async def start(address=url):
            database = PostgresDatabase(address)
            stack.push_async_callback(database.close)
            await database.open()
            return database

        yield start


def add_server(database, number):
    return database.write(lambda db: db.run("INSERT INTO servers (id) VALUES (:id)", id=number))


async def test_the_two_schemas_agree(url, tmp_path):
    path = tmp_path / "club.db"
    async with opened(path), opened(url):
        assert max(migrations()) == len(files.migrations())
    own = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    tables = {name for (name,) in ask(path, own)}
    theirs = {name for (name,) in ask(url, "SELECT relname FROM pg_stat_user_tables")}
    assert theirs == tables | {"claims", "schema_version"}
    for name in tables:
        columns = ask(
            url,
            f"""SELECT column_name, data_type, is_nullable = 'NO', column_default
                FROM information_schema.columns WHERE table_name = '{name}'
                AND table_schema = 'public' ORDER BY ordinal_position""",
        )
        for one, other in zip(ask(path, f"PRAGMA table_info({name})"), columns, strict=True):
            assert (one["name"], bool(one["notnull"] or one["pk"])) == (other[0], other[2])
            assert other[1] in TYPES[one["type"]]
            assert one["dflt_value"] == (other[3] and other[3].split("::")[0].replace("false", "0"))
        keys = ask(
            url,
            f"""SELECT pg_get_constraintdef(oid) FROM pg_constraint
                WHERE conrelid = '{name}'::regclass AND contype = 'f'""",
        )
        assert {re.search(r"\((\w+)\) \w+ (\w+).* (\w+)$", key).groups() for (key,) in keys} == {
            (key["from"], key["table"], key["on_delete"])
            for key in ask(path, f"PRAGMA foreign_key_list({name})")
        }
    indexes = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    named = "SELECT indexrelname FROM pg_stat_user_indexes WHERE indexrelname NOT LIKE '%key'"
    assert {tuple(row) for row in ask(path, indexes)} == {tuple(row) for row in ask(url, named)}


@pytest.mark.parametrize(
    ("other", "free"),
    [(Shards(range(2, 4), 4), True), (Shards(range(1, 3), 4), False), (Shards(), False)],
)
async def test_shards_that_may_overlap_are_not_claimed_twice(process, other, free):
    assert await (await process()).claim(Shards(range(2), 4))
    assert await (await process()).claim(other) == free


async def test_a_process_that_has_lost_its_claim_cannot_commit(process, url):
    first, second = await process(), await process()
    await first.claim(Shards())
    ask(url, CUT_OFF)
    assert await second.claim(Shards())
    await second.close()  # so it is not the lock alone that stops it
    for error in (StoreError, ClaimLost, ClaimLost):
        with pytest.raises(error):
            await add_server(first, 1)
    assert not ask(url, "SELECT * FROM servers")


async def test_a_claim_that_nobody_took_outlasts_its_connection(process, url):
    database = await process()
    await database.claim(Shards())
    ask(url, CUT_OFF)
    with pytest.raises(StoreError):
        await database.renew()
    await add_server(database, 1)
    assert not await (await process()).claim(Shards())


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_commit_whose_answer_is_lost_is_reported_as_it_really_went(process, url, arrives):
    port, cutting = urlsplit(url).port, False

    async def relay(from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)

        async def answers():
            while data := await from_server.read(1 << 16):
                to_bot.write(data)

        answering = asyncio.create_task(answers())
        while (data := await from_bot.read(1 << 16)) and not (cutting and b"; COMMIT" in data):
            to_server.write(data)
        answering.cancel()
        to_server.write(data if arrives else b"")
        await asyncio.sleep(0.1)
        to_server.close(), to_bot.close()

    proxy = await asyncio.start_server(relay, "127.0.0.1")
    database = await process(url.replace(str(port), str(proxy.sockets[0].getsockname()[1])))
    await database.claim(Shards())
    cutting = True
    (outcome,) = await asyncio.gather(add_server(database, 1), return_exceptions=True)
    proxy.close()
    assert isinstance(outcome, StoreError) != arrives
    assert len(ask(url, "SELECT * FROM servers")) == arrives


async def test_an_error_names_neither_the_password_nor_a_row(process, url):
    with pytest.raises(StoreError, match="does not exist") as missing:
        await (await process(url.rpartition("/")[0] + "/none")).version()
    database = await process()
    await database.prepare()
    insert = "INSERT INTO events VALUES (1, 0, NULL, '6|6')"
    with pytest.raises(StoreError, match="not-null") as refused:
        await database.write(lambda db: db.run(insert))
    assert PASSWORD not in str(missing.value) and "6|6" not in str(refused.value)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("UPDATE schema_version SET version = 999", "newer"),
        ("DROP TABLE schema_version", "another"),
    ],
)
async def test_a_database_that_is_not_ours_is_refused(process, url, change, told):
    await (await process()).prepare()
    ask(url, change)
    with pytest.raises(StoreError, match=told):
        await (await process()).prepare()


async def test_look_ups_under_way_survive_the_writer_reconnecting_and_closing(process, url):
    database = await process()
    await database.claim(Shards())
    await database.look_up("SELECT 1")
    ask(url, f"{CUT_OFF} AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')")
    slow = asyncio.create_task(database.look_up("SELECT 7, pg_sleep(0.5)"))
    await asyncio.gather(database.renew(), return_exceptions=True)
    await database.renew()
    await database.close()
    assert (await slow)[0][0] == 7
