"""SIGKILL at random moments under load: no shown move may be lost, and none doubled."""

import asyncio

import typer

from benchmarks.measure import scratch
from tests.standin.kills import run


def main(kills: int = 1000, tables: int = 16, seed: int = 1) -> None:
    with scratch() as folder:
        outcome = asyncio.run(run(folder, kills, tables, target=100, seed=seed))
    print(f"{kills} kills cut off {outcome.cut_off:,} of {outcome.clicks:,} clicks")
    print(f"{outcome.matches} matches, {len(outcome.faults)} faults", *outcome.faults, sep="\n")
    raise typer.Exit(bool(outcome.faults))


if __name__ == "__main__":
    typer.run(main)
