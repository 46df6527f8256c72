"""Tables of people beside a hundred games against the expert, whose searches must not slow them."""

import asyncio

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import LATENCY, scratch, workers_megabytes
from tests.standin.bot import Bot
from tests.standin.server import StandIn


async def side_by_side(games: int, tables: int, seconds: int) -> None:
    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            people = Crowd(discord, tables)
            solo = Crowd(discord, games, "expert")
            await bot.start()
            await people.sit_down()
            await solo.sit_down()
            people_rate = tables / 12.5  # a table of people moves every 12.5 s, as in `load`
            solo_rate = games / 4  # a person answers the computer every 4 s
            people_waits, solo_waits = await asyncio.gather(
                people.play(people_rate, round(people_rate * seconds)),
                solo.play(solo_rate, round(solo_rate * seconds)),
            )
            print(f"{tables} tables of people\n{people_waits}")
            print(f"{games} games against the expert, its reply included\n{solo_waits}")
            print(f"Workers: {workers_megabytes(bot):.0f} MB")


def main(games: int = 100, tables: int = 250, seconds: int = 60) -> None:
    asyncio.run(side_by_side(games, tables, seconds))


if __name__ == "__main__":
    typer.run(main)
