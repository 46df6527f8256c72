"""Other people's moves while a long history is recounted, and then erased."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from random import Random

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import LATENCY, scratch, spread
from tests.standin.bot import Bot
from tests.standin.server import StandIn, server_id
from tests.standin.stored import add_matches, member

TABLES = 200
GONE = server_id(10_000)  # a server that the bot is not in
LONER = member(1, 0)  # who has played only in direct messages


def sql(path: Path, query: str) -> list[tuple]:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(query).fetchall()


async def beside_play(
    bot: Bot, crowd: Crowd, rate: int, name: str, job: Callable[[], Awaitable]
) -> None:
    began = time.monotonic()
    running = asyncio.create_task(job())
    answers = []
    failed = 0
    log = 0  # the write-ahead log's largest size, in bytes
    while not running.done():
        waits = await crowd.play(rate, 2 * rate, catch_up=False)
        answers += waits.answers
        failed += waits.unanswered + waits.turned_away
        log = max(log, Path(f"{bot.database}-wal").stat().st_size)
    await running
    print(f"{name}, in {time.monotonic() - began:.0f} s, with a log of at most {log / 1e6:.0f} MB")
    print(f"  others' clicks: {spread(answers)}; {failed} failed")


async def measure(matches: int, rate: int) -> None:
    async def erased(club_id: int) -> None:
        while sql(bot.database, f"SELECT 1 FROM servers WHERE id = {club_id}"):
            await asyncio.sleep(0.5)

    async def recount() -> None:
        assert (await bot.run("recount", timeout=600)).code == 0

    async def forget() -> None:
        event = await discord.command(lounge, LONER.user_id, "me")
        for label in ("Forget me", "Erase me for good"):
            await event.answered()
            event = await discord.click(event.original, LONER.user_id, label)
        await erased(-LONER.user_id)

    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            rng = Random(0)
            people = [member(0, number) for number in range(1000)]
            await add_matches(
                bot.database, [(GONE, *rng.sample(people, 2)) for _ in range(matches)]
            )
            await add_matches(bot.database, [(-LONER.user_id, LONER, None)] * matches)
            crowd = Crowd(discord, TABLES)
            lounge = discord.channel()
            await bot.start()
            await crowd.sit_down()
            sql(bot.database, "UPDATE standings SET wins = wins + 1")
            await beside_play(bot, crowd, rate, "A recount that changes every standing", recount)
            await beside_play(bot, crowd, rate, "Forgetting a person", forget)

            await bot.stop()
            await discord.gateway.connected(0)
            sql(bot.database, f"UPDATE servers SET removed = 1 WHERE id = {GONE}")
            await bot.start()
            for party in crowd.parties:
                await party.come_back()
            await beside_play(bot, crowd, rate, "Erasing a server", lambda: erased(GONE))


def main(matches: int = 10_000, rate: int = 40) -> None:
    asyncio.run(measure(matches, rate))


if __name__ == "__main__":
    typer.run(main)
