"""Killing the bot at random moments while matches are played, and auditing what is left."""

import asyncio
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

from dominoes_bot.games import KINDS
from tests.postgres import Postgres
from tests.standin import audit
from tests.standin.audit import Witness
from tests.standin.bot import Bot, at
from tests.standin.circle import DOUBLE_TAPS, Circle
from tests.standin.server import StandIn
from tests.standin.world import Interaction, Message


class Hasty(Witness):
    async def click(self, message: Message, user: int, label: str) -> Interaction:
        if not message.viewer or self.rng.random() > DOUBLE_TAPS:
            return await super().click(message, user, label)
        taps = [super().click(message, user, label), super().click(message, user, label)]
        return (await asyncio.gather(*taps))[0]


@dataclass(frozen=True, slots=True)
class Outcome:
    clicks: int
    cut_off: int  # clicks that a kill left unanswered
    matches: int
    faults: list[str]


async def _crash(server: Postgres) -> None:
    """Play goes on meanwhile, and for long enough afterwards that the same bot carries it on."""
    await asyncio.to_thread(server.kill)
    await asyncio.sleep(1)
    await asyncio.to_thread(server.start)
    await asyncio.sleep(4)


async def run(
    folder: Path,
    kills: int,
    tables: int,
    seed: int,
    url: str | None = None,
    server: Postgres | None = None,
    mean_life: float = 0.7,
    **rules: int,
) -> Outcome:
    """Half the tables play Draw, a quarter of those against the computer; the rest, every game.

    Given the `server` of the PostgreSQL at `url`, it kills that instead of the bot. `mean_life` is
    the seconds of play before a kill, and `rules` are those of the matches of Draw.
    """
    rng = Random(seed)
    async with StandIn(latency=0.01) as discord, Bot(discord, folder, **at(url)) as bot:
        parties = [
            Hasty(discord, rng.getrandbits(32), n, "medium" if n % 4 == 3 else "")
            for n in range(tables // 2)
        ]
        games, circles, matches, faults = cycle(rng.sample(sorted(KINDS), len(KINDS))), [], 0, []
        await bot.start()
        for _ in range(kills):
            await asyncio.gather(*(party.come_back() for party in parties))
            seating = [party for party in parties if party.finished or not party.board]
            await asyncio.gather(*(party.sit_down(**rules) for party in seating))
            matches += len(seating)
            circles = [circle for circle in circles if not circle.finished]
            while len(circles) < tables - len(parties):
                circles.append(Circle(discord, rng, next(games)))
                matches += 1
            playing = [asyncio.create_task(each.finish()) for each in (*parties, *circles)]
            await asyncio.sleep(min(rng.expovariate(1 / mean_life), 5 * mean_life))
            await (_crash(server) if server else bot.kill())
            for task in playing:
                if not task.cancel():
                    task.result()
            assert not server or bot.process.returncode is None, bot.log[-3000:]
            await asyncio.sleep(1 if server else 0.05)  # for what the bot sent last
            faults += [fault for circle in circles for fault in circle.faults(bot.database)]
            if not server:
                await bot.start()
        await asyncio.gather(*(party.come_back() for party in parties))
        await asyncio.gather(*(party.finish() for party in parties))
        await bot.stop()

        faults += [fault for party in parties for fault in audit.discrepancies(bot.database, party)]
        faults += [
            f"table {each} has a move out of turn" for each in audit.out_of_turn(bot.database)
        ]
        kept = audit.standings(bot.database)
        if (await bot.run("recount")).code or audit.standings(bot.database) != kept:
            faults.append("the standings differ from a recount")
        if "gone back" in bot.log:
            faults.append("A kill was taken for going back in time")
        if "Traceback" in bot.log:
            faults.append(bot.log[bot.log.index("Traceback") :][:3000])
        events = discord.rest.interactions.values()
        return Outcome(len(events), sum(not event.response for event in events), matches, faults)
