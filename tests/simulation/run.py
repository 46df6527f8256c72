"""One run of the simulated club."""

import inspect
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from tests.simulation.chance import put_under_seed
from tests.simulation.feature import Feature
from tests.simulation.world import World

TASTES = (0.3, 1, 1, 3)  # a seed multiplies each errand's weight by one of these


class Simulation:
    def __init__(self, world):
        self.world = world
        world.features = [feature(world) for feature in _features()]
        self._errands = [each for feature in world.features for each in _errands(feature)]
        self._weights = [each.weight * world.pick(TASTES) for each in self._errands]

    async def run(self, steps):
        """Run errands until this many steps have been taken, and then let everything close."""
        while len(self.world.steps) < steps:
            await self.run_an_errand()
        for feature in self.world.features:
            await feature.finish()

    async def run_an_errand(self):
        [errand] = self.world.rng.choices(self._errands, self._weights)
        await errand()
        for feature in self.world.features:
            await feature.look()


@asynccontextmanager
async def simulated(club, patch, log, seed):
    """If the run itself breaks, its error is given the seed and the last steps."""
    put_under_seed(patch, seed)
    world = World(club, log, seed)
    try:
        await club.env.settle()
        yield Simulation(world)
    except Exception as error:
        error.add_note(f"Seed {seed}, after these steps:\n{world.last_steps()}")
        raise
    finally:
        world.facts.close()


def report(world, seed, steps):
    repeat = f"Repeat it with: make simulate SEED={seed} STEPS={steps}"
    return "\n\n".join([f"Seed {seed} broke the rules.", *world.violations.values(), repeat])


def _features():
    for path in sorted(Path(__file__).with_name("features").glob("*.py")):
        module = import_module(f"tests.simulation.features.{path.stem}")
        yield from (each for each in Feature.__subclasses__() if each.__module__ == module.__name__)


def _errands(feature):
    methods = inspect.getmembers(feature, inspect.ismethod)
    return [method for _, method in methods if hasattr(method, "weight")]
