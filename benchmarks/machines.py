"""Two processes on PostgreSQL beside two on SQLite, and how long a standby takes to take over."""

import asyncio
import signal
import time
from contextlib import AsyncExitStack

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import cpu_seconds, scratch
from tests.postgres import Postgres, running
from tests.standin.bot import Bot, at
from tests.standin.party import Party
from tests.standin.server import StandIn

TABLES = 100


async def cost(server: Postgres | None, rate: int, moves: int) -> tuple[float, float]:
    """Seconds of CPU a move: in the two bots, and in the database's server."""
    shared = {"DOMINOES_SHARD_COUNT": "2"} | at(server and server.new_database())
    async with AsyncExitStack() as stack:
        folder, discord = stack.enter_context(scratch()), await stack.enter_async_context(StandIn())
        crowd = Crowd(discord, TABLES)
        bots = [Bot(discord, folder, DOMINOES_SHARDS=shard, **shared) for shard in "01"]
        for started, bot in enumerate(bots, 1):
            await (await stack.enter_async_context(bot)).start(shards=started)

        def spent() -> tuple[float, float]:
            return sum(map(cpu_seconds, bots)), server.cpu_seconds if server else 0

        await crowd.sit_down()
        await crowd.play(rate, moves // 5)  # fills the caches
        before = spent()
        made = (await crowd.play(rate, moves)).moves
        return tuple((now - then) / made for now, then in zip(spent(), before, strict=True))


async def take_over(server: Postgres, how: signal.Signals) -> float:
    """Seconds until the standby has answered a click."""
    with scratch() as folder:
        shared = at(server.new_database())
        async with (
            StandIn() as discord,
            Bot(discord, folder, **shared) as first,
            Bot(discord, folder, **shared) as standby,
        ):
            party = Party(discord)
            await first.start()
            await standby.launch()
            await party.sit_down()
            await standby.says("waiting")
            began = time.monotonic()
            first.process.send_signal(how)
            await standby.says("Ready as")
            await party.move()
            return time.monotonic() - began


async def compare(server: Postgres, rate: int, moves: int) -> None:
    # Side by side, so that whatever else the machine is doing falls on both alike.
    (file, _), (bots, its_own) = await asyncio.gather(
        *(cost(s, rate, moves) for s in (None, server))
    )
    print(f"SQLite: {file * 1000:.1f} ms a move")
    print(f"PostgreSQL: {bots * 1000:.1f} ms ({bots / file:.2f} x), and {its_own * 1000:.1f} in it")
    for how in (signal.SIGKILL, signal.SIGSTOP):
        print(f"After {how.name}: {await take_over(server, how):.1f} s")


def main(rate: int = 15, moves: int = 1000) -> None:
    with running(durable=True) as server:
        asyncio.run(compare(server, rate, moves))


if __name__ == "__main__":
    typer.run(main)
