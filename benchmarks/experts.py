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
            people, solo = Crowd(discord, tables), Crowd(discord, games, "expert")
            await bot.start()
            await people.sit_down()
            await solo.sit_down()
            # Against the computer people move every four seconds; with each other, as under load.
            paces = (people, tables / 12.5), (solo, games / 4)
            waits = await asyncio.gather(
                *(crowd.play(rate, round(rate * seconds)) for crowd, rate in paces)
            )
            print(f"{tables} tables of people\n{waits[0]}")
            print(f"{games} games against the expert, its reply included\n{waits[1]}")
            print(f"Workers: {workers_megabytes(bot):.0f} MB")


def main(games: int = 100, tables: int = 250, seconds: int = 60) -> None:
    asyncio.run(side_by_side(games, tables, seconds))


if __name__ == "__main__":
    typer.run(main)
