"""A kill and a restart, with many tables in play and far more that were walked away from."""

import asyncio
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import typer

from benchmarks.crowd import Crowd
from benchmarks.measure import LATENCY, peak_megabytes, scratch
from dominoes_bot.chat.displays.board import LONGEST_GAP
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import Venue
from dominoes_bot.store.open_tables import Rest
from dominoes_bot.store.tables import Posts
from dominoes_bot.tables import clocks
from dominoes_bot.tables.sleep import REST_WITHIN
from tests.standin import audit
from tests.standin.bot import Bot
from tests.standin.server import StandIn
from tests.standin.stored import member, new_match, next_step, opened
from tests.standin.world import Channel, Message

CLOCK = 60
CHANNELS = 500
STRUCK = "SELECT channel_id FROM tables JOIN seats ON table_id = id WHERE strikes"


async def abandon(path: Path, channels: list[Channel], count: int) -> None:
    """Store matches for two that have no clock and were last touched a day ago."""
    rng = Random(0)
    then = time.time() - clocks.DAY

    async def add(number: int) -> None:
        channel = channels[number % len(channels)]
        table = new_match()
        for _ in range(rng.randrange(40)):
            moved = next_step(table, rng)
            if not moved.over:
                table = moved
        for seat in (0, 1):
            table = table.with_seat(seat, person=member(0, 2 * number + seat))
        venue = Venue(channel.server_id, channel.id)
        setup = replace(table.setup, clock=None)
        table = replace(table, venue=venue, setup=setup)
        table = table.with_times(touched=then, turn_started=then, seen=then)
        table = await store.tables.insert(_mid_hand(table, rng))
        board = channel.add(viewer=None)
        await store.tables.save_posts(table.id, Posts(board.id, reminder_turn=table.turn))
        due = then + clocks.CLAIM - clocks.DAY
        await store.open_tables.rest([Rest(table, shown=True, due=due, stay_for=0)])

    async with opened(path) as store:
        for first in range(0, count, 100):
            await asyncio.gather(*map(add, range(first, min(count, first + 100))))


def _mid_hand(table: Table, rng: Random) -> Table:
    return next_step(table, rng) if table.game.needs_deal else table


class Watch:
    """What the channels see after the restart."""

    def __init__(self, channels: list[Channel], late: set[int]) -> None:
        self.counts: Counter[str] = Counter()
        self.pinged: dict[int, float] = {}
        self.given: list[float] = []  # seconds from a ping, or the restart, to a time-out
        self.began = time.monotonic()
        self._last = {m.id: m.text for channel in channels for m in channel.messages.values()}
        self._late = late  # channels whose first time-out is past
        for channel in channels:
            if any("it's your turn" in each.text for each in channel.messages.values()):
                self.pinged[channel.id] = self.began
            channel.watchers.append(self._see)

    def _see(self, message: Message) -> None:
        channel = message.channel.id
        before = self._last.get(message.id)
        self._last[message.id] = message.text
        if before is None:
            self.counts["pings"] += 1
            self.pinged.setdefault(channel, time.monotonic())
        elif before in ("", message.text):
            self.counts["unchanged boards edited"] += 1
        elif "missed 1" in message.text and channel not in self._late:
            self._late.add(channel)
            self.given.append(time.monotonic() - self.pinged.get(channel, self.began))


async def measure(live: int, abandoned: int, upgraded: bool) -> None:
    with scratch() as folder:
        async with StandIn(LATENCY, limited=True) as discord, Bot(discord, folder) as bot:
            crowd = Crowd(discord, live)
            old = [discord.channel(n) for n in range(CHANNELS)]
            await abandon(bot.database, old, abandoned)
            await bot.start()
            await crowd.sit_down(clock=CLOCK)
            await crowd.click_for(80, live / 80)
            await asyncio.sleep(LONGEST_GAP + REST_WITHIN)  # until boards are stored as current
            await bot.kill()
            if upgraded:  # after an upgrade, no table is known to be idle
                async with opened(bot.database) as store:
                    await store.database.write(lambda db: db.run("UPDATE tables SET due = 0"))

            late = {channel for (channel,) in audit.ask(bot.database, STRUCK)}
            before = audit.timed_out(bot.database)
            watch = Watch([*old, *(party.channel for party in crowd.parties)], late)
            await bot.launch()
            while bot.log.count("Ready as") < 2:
                await asyncio.sleep(0.01)
            print(f"Ready in {time.monotonic() - watch.began:.1f} s")
            await asyncio.sleep(CLOCK - 5)
            print(f"At most {peak_megabytes(bot):.0f} MB in {CLOCK - 5} s: {dict(watch.counts)}")
            print(f"Timed out meanwhile: {audit.timed_out(bot.database) - before}")
            print(f"The last ping came after {max(watch.pinged.values()) - watch.began:.0f} s")
            await asyncio.sleep(CLOCK)
            print(f"{len(watch.given):,} timed out, none within {min(watch.given):.1f} s of a ping")
            print(f"At most {peak_megabytes(bot):.0f} MB in all: {dict(watch.counts)}")
            print(f"Global 429s: {discord.rest.limits.global_refusals}")


def main(live: int = 1000, abandoned: int = 10_000, upgraded: bool = False) -> None:
    asyncio.run(measure(live, abandoned, upgraded))


if __name__ == "__main__":
    typer.run(main)
