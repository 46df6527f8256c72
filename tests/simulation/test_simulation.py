"""A short life of the simulated club, and proof that it notices a broken bot."""

import pytest

from dominoes_bot.club.results import Totals
from dominoes_bot.store.sanctions import Sanctions
from tests.simulation.run import report, simulated

SEED = 0
STEPS = 300
PATIENCE = 1000  # steps, in which a planted fault must be found


async def test_the_club_keeps_its_rules(club, monkeypatch, caplog):
    async with simulated(club, monkeypatch, caplog, SEED) as simulation:
        await simulation.run(STEPS)
    world = simulation.world
    if world.violations:
        pytest.fail(report(world, SEED, STEPS), pytrace=False)
    assert world.model.matches and world.facts.nights


def count_every_result_as_a_win(patch):
    after = Totals.after
    patch.setattr(Totals, "after", lambda totals, won, *points: after(totals, True, *points))


def announce_a_void_without_making_it(patch):
    async def do_nothing(*args):
        pass

    patch.setattr(Sanctions, "void", do_nothing)


@pytest.mark.parametrize("plant", [count_every_result_as_a_win, announce_a_void_without_making_it])
async def test_a_planted_fault_is_found(club, monkeypatch, caplog, plant):
    plant(monkeypatch)
    rule = "Statistics follow from the results"
    async with simulated(club, monkeypatch, caplog, seed=0) as simulation:
        world = simulation.world
        (moderation,) = (each for each in world.features if hasattr(each, "void_or_restore"))
        while rule not in world.violations and len(world.steps) < PATIENCE:
            await simulation.run_an_errand()
            await moderation.void_or_restore()  # so that no change of the errands' luck hides it
    assert rule in world.violations
