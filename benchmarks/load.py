"""A thousand tables under Discord's limits: with fresh board tokens, and then expired ones."""

import asyncio
import subprocess
import time
from pathlib import Path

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


def slow_disk(folder: Path, sync_ms: int) -> dict[str, str]:
    source = Path(__file__).with_name("slow_sync.c")
    library = folder / "slow_sync.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", f"-DSYNC_MS={sync_ms}", source, "-o", library], check=True
    )
    return {"LD_PRELOAD": str(library)}


async def both(tables: int, rate: int, seconds: int, sync_ms: int) -> None:
    with scratch() as folder:
        disk = slow_disk(folder, sync_ms) if sync_ms else {}
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder, **disk) as bot:
            crowd = Crowd(discord, tables)
            await bot.start()
            await crowd.sit_down()
            print(f"{tables:,} tables, board tokens fresh")
            await measure(discord, bot, crowd, rate, seconds)
            discord.rest.board_tokens_expire_at = time.monotonic()
            print(f"{tables:,} tables, every board token expired")
            await measure(discord, bot, crowd, rate, seconds)


def main(tables: int = 1000, rate: int = 80, seconds: int = 60, sync_ms: int = 0) -> None:
    asyncio.run(both(tables, rate, seconds, sync_ms))


if __name__ == "__main__":
    typer.run(main)
