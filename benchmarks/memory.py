"""Resident memory at a thousand live tables, as moves and whole matches go by."""

import asyncio

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import memory, scratch
from tests.standin.bot import Bot
from tests.standin.server import StandIn

READINGS = 10
RATE = 200  # moves a second, which is as fast as the bot can go
AT_ONCE = 8  # moves awaiting an answer, so that no backlog builds


async def watch(tables: int, moves: int) -> None:
    with scratch() as folder:
        async with StandIn() as discord, Bot(discord, folder) as bot:
            crowd = Crowd(discord, tables)
            await bot.start()
            print(f"No tables: {memory(bot)}")
            await crowd.sit_down()
            print(f"{tables:,} tables: {memory(bot)}")
            made = 0
            for _ in range(READINGS):
                waits = await crowd.play(RATE, moves // READINGS, AT_ONCE)
                made += waits.moves
                print(
                    f"{made:,} moves: {memory(bot)} ({waits.moves / waits.seconds:.0f}"
                    f" moves a second, {waits.unanswered} unanswered)"
                )


def main(tables: int = 1000, moves: int = 100_000) -> None:
    asyncio.run(watch(tables, moves))


if __name__ == "__main__":
    typer.run(main)
