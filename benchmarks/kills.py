"""SIGKILL at random moments under load: no shown move may be lost, and none doubled."""

import asyncio
from contextlib import nullcontext

import typer

from benchmarks.measure import scratch
from tests.postgres import running
from tests.standin.kills import run


def main(
    kills: int = 1000,
    tables: int = 16,
    seed: int = 1,
    postgres: bool = False,
    database: bool = False,
) -> None:
    """With --database it is PostgreSQL that is killed, and not the bot."""
    with (
        scratch() as folder,
        running(durable=True) if postgres or database else nullcontext() as server,
    ):
        url = server.new_database() if server else None
        victim = server if database else None
        outcome = asyncio.run(run(folder, kills, tables, seed, url, victim, target=100))
    print(f"{kills} kills cut off {outcome.cut_off:,} of {outcome.clicks:,} clicks")
    print(f"{outcome.matches} matches, {len(outcome.faults)} faults", *outcome.faults, sep="\n")
    raise typer.Exit(1 if outcome.faults else 0)


if __name__ == "__main__":
    typer.run(main)
