"""Filling a database with matches, straight through the store."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Person, Seat
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import Venue
from dominoes_bot.store import Store
from dominoes_bot.store.db import batches
from dominoes_bot.tables import play, seating
from tests.standin.server import server_id


def member(server: int, number: int) -> Person:
    return Person(10**17 + 10**9 + server * 100_000 + number, f"player{number}")


def new_match() -> Table:
    now = time.time()
    guest = Seat(member(0, 1), ready=True)
    place, setup = Venue(server_id(0), 1), ServerSettings().setup(KINDS["draw"])
    table = seating.announce(seating.draft(place, setup, member(0, 0), [guest], now), now)
    return play.deal_if_due(table, now, None)


def next_step(table: Table, rng: Random) -> Table:
    if table.game.needs_deal:
        return play.deal_if_due(play.all_ready(table), time.time(), None)
    (seat,) = table.awaited
    return play.move(table, time.time(), seat, rng.choice(table.game.moves(seat)))


def random_match(rng: Random) -> Table:
    table = new_match()
    while not table.over:
        table = next_step(table, rng)
    return table


def resigned_match(rng: Random) -> Table:
    """Give the shortest match that is rated."""
    table = new_match()
    while not table.game.results:
        table = next_step(table, rng)
    return play.resign(table, time.time(), table.user_at(rng.randrange(2)))


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Store]:
    store = Store(path, KINDS)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


def migrate(path: Path) -> None:
    """Create or upgrade a database, in a thread, so as to leave a test's own event loop alone."""

    async def open_and_close() -> None:
        async with opened(path):
            pass

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, open_and_close()).result()


async def add_matches(
    path: Path,
    seatings: Sequence[tuple[int, Person, Person | None]],
    templates: int = 50,
    match: Callable[[Random], Table] = random_match,
) -> None:
    """Store finished matches, each in a club between two people, or one and the computer."""
    rng = Random(len(seatings))
    played = [match(rng) for _ in range(templates)]

    async def add(table: Table, seating: tuple[int, Person, Person | None]) -> None:
        club_id, *people = seating
        for seat, person in enumerate(people):
            table = table.with_seat(seat, person=person, level=None if person else "medium")
        table = await store.tables.insert(replace(table, venue=Venue(club_id, 1)))
        await store.tables.update(table, table)  # which records its result
        await store.tables.put_away(table.id)

    async with opened(path) as store:
        for some in batches(seatings, templates):
            await asyncio.gather(*map(add, played, some))
