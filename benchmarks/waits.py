"""How often a hand of Mexican Train over days waits for someone: pytest -s benchmarks/waits.py

This one counts and does not time, so it runs the bot under SimCord, which can seed the deals.
"""

from statistics import mean

from tests.games.hub import family

pytest_plugins = ["tests.conftest"]
HANDS = 100


async def test_waits(club):
    waits = []
    for seed in range(HANDS):
        club.seed(seed)
        people = await family.sit_down(club, hands=1)
        waits.append(await family.play_a_hand(club, people))
        club.forget_messages(keep=1)
    print(
        f"\n{HANDS} hands of five: {mean(waits):.1f} waits on average, {min(waits)} to {max(waits)}"
    )
    assert len(waits) == HANDS
