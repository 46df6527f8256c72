"""What both hub games share: the deals, the hands of a match, and the record."""

import json

import pytest

from dominoes_engine import BadRecord, BadRules, Tile, catalogue, record
from dominoes_engine.hub import GAMES, Match
from tests.engine.hub.positions import deal, play
from tests.engine.playing import dealt, played_out


@pytest.mark.parametrize(
    ("game", "house", "sizes"),
    [
        ("mexican-train", {}, [15, 15, 15, 12, 12, 10, 10]),
        ("mexican-train", {"set": 9}, [9, 9, 9, 7, 7, 6, 6]),
        ("chicken-foot", {}, [7, 7, 7, 7, 7, 6, 6]),
        ("chicken-foot", {"hand_size": 5}, [5] * 7),
    ],
)
def test_the_deal(game, house, sizes):
    for players, size in enumerate(sizes, 2):
        assert dealt(Match.start(game, house, players)).public().tile_counts == (size,) * players


@pytest.mark.parametrize(
    ("game", "players", "house", "reason"),
    [
        ("mexican-train", 9, {}, "players must be 2 to 8"),
        ("mexican-train", 2, {"rounds": 14}, "rounds must be 1 to 13"),
        ("mexican-train", 2, {"rounds": 11, "set": 9}, "rounds must be 1 to 10"),
        ("mexican-train", 2, {"set": 6}, "set must be 12 or 9"),
        ("chicken-foot", 2, {"blank": 25}, "blank is not a house rule"),
        ("chicken-foot", 2, {"rounds": 0}, "rounds must be 1 to 10"),
        ("chicken-foot", 2, {"target": 100}, "target is not a house rule"),
        ("chicken-foot", 2, {"hand_size": 22}, "hand_size must be 5 to 21"),
        ("chicken-foot", 5, {"hand_size": 11}, "hand_size must be 5 to 10"),
    ],
)
def test_impossible_house_rules_are_refused_with_the_reason(game, players, house, reason):
    with pytest.raises(BadRules, match=reason):
        Match.start(game, house, players)


def test_each_hand_has_a_lower_hub_and_the_next_starter():
    _, log = played_out(Match.start("chicken-foot", {"rounds": 10}, 3))
    deals = [(event.hub, event.starter) for event in log if event.kind == "hub-dealt"]
    assert deals == [(Tile(9 - n, 9 - n), n % 3) for n in range(10)]


def test_equal_lowest_totals_share_the_win():
    match = play(deal("mexican-train", "2|1", "4|4", "3|0", boneyard="0|0", rounds=1), "0 draw")
    assert (match.winners, match.places) == ((0, 2), (0, 2, 0))
    assert match.winners_after([0]) == (2,)


def written(game="mexican-train", players=3, **house):
    start = Match.start(game, {"rounds": 2, **house}, players)
    match, log = played_out(start)
    return match, json.loads(json.dumps(record.write(start, log, "ABCDEFGH"[:players])))


@pytest.mark.parametrize(
    ("game", "players", "house"),
    [
        ("mexican-train", 8, {}),
        ("mexican-train", 2, {"set": 9, "chain": True}),
        ("chicken-foot", 7, {}),
        ("chicken-foot", 2, {"hand_size": 21, "short_foot": True}),
    ],
)
def test_a_record_replays_to_the_same_match(game, players, house):
    match, kept = written(game, players, **house)
    assert kept["rules"] == {"rounds": 2, **house}
    assert catalogue.replay(kept).match == match


def test_an_unfinished_hand_has_no_points_and_a_resigner_cannot_win():
    match, kept = written()
    kept["hands"][1] |= {"moves": kept["hands"][1]["moves"][:9], "points": [0, 0, 0]}
    assert catalogue.replay(kept).winners == ()
    best, second, _ = sorted(range(3), key=match.points[0].__getitem__)
    assert catalogue.replay(kept | {"ended": {"by": "forfeit", "seat": best}}).winner == second


def test_the_hub_is_in_no_deal():
    _, kept = written()
    kept["hands"][0]["boneyard"].append("12|12")
    with pytest.raises(BadRecord, match=r"hand 1: 12\|12 is not shuffled"):
        catalogue.replay(kept)


@pytest.mark.parametrize("game", GAMES)
def test_every_play_names_its_end(game):
    _, kept = written(game)
    moves = kept["hands"][0]["moves"]
    first = next(n for n, move in enumerate(moves) if "play" in move)
    moves[first] = moves[first].rsplit(" ", 1)[0]
    with pytest.raises(BadRecord, match=f"hand 1, move {first + 1} .*play TILE END"):
        catalogue.replay(kept)


def test_nobody_is_asked_to_draw_or_pass():
    match = deal("mexican-train", "1|1", "12|2 3|3", boneyard="4|4 5|5")
    while match.forced:
        match = match.play(*match.forced)
    assert [str(turn.move) for turn in match.public().turns] == ["draw", "pass"]
    assert match.to_act == (1,) and len(match.moves(1)) == 1
