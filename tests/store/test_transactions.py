"""Transactions, which a driver alone would let tasks share."""

import asyncio

import pytest

from dominoes_bot.store import Store, StoreError
from tests.postgres import on_both

pytestmark = on_both


@pytest.fixture
async def database(address):
    store = Store(address, {})
    await store.open()
    yield store.database
    await store.close()


def adding(*ids):
    async def work(db):
        for each in ids:
            await db.run("INSERT INTO servers (id) VALUES (:id)", id=each)
        return ids

    return work


async def servers(database):
    return [each for (each,) in await database.look_up("SELECT id FROM servers ORDER BY id")]


async def test_a_write_that_fails_is_undone_whole_and_alone(database):
    writes = adding(1, 2), adding(3, 1), adding(4)
    first, failed, last = await asyncio.gather(*map(database.write, writes), return_exceptions=True)
    assert (first, type(failed), last) == ((1, 2), StoreError, (4,))
    assert await servers(database) == [1, 2, 4]


async def test_half_a_write_is_never_seen_and_cancelling_does_not_cut_it_short(database):
    halfway, go_on = asyncio.Event(), asyncio.Event()

    async def slowly(db):
        await adding(1)(db)
        halfway.set()
        await go_on.wait()
        await adding(2)(db)

    writing = asyncio.create_task(database.write(slowly))
    await halfway.wait()
    assert await servers(database) == []
    writing.cancel()
    go_on.set()
    await database.write(adding(3))
    assert await servers(database) == [1, 2, 3]


async def test_a_busy_process_commits_writes_that_come_apart_together(database):
    async def seen_by_others(db):
        return await servers(database)

    async def pair(first):
        writing = asyncio.create_task(database.write(adding(first)))
        for _ in range(3):
            await asyncio.sleep(0)
        return (await asyncio.gather(database.write(seen_by_others), writing))[0]

    assert await pair(1) == [1]
    database.gathering = 0.5
    assert await pair(2) == [1]
    assert await servers(database) == [1, 2]


async def test_a_closed_database_says_so(database):
    await database.close()
    for late in (servers(database), database.write(adding(1))):
        with pytest.raises(StoreError, match="has been closed"):
            await late
