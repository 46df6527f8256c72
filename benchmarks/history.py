"""Start-up, a move and the leaderboard, with a long history against a short one."""

import asyncio
import shutil
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

import typer

from benchmarks.measure import scratch
from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.table import Person, Seat, Table, Venue
from dominoes_bot.store import Store
from dominoes_bot.tables import play, seating
from tests.standin.bot import Bot
from tests.standin.party import Party
from tests.standin.server import StandIn, server_id

SERVERS, PEOPLE = 10, 100  # people in each; few, so that everyone's own history grows long
TEMPLATES = 50
STARTS, ROUNDS = 7, 40


def member(server: int, number: int) -> Person:
    return Person(10**17 + 10**9 + server * PEOPLE + number, f"player{number}")


def new_match() -> Table:
    now = time.time()
    guest = Seat(member(0, 1), ready=True)
    place, setup = Venue(server_id(0), 1), ServerSettings().setup(KINDS["draw"])
    table = seating.announce(seating.draft(place, setup, member(0, 0), [guest], now), now)
    return play.deal_if_due(table, now, play.shuffle)


def next_step(table: Table, rng: Random) -> Table:
    if table.game.needs_deal:
        return play.deal_if_due(play.all_ready(table), time.time(), play.shuffle)
    (seat,) = table.awaited
    return play.move(table, time.time(), seat, rng.choice(table.game.moves(seat)))


def random_match(rng: Random) -> Table:
    table = new_match()
    while not table.over:
        table = next_step(table, rng)
    return table


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Store]:
    store = Store(path, KINDS)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


async def add_matches(path: Path, count: int) -> None:
    """Store whole matches to 100: a few played ones, over and over between different people."""
    rng = Random(count)
    played = [random_match(rng) for _ in range(TEMPLATES)]

    async def add(table: Table) -> None:
        server = rng.randrange(SERVERS)
        for seat, who in enumerate(rng.sample(range(PEOPLE), 2)):
            table = table.with_seat(seat, person=member(server, who))
        table = await store.tables.insert(replace(table, venue=Venue(server_id(server), 1)))
        await store.tables.update(table, table)  # which records its result
        await store.tables.put_away(table.id)

    async with opened(path) as store:
        for _ in range(count // TEMPLATES):
            await asyncio.gather(*map(add, played))


class Subject:
    """A bot on one of the databases, and its timings in seconds."""

    def __init__(self, discord: StandIn, bot: Bot) -> None:
        self.discord, self.bot = discord, bot
        self.times: dict[str, list[float]] = defaultdict(list)
        self.lounge = discord.channel()
        self.parties = [Party(discord, seed, seed % SERVERS) for seed in range(ROUNDS)]
        for number, party in enumerate(self.parties):
            party.users = [member(number % SERVERS, number + seat).user_id for seat in (2, 3)]

    async def restart(self) -> None:
        if self.bot.process:
            await self.bot.kill()
        began = time.monotonic()
        await self.bot.start()
        await self.leaderboard()
        self.times["Start-up, to the first answer"].append(time.monotonic() - began)

    async def leaderboard(self) -> float:
        event = await self.discord.command(self.lounge, member(0, 0).user_id, "leaderboard")
        await self.lounge.until(lambda: event.original and event.original.embeds)
        return event.age

    async def play(self, party: Party) -> None:
        began = time.monotonic()
        await party.sit_down()
        self.times["Challenge and deal"].append(time.monotonic() - began)
        for _ in range(8):
            user = await party.channel.until(party.on_turn)
            event = await party.click(party.hands[user], user, party.choose(user))
            self.times["A move"].append(event.delay)
            await asyncio.sleep(0.02)  # the other messages finish before the next timing
            self.times["The leaderboard"].append(await self.leaderboard())


async def compare(folders: list[Path]) -> None:
    async with AsyncExitStack() as stack:
        both = []
        for folder in folders:
            discord = await stack.enter_async_context(StandIn())
            both.append(Subject(discord, await stack.enter_async_context(Bot(discord, folder))))
        # In turns, so that whatever else the machine is doing falls on both alike.
        for subject in both * STARTS:
            await subject.restart()
        for number in range(ROUNDS):
            for subject in both:
                await subject.play(subject.parties[number])
    for name in both[0].times:
        short, long = (median(subject.times[name]) * 1000 for subject in both)
        print(f"{name}: median {short:.1f} ms against {long:.1f} ms, {long / short:.2f} x")


def main(few: int = 10_000, many: int = 100_000) -> None:
    with scratch() as short, scratch() as long:
        asyncio.run(add_matches(short / "dominoes.db", few))
        shutil.copy(short / "dominoes.db", long)
        asyncio.run(add_matches(long / "dominoes.db", many - few))
        for count, folder in ((few, short), (many, long)):
            print(f"{count:,} matches: {(folder / 'dominoes.db').stat().st_size / 1e6:,.0f} MB")
        asyncio.run(compare([short, long]))


if __name__ == "__main__":
    typer.run(main)
