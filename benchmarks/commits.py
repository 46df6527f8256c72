"""How many moves a second SQLite's one writer can commit, which no number of processes raises."""

import time
from dataclasses import replace
from random import Random

import typer

from benchmarks.history import new_match, next_step
from benchmarks.measure import scratch
from dominoes_bot.store import database, tables

TABLES = 1000


def main(commits: int = 10_000) -> None:
    rng, held = Random(0), 0.0
    with scratch() as folder:
        database.prepare(folder / "dominoes.db")
        with database.existing(folder / "dominoes.db") as db:
            live = [tables.insert(db, new_match()) for _ in range(TABLES)]
            for _ in range(commits):
                before = live.pop(rng.randrange(TABLES))
                after = replace(next_step(before, rng), version=before.version + 1)
                began = time.perf_counter()
                with database.transaction(db):
                    after = tables.update(db, before, after)
                held += time.perf_counter() - began
                live.append(tables.insert(db, new_match()) if after.over else after)
    print(f"The write lock is held {held / commits * 1000:.2f} ms a move")
    print(f"At most {commits / held:,.0f} moves a second")


if __name__ == "__main__":
    typer.run(main)
