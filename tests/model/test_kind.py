"""What a registration must have."""

from dataclasses import replace

import pytest

from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.model.kind import register
from dominoes_engine import house, hub, line

WAR, DRAW = KINDS["war"], KINDS["draw"]


@pytest.mark.parametrize(
    ("kind", "parts", "lack"),
    [
        (WAR, {"computer": None}, "a `computer`"),
        (WAR, {"command": None}, "either `standings` or a `command`"),
        (DRAW, {"bests": WAR.bests}, "not both"),
        (WAR, {"archive": DRAW.archive}, "HandByHand"),
        (DRAW, {"standings": replace(DRAW.standings, offers={"jokers": [1]})}, "HouseRules"),
        (DRAW, {"standings": replace(DRAW.standings, offers={"hands": range(25)})}, "under 25"),
    ],
)
def test_parts_that_cannot_work_together_are_refused(kind, parts, lack):
    with pytest.raises(TypeError, match=f"{kind.key} needs .*{lack}"):
        register(replace(kind, **parts))


def test_every_game_of_the_engine_is_offered_and_its_house_rules_are_recorded():
    assert RANKED.keys() == line.GAMES.keys() | hub.GAMES.keys()
    offered = {rule for kind in RANKED.values() for rule in kind.standings.offers}
    assert offered | {"rounds"} == house.HOUSE_RULES.keys()
