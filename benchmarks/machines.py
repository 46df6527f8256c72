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
    """Measure the seconds of CPU a move: in the two bots, and in the database's server."""
    shared = {"DOMINOES_SHARD_COUNT": "2"} | at(server.new_database() if server else None)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(scratch())
        discord = await stack.enter_async_context(StandIn())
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
    """Measure the seconds until the standby has answered a click."""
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
    # They run side by side, so that whatever else the machine is doing falls on both alike.
    (on_sqlite, _), (on_postgres, in_server) = await asyncio.gather(
        cost(None, rate, moves), cost(server, rate, moves)
    )
    print(f"SQLite: {on_sqlite * 1000:.1f} ms a move")
    print(
        f"PostgreSQL: {on_postgres * 1000:.1f} ms ({on_postgres / on_sqlite:.2f} x),"
        f" and {in_server * 1000:.1f} ms in its server"
    )
    for how in (signal.SIGKILL, signal.SIGSTOP):
        print(f"After {how.name}: {await take_over(server, how):.1f} s")


def main(rate: int = 15, moves: int = 1000) -> None:
    with running(durable=True) as server:
        asyncio.run(compare(server, rate, moves))


if __name__ == "__main__":
    typer.run(main)
