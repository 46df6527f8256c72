"""What a move between two people costs in CPU, beside a bare bot that makes the same calls."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import cpu_seconds, scratch
from tests.standin.bot import PROGRAM, Bot
from tests.standin.server import StandIn

FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))
TABLES = 100
RATE = 40  # slow enough for each table that few board edits are merged


async def cost(name: str, program: Sequence[str], moves: int) -> float:
    """Measure the seconds of CPU a move. Deals, results and new matches are charged to moves."""
    with scratch() as folder:
        async with StandIn() as discord, Bot(discord, folder, program) as bot:
            crowd = Crowd(discord, TABLES)
            await bot.start()
            await crowd.sit_down()
            await crowd.play(RATE, moves // 3, catch_up=False)  # fills the caches
            spent_before = cpu_seconds(bot)
            calls_before = discord.rest.served.total()
            sent_before = discord.rest.received
            made = (await crowd.play(RATE, moves, catch_up=False)).moves
            spent = cpu_seconds(bot) - spent_before
            calls = discord.rest.served.total() - calls_before
            sent = discord.rest.received - sent_before
    each = f"{spent / made * 1000:.2f} ms, {calls / made:.2f} calls and {sent / made / 1000:.1f} KB"
    print(f"{name}: {each} a move")
    return spent / made


async def compare(moves: int) -> None:
    # They run side by side, so that whatever else the machine is doing falls on both alike.
    floor, bot = await asyncio.gather(cost("Floor", FLOOR, moves), cost("Bot", PROGRAM, moves))
    print(f"{bot / floor:.2f} x the floor")


def main(moves: int = 4000) -> None:
    asyncio.run(compare(moves))


if __name__ == "__main__":
    typer.run(main)
