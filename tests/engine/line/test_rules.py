from random import Random

import pytest

from dominoes_engine import BadRules
from dominoes_engine.line import GAMES, Match
from tests.engine.line.positions import deal, lay, table, written
from tests.engine.playing import dealt

# Tiles dealt by number of players, what a stuck player does, spinner, target.
TABLE = {
    "draw": ({2: 7, 3: 5, 4: 5}, "draw", False, 100),
    "block": ({2: 7, 3: 5, 4: 5}, "pass", False, 100),
    "family-draw": ({2: 7, 3: 5, 4: 5}, "draw", True, 100),
    "family-block": ({2: 6, 3: 5, 4: 4}, "pass", True, 100),
    "all-fives": ({2: 7, 3: 5, 4: 5}, "draw", True, 150),
    "partners": ({4: 7}, "pass", False, 100),
    "puerto-rican": ({4: 7}, "pass", False, 200),
    "jamaican": ({4: 7}, "pass", False, 6),
    "puerto-rican-500": ({4: 7}, "pass", False, 500),
    "cuban": ({4: 10}, "pass", False, 100),
    "dominican": ({4: 7}, "pass", False, 200),
    "cut-throat": ({3: 9, 4: 7}, "pass", False, 6),
}


def test_these_are_all_the_games():
    assert list(GAMES) == list(TABLE)


@pytest.mark.parametrize("game", TABLE)
def test_who_can_sit_and_what_they_are_dealt(game):
    sizes = TABLE[game][0]
    for players in range(6):
        if players in sizes:
            seen = dealt(table(game, players)).public()
            assert seen.tile_counts == (sizes[players],) * players
            in_set = 55 if game == "cuban" else 27 if (game, players) == ("cut-throat", 3) else 28
            assert seen.boneyard == in_set - sizes[players] * players
        else:
            with pytest.raises(BadRules, match="players must be"):
                Match(GAMES[game], players)


@pytest.mark.parametrize("game", TABLE)
def test_stuck_spinner_and_target(game):
    _, stuck, spinner, target = TABLE[game]
    match = deal(game, "6|6 6|5", "1|1", "2|2", "3|3", boneyard="4|4")
    match = match.play(0, match.parse("play 6|6"))
    assert written(match.moves(1)) == [stuck]
    assert (match.public().line.spinner is not None) == spinner
    assert match.rules.target == target


@pytest.mark.parametrize("game", TABLE)
def test_partners_sit_opposite(game):
    partners = list(TABLE[game][0]) == [4]
    assert table(game, 4).sides == (((0, 2), (1, 3)) if partners else ((0,), (1,), (2,), (3,)))


@pytest.mark.parametrize(
    ("game", "players", "house", "reason"),
    [
        ("draw", 2, {"target": 24}, "target must be 25 to 500 in this game, not 24"),
        ("draw", 2, {"target": 501}, "target must be 25 to 500 in this game, not 501"),
        ("jamaican", 4, {"target": 1}, "target must be 2 to 6 in this game, not 1"),
        ("jamaican", 4, {"target": 7}, "target must be 2 to 6 in this game, not 7"),
        ("draw", 2, {"hand_size": 0}, "hand_size must be 1 to 14 in this game, not 0"),
        ("draw", 2, {"hand_size": 15}, "hand_size must be 1 to 14 in this game, not 15"),
        ("block", 3, {"hand_size": 10}, "hand_size must be 1 to 9 in this game, not 10"),
        ("partners", 4, {"hand_size": 8}, "hand_size must be 1 to 7 in this game, not 8"),
        ("cuban", 4, {"hand_size": 7}, "hand_size is not a house rule of this game"),
        ("dominican", 4, {"spinner": True}, "spinner is not a house rule of this game"),
        ("block", 2, {"reserve": 2}, "reserve is not a house rule of this game"),
        ("draw", 2, {"reserve": 1}, "reserve must be 0 or 2 in this game, not 1"),
        ("dominican", 4, {"bonus": 50}, "bonus must be 0 or 25 or 30 in this game, not 50"),
        ("all-fives", 2, {"rounding": "up"}, "rounding must be nearest or down or none"),
    ],
)
def test_impossible_house_rules_are_refused_with_the_reason(game, players, house, reason):
    with pytest.raises(BadRules, match=reason):
        table(game, players, **house)


@pytest.mark.parametrize(("game", "target"), [("draw", 25), ("draw", 500), ("jamaican", 2)])
def test_a_house_target(game, target):
    assert table(game, target=target).rules.target == target


def test_a_house_hand_size_can_deal_every_tile():
    (event,) = table("draw", hand_size=14).deal(Random(0))
    assert ([len(hand) for hand in event.hands], event.boneyard) == ([14, 14], ())


@pytest.mark.parametrize(("game", "spinner", "ends"), [("draw", True, 4), ("all-fives", False, 2)])
def test_a_house_spinner(game, spinner, ends):
    match = lay(table(game, spinner=spinner), "5|5", "5|1 left", "5|2 right")
    assert len(match.public().line.ends) == ends
