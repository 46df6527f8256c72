"""Many tables that all tap at once, and then again every two seconds."""

import asyncio
import time

import typer

from benchmarks.crowd import Crowd, Timed
from benchmarks.measure import LATENCY, cpu_seconds, scratch
from tests.standin.bot import Bot
from tests.standin.server import StandIn

EVERY = 2  # seconds


async def tap(party: Timed, began: float, taps: int) -> None:
    for number in range(taps):
        await asyncio.sleep(began + EVERY * number - time.monotonic())
        if await party.move():
            party.waits.moves += 1


async def measure(tables: int, taps: int) -> None:
    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            crowd = Crowd(discord, tables)
            await bot.start()
            await crowd.sit_down(target=500)
            waits = crowd.watch()
            began = time.monotonic()
            spent = cpu_seconds(bot)
            await asyncio.gather(*(tap(party, began, taps) for party in crowd.parties))
            waits.seconds = time.monotonic() - began
            print(waits)
            print(f"  {(cpu_seconds(bot) - spent) / waits.seconds:.0%} of a core")


def main(tables: int = 200, taps: int = 10) -> None:
    asyncio.run(measure(tables, taps))


if __name__ == "__main__":
    typer.run(main)
