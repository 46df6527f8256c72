"""What a read costs in a large club, against one a tenth of the size."""

import asyncio
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median

import typer

from benchmarks.measure import loop_seconds, scratch
from tests.standin.bot import Bot
from tests.standin.party import Party
from tests.standin.server import StandIn, server_id
from tests.standin.stored import add_matches, member
from tests.standin.world import Interaction, Message

ROUNDS = 60
KEEN = member(0, 0)  # who has played everyone else


async def fill(path: Path, players: int) -> None:
    rng = Random(0)
    others = [member(0, number) for number in range(1, players)]
    pairs = [(KEEN, other) for other in others] + [rng.sample(others, 2) for _ in others]
    await add_matches(path, [(server_id(0), *pair) for pair in pairs])


class Subject:
    """A bot on one of the two databases, and how long its requests took."""

    def __init__(self, discord: StandIn, bot: Bot) -> None:
        self.discord = discord
        self.bot = bot
        self.lounge = discord.channel()
        self.parties = [Party(discord, seed) for seed in range(ROUNDS)]
        # For each request, the seconds of the event loop's CPU and the seconds until its answer.
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    async def timed(self, name: str, request) -> Message:
        await asyncio.sleep(0.03)  # lets the previous request's work finish
        spent = loop_seconds(self.bot)
        event: Interaction = await request
        assert await event.answered()
        await asyncio.sleep(0.01)
        self.times[name].append((loop_seconds(self.bot) - spent, event.delay))
        return event.original

    def median_ms(self, name: str) -> tuple[float, float]:
        loop, whole = zip(*self.times[name], strict=True)
        return median(loop) * 1000, median(whole) * 1000

    async def round(self, number: int) -> None:
        discord = self.discord
        user = KEEN.user_id
        party = self.parties[number]
        someone = member(0, 1 + number * 13).user_id
        await self.timed("A leaderboard", discord.command(self.lounge, someone, "leaderboard"))
        by_rating = discord.command(self.lounge, someone, "leaderboard", by="rating")
        await self.timed("A leaderboard by rating", by_rating)
        page = await self.timed("A page of history", discord.command(self.lounge, user, "history"))
        for _ in range(number // 10):
            await self.timed("A page of history", discord.click(page, user, "Older"))
        await self.timed("Opening a match", discord.pick(page, user, number % 10))
        for _ in range(3):
            await self.timed("A step of a match", discord.click(page, user, "Next"))
        await party.sit_down()
        mover = await party.channel.until(party.on_turn)
        await self.timed("A move", discord.click(party.hands[mover], mover, party.choose(mover)))


async def compare(folders: list[Path]) -> None:
    async with AsyncExitStack() as stack:
        both = []
        for folder in folders:
            discord = await stack.enter_async_context(StandIn())
            both.append(Subject(discord, await stack.enter_async_context(Bot(discord, folder))))
            began = time.monotonic()
            await both[-1].bot.start()
            print(f"Connected in {time.monotonic() - began:.1f} s")
        # They take turns, so that whatever else the machine is doing falls on both alike.
        for number in range(ROUNDS):
            for subject in both:
                await subject.round(number)
    small, large = both
    for name in small.times:
        loop, whole = small.median_ms(name)
        large_loop, large_whole = large.median_ms(name)
        print(
            f"{name}: {large_loop:.1f} ms of the loop ({large_loop / loop:.2f} x),"
            f" answered in {large_whole:.1f} ms ({large_whole / whole:.2f} x)"
        )


def main(players: int = 10_000) -> None:
    with scratch() as small, scratch() as large:
        for count, folder in ((players // 10, small), (players, large)):
            asyncio.run(fill(folder / "dominoes.db", count))
            print(f"{count:,} players: {(folder / 'dominoes.db').stat().st_size / 1e6:,.0f} MB")
        asyncio.run(compare([small, large]))


if __name__ == "__main__":
    typer.run(main)
