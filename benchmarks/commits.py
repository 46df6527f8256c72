"""How many moves a second SQLite's one writer can commit, one at a time and many together."""

import asyncio
import time
from random import Random

import typer

from benchmarks.measure import scratch
from tests.standin.stored import new_match, next_step, opened

TABLES = 1000


async def measure(commits: int, together: int) -> None:
    rng = Random(0)
    seconds = 0.0
    with scratch() as folder:
        async with opened(folder / "dominoes.db") as store:
            live = [await store.tables.insert(new_match()) for _ in range(TABLES)]
            for _ in range(commits // together):
                moving = [live.pop(rng.randrange(len(live))) for _ in range(together)]
                moved = [next_step(table, rng) for table in moving]
                began = time.perf_counter()
                moved = await asyncio.gather(*map(store.tables.update, moving, moved))
                seconds += time.perf_counter() - began
                live += [await store.tables.insert(new_match()) if t.over else t for t in moved]
    pace = f"{seconds / commits * 1000:.2f} ms a move, {commits / seconds:,.0f} a second"
    print(f"{together} at a time: {pace}")


def main(commits: int = 10_000) -> None:
    for together in (1, 10):
        asyncio.run(measure(commits, together))


if __name__ == "__main__":
    typer.run(main)
