"""Three times the clicks that the bot can carry, with few files allowed, and then calm again."""

import asyncio
import resource

import typer

from benchmarks.crowd import Crowd, Waits
from benchmarks.measure import LATENCY, peak_megabytes, scratch, spread
from tests.standin import audit
from tests.standin.bot import Bot
from tests.standin.server import StandIn

FILES = 1024
SATURATED = 30  # clicks awaiting an answer: enough to fill a core, and too few to be turned away


def served(waits: Waits) -> float:
    return len(waits.answers) / waits.seconds


async def measure(tables: int, seconds: int, times: float) -> None:
    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            crowd = Crowd(discord, tables)
            await bot.start()
            resource.prlimit(bot.process.pid, resource.RLIMIT_NOFILE, (FILES, FILES))
            await crowd.sit_down(clock=30, target=500)
            capacity = served(await crowd.click_for(10_000, 15, SATURATED))
            print(f"Capacity: {capacity:.0f} clicks a second")

            print(f"At half of that: {spread((await crowd.click_for(capacity / 2, 10)).answers)}")

            await crowd.click_for(10_000, 10, SATURATED)  # so that nobody starts out overdue
            before = audit.timed_out(bot.database)
            swamped = await crowd.click_for(times * capacity, seconds)
            clicks = len(swamped.answers) + swamped.turned_away + swamped.unanswered
            print(
                f"Offered {clicks / seconds:.0f} a second: {served(swamped):.0f} served in time"
                f" ({served(swamped) / capacity:.0%} of capacity), {swamped.turned_away:,} told to"
                f" try again, {swamped.unanswered:,} unanswered\n  {spread(swamped.answers)}"
            )
            # Waiting for the last answers has taken up to three of the five seconds.
            await crowd.click_for(capacity / 2, 2)
            late = audit.timed_out(bot.database) - before
            calm = await crowd.click_for(capacity / 2, 10)
            failed = calm.turned_away + calm.unanswered
            print(f"At half again, 5 s later: {failed} failed, {spread(calm.answers)}")
            await asyncio.sleep(1)
            print(f"At most {peak_megabytes(bot):.0f} MB")
            print(f"Timed out: {late}")
            print(f"Hands not current: {audit.stale_hands(bot.database, crowd.parties)}")


def main(tables: int = 1000, seconds: int = 30, times: float = 3) -> None:
    asyncio.run(measure(tables, seconds, times))


if __name__ == "__main__":
    typer.run(main)
