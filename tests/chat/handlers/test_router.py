"""People who press anything, old or new, theirs or not, between waits and restarts."""

from random import Random

import pytest

from dominoes_bot.app import ROUTES
from dominoes_bot.games import RANKED
from dominoes_bot.model.table import Stage
from dominoes_bot.ui.actions import VERBS
from tests.members import buttons, items

SLOW = ("review", "hint", "hard", "expert")  # these start worker processes


def command(rng, people):
    game = rng.choice(sorted(RANKED))
    target = 2 if game == "jamaican" else 25
    return rng.choice(
        [
            ("challenge", {"opponent": rng.choice(people), "target": 25, "clock": 30}),
            ("vs-bot", {"game": game, "target": target}),
            ("table", {"game": game, "target": target, "clock": 30}),
            ("war", {"against": "friends", "players": 3}),
            ("concentration", {"against": rng.choice(["friends", "easy"])}),
            ("math", {"mode": rng.choice(["race", "practice"]), "cards": 3}),
            ("castle-rock", {}),
            *((name, {}) for name in ("hand", "board", "resign", "end", "me", "history", "stats")),
        ]
    )


async def press_something(rng, member):
    message = rng.choice([each for each in member.sees() if each.components][-6:] or [None])
    if message is None:
        return
    actions = [(each.custom_id, None) for each in buttons(message) if not each.disabled]
    actions += [(i.custom_id, o.value) for i in items(message) for o in getattr(i, "options", ())]
    actions = [each for each in actions if not any(word in str(each) for word in SLOW)]
    if actions:
        custom_id, value = rng.choice(actions)
        if value:
            result = await member.actor.select(message, [value], custom_id=custom_id)
        else:
            result = await member.actor.click(message, custom_id=custom_id)
        assert result.acknowledged


@pytest.mark.parametrize("seed", range(2))
async def test_every_press_is_answered_and_memory_and_database_agree(club, seed):
    rng, people = Random(seed), [club.ana, club.ben, club.cy, club.mod]
    for _ in range(150):
        member, roll = rng.choice(people), rng.random()
        if roll < 0.01:
            await club.restart()
        elif roll < 0.08:
            await club.wait(rng.choice([12, 31, 31, 1000]))
        elif roll < 0.22:
            name, options = command(rng, people)
            await member.slash(name, **options)
        else:
            await press_something(rng, member)

        for live in club.bot.tables:
            stored = await club.stored(live.id)
            assert not live.over
            assert live.computer_to_act is None
            assert (stored.state, stored.seats) == (live.state, live.seats)
            if live.stage is not Stage.DRAFT:
                assert (await club.bot.store.tables.posts(live.id))[0] == club.posts(live)
    alts = [picture.description for each in club.public() for picture in each.attachments]
    assert not any("Your tiles" in alt for alt in alts)


def test_every_action_has_a_handler():
    assert set(VERBS.values()) == ROUTES.buttons.keys()
