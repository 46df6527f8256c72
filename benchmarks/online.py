"""Many people searching for a game at once: python -m benchmarks.online [PEOPLE]"""

import asyncio
import gc
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import spread
from dominoes_bot.features.online import pairing
from dominoes_bot.features.online.matchmaker import SEATS
from dominoes_bot.features.online.store import Searches
from dominoes_bot.games import KINDS
from dominoes_bot.store import Store
from dominoes_bot.store.inboxes import Inbox
from tests.standin.bot import Bot
from tests.standin.server import StandIn
from tests.standin.stranger import Stranger
from tests.standin.world import Interaction, Message

ASKING = 100  # commands a second
GAMES = ["draw"] * 6 + ["dominican"] * 2 + ["mexican-train", "cut-throat"]
ANSWERS = "Ready", "Fill with computers"
PATIENCE = 480  # seconds


async def visit(person: Stranger, game: str, delay: float) -> tuple[str, float]:
    """Search, and say Ready. Gives what came of it, and after how long."""
    await asyncio.sleep(delay)
    began = time.monotonic()
    if not await (await person.search(game)).answered():
        return "unanswered", 0
    if "swamped" in " ".join(person.ever_shown):
        return "told that the bot was swamped", 0
    answered = set()

    def next_thing() -> Message | None:
        offers = (person.offering(label) for label in ("More", "Search again", *ANSWERS))
        return next((each for each in offers if each and each.id not in answered), None)

    while True:
        try:
            message = await person.inbox.until(next_thing, PATIENCE)
        except TimeoutError:
            return f"left waiting, last shown: {person.ever_shown[-1][:100]}", 0
        if "More" in message.enabled:
            return "seated", time.monotonic() - began
        if "Search again" in message.enabled:
            return f"told: {message.text.splitlines()[-1]}", 0
        label = next(each for each in ANSWERS if each in message.enabled)
        event = await person.discord.click(message, person.user, label)
        if await event.answered() and not _was_swamped(event):
            if label == "Ready":
                await _changed(person, message)
            else:
                answered.add(message.id)


async def _changed(person: Stranger, message: Message) -> None:
    await person.inbox.until(lambda: "Ready" not in message.enabled, PATIENCE)


def _was_swamped(event: Interaction) -> bool:
    return event.original is not None and "swamped" in event.original.text


async def _report(discord: StandIn) -> None:
    for seconds in count(30, 30):
        await asyncio.sleep(30)
        print(f"  after {seconds} s: {dict(discord.rest.served)}", flush=True)


async def through_the_bot(people: int, folder: Path) -> None:
    rng = Random(0)
    async with StandIn(latency=0.08, limited=True) as discord, Bot(discord, folder) as bot:
        crowd = [Stranger(discord, server % 200) for server in range(people)]
        await bot.start()
        visits = (visit(each, rng.choice(GAMES), n / ASKING) for n, each in enumerate(crowd))
        progress = asyncio.create_task(_report(discord))
        ended = await asyncio.gather(*visits)
        progress.cancel()
        limited = sum(n for (_route, status), n in discord.rest.served.items() if status == 429)
        print(
            f"{people:,} people, asking at {ASKING} a second: {dict(Counter(e for e, _ in ended))}"
        )
        print(f"  seated after: {spread([wait for end, wait in ended if end == 'seated'])}")
        print(f"  429s: {limited}; tracebacks: {bot.log.count('Traceback')}")


async def one_look(people: int, folder: Path) -> None:
    """Time the event loop's longest stall while everyone is read and paired at once."""
    rng = Random(0)
    store = Store(folder / "look.db", KINDS)
    await store.open()
    searches = Searches(store.database)

    async def wait(user: int) -> None:
        await searches.begin(user, rng.sample(list(SEATS), 3), True, rng.uniform(0, 30))
        await searches.note_card(user, Inbox(user, "en"), user)

    await asyncio.gather(*map(wait, range(2, people + 2)))

    async def look() -> list[pairing.Group]:
        return await asyncio.to_thread(pairing.groups, await searches.all(), SEATS, 30)

    looking = asyncio.create_task(look())
    longest = 0.0
    while not looking.done():
        before = time.monotonic()
        await asyncio.sleep(0.001)
        longest = max(longest, time.monotonic() - before)
    print(f"One look at {people:,} searches made {len(looking.result())} tables,")
    print(f"  and held the event loop for at most {longest * 1000:.0f} ms at a time")
    await store.close()


async def main(people: int) -> None:
    gc.freeze()  # as the bot does, or a stall would be the collector going through the imports
    with TemporaryDirectory() as folder:
        await one_look(people, Path(folder))
        await through_the_bot(people, Path(folder))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
