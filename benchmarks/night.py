"""The first round of a full night, in one channel and under Discord's limits."""

import asyncio
import time

import typer

from benchmarks.measure import LATENCY, scratch
from tests.standin.bot import Bot
from tests.standin.night import Knockout
from tests.standin.server import StandIn


async def measure(entrants: int) -> None:
    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            night = Knockout(discord)
            await bot.start()
            await night.start(entrants)
            began = time.monotonic()
            await night.channel.until(lambda: len(night.showing("Forfeit")) == entrants // 2, 120)
            refused = sum(n for (_, status), n in discord.rest.served.items() if status == 429)
            print(f"{entrants // 2} tables in {time.monotonic() - began:.0f} s; 429s: {refused}")


def main(entrants: int = 64) -> None:
    asyncio.run(measure(entrants))


if __name__ == "__main__":
    typer.run(main)
