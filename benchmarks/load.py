"""A thousand tables under Discord's limits: first with fresh board tokens, then with none."""

import asyncio

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import LATENCY, cpu_seconds, memory, scratch
from tests.standin.bot import Bot
from tests.standin.server import StandIn


async def measure(discord: StandIn, bot: Bot, crowd: Crowd, rate: int, seconds: int) -> None:
    discord.rest.served.clear()
    discord.rest.received = 0
    spent = cpu_seconds(bot)
    waits = await crowd.play(rate, rate * seconds)
    print(waits)
    print(f"  {(cpu_seconds(bot) - spent) / waits.seconds:.0%} of a core, {memory(bot)}")
    print(f"  {discord.rest.received / waits.moves / 1000:.1f} KB uploaded a move")
    print(f"  global 429s so far: {discord.rest.limits.global_refusals}")
    for (route, status), count in sorted(discord.rest.served.items()):
        print(f"  {count:8,} {route} {status}")


async def both(tables: int, rate: int, seconds: int) -> None:
    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            crowd = Crowd(discord, tables)
            await bot.start()
            await crowd.sit_down()
            print(f"{tables:,} tables, board tokens fresh")
            await measure(discord, bot, crowd, rate, seconds)
            discord.rest.board_tokens_expired = True
            print(f"{tables:,} tables, every board token expired")
            await measure(discord, bot, crowd, rate, seconds)


def main(tables: int = 1000, rate: int = 80, seconds: int = 60) -> None:
    asyncio.run(both(tables, rate, seconds))


if __name__ == "__main__":
    typer.run(main)
