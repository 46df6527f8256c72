"""Strangers in different servers, through real processes."""

import asyncio
import time

import pytest

from tests.games.late import all_but_the_end
from tests.standin import audit
from tests.standin.bot import Bot, at
from tests.standin.stored import opened
from tests.standin.stranger import Stranger
from tests.standin.world import eventually


async def play(people, moves=None):
    """Make that many moves, or else play until everyone has the result."""

    def is_over():
        return all(person.offering("New opponent") for person in people)

    while moves != 0 and not is_over():
        waited_for = await eventually(lambda: is_over() or [p for p in people if p.to_play])
        if waited_for is not True:
            await waited_for[0].move()
            moves = moves and moves - 1


async def skip_ahead(bot):
    await bot.kill()
    async with opened(bot.database) as store:
        table = await store.tables.load(1)
        await store.tables.update(table, all_but_the_end(table, time.time()))
    await bot.start()


@pytest.mark.parametrize(("game", "count"), [("all-fives", 2), ("cuban", 4)])
async def test_strangers_finish_a_match_through_a_kill_and_no_name_crosses(
    discord, bot, game, count
):
    people = [Stranger(discord, server) for server in range(count)]
    await bot.start()
    for person in people:
        await person.search(game)
    await asyncio.gather(*(person.tap("Ready") for person in people))
    await play(people, moves=4)
    await bot.kill()
    await bot.start()
    await play(people, moves=4)
    await skip_ahead(bot)
    await play(people)

    assert len(audit.ask(bot.database, "SELECT * FROM results WHERE rated")) == count
    for person in people:
        shown = " ".join(person.ever_shown)
        for other in set(people) - {person}:
            assert other.name not in shown and str(other.user) not in shown
            assert str(other.channel.server_id) not in shown
    assert "Traceback" not in bot.log


async def test_two_who_ask_through_different_processes_meet(discord, tmp_path, postgres):
    settings = at(postgres.new_database()) | {"DOMINOES_SHARD_COUNT": "2"}
    *people, closed = [Stranger(discord, server) for server in (0, 1, 3)]
    discord.rest.closed_inboxes.add(closed.inbox.id)
    async with (
        Bot(discord, tmp_path, DOMINOES_SHARDS="0", **settings) as first,
        Bot(discord, tmp_path, DOMINOES_SHARDS="1", **settings) as second,
    ):
        await first.start()
        await second.start(shards=2)
        await closed.search("draw")
        await eventually(lambda: "Direct Messages" in " ".join(closed.ever_shown))
        for person in people:
            await person.search("draw")
            await person.inbox.until(lambda person=person: person.inbox.messages)
        await asyncio.gather(*(person.tap("Ready") for person in people))
        await play(people, moves=4)

        [(alias,)] = audit.ask(
            first.database, f"SELECT name FROM players WHERE user_id = {closed.user}"
        )
        assert (await first.run("shut-out", alias.lower())).code == 0
        assert (await first.run("shut-out", "Nobody 1")).code == 78
        await closed.search("draw")
        await eventually(lambda: "shut you out" in closed.ever_shown[-1])
        assert "may play online again" in (await first.run("shut-out", alias, "--undo")).output

        await first.run("shut-out", alias)
        async with opened(first.database) as store:
            await store.players.erase(closed.user)
        for code in (0, 78):  # the second finds nothing to lift
            assert (await first.run("shut-out", str(closed.user), "--undo")).code == code
    assert "Traceback" not in first.log + second.log
