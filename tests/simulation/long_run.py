"""What `make simulate` runs. Its name keeps it out of `make test`."""

import gc
import os
import time

import pytest

from tests.simulation.run import report, simulated

STEPS_A_SEED = 1000
DATABASES = (os.environ.get("DATABASES") or "sqlite postgres").split()


@pytest.fixture(autouse=True)
def earlier_seeds_collected():
    """Other tests keep their garbage, but hundreds of seeds would leave far too much."""
    gc.unfreeze()
    gc.collect()


def runs():
    """Seeds take the databases in turn. One that is asked for by name runs on each."""
    if seed := os.environ.get("SEED"):
        steps = int(os.environ.get("STEPS") or STEPS_A_SEED)
        return [(database, int(seed), steps) for database in DATABASES]
    steps = int(os.environ.get("STEPS") or 200_000)
    first = int(os.environ.get("FIRST") or 0)
    return [
        (DATABASES[seed % len(DATABASES)], seed, min(STEPS_A_SEED, steps - taken))
        for seed, taken in enumerate(range(0, steps, STEPS_A_SEED), first)
    ]


@pytest.mark.parametrize(("address", "seed", "steps"), runs(), indirect=["address"])
async def test_the_club_keeps_its_rules(club, monkeypatch, caplog, record_property, seed, steps):
    began = time.process_time()
    async with simulated(club, monkeypatch, caplog, seed) as simulation:
        await simulation.run(steps)
    world = simulation.world
    record_property("steps", len(world.steps))
    record_property("seconds", time.process_time() - began)
    if world.violations:
        pytest.fail(report(world, seed, steps), pytrace=False)
