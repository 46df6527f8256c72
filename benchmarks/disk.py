"""What a finished match of Draw to 100 takes on disk, with its share of standings and indexes."""

import asyncio
from random import Random

import typer

from benchmarks.measure import scratch
from tests.standin.server import server_id
from tests.standin.stored import add_matches, member, opened


async def kilobytes(place, matches: int) -> float:
    rng = Random(0)
    people = [member(0, number) for number in range(20)]

    async def size_after(more: int) -> int:
        await add_matches(place, [(server_id(0), *rng.sample(people, 2)) for _ in range(more)])
        async with opened(place) as store:
            return await store.database.size()

    before = await size_after(matches // 5)
    return (await size_after(matches) - before) / matches / 1000


def main(matches: int = 1000) -> None:
    with scratch() as folder:
        print(f"{asyncio.run(kilobytes(folder / 'dominoes.db', matches)):.1f} KB a match")


if __name__ == "__main__":
    typer.run(main)
