import json
from copy import deepcopy

import pytest

from dominoes_engine import SET, BadRecord
from dominoes_engine.catalogue import replay
from dominoes_engine.line import GAMES
from dominoes_engine.record import write
from tests.engine.line.positions import table
from tests.engine.playing import played_out, tiles

BONEYARD = ["6|3", *(str(tile) for tile in SET if tile not in tiles("6|6 5|3 4|4 2|1 6|3"))]
MOVES = ["0 play 6|6", "1 draw", "1 play 3|6 left", "0 play 5|3 left"]


def hand(**changes):
    deal = [["6|6", "3|5"], ["4|4", "2|1"]]
    return {"deal": deal, "boneyard": BONEYARD, "moves": MOVES} | changes


def record(*hands, **changes):
    rules = {"target": 25, "hand_size": 2}
    fields = {"format": 1, "game": "draw", "rules": rules, "players": ["Ana", "Ben"]}
    return deepcopy(fields | {"hands": list(hands or [hand(points=[11, 0])])} | changes)


def test_a_record_written_by_hand():
    replayed = replay(record(hand(), hand(), hand(), comment="more keys may be added"))
    assert replayed.match.points == ((11, 0),) * 3
    assert (replayed.match.scores, replayed.winner) == ((33, 0), 0)


@pytest.mark.parametrize("moves", range(4))
def test_the_last_hand_may_stop_anywhere(moves):
    replayed = replay(record(hand(), hand(moves=MOVES[:moves], points=[0, 0])))
    assert (replayed.match.points, replayed.winner) == (((11, 0), (0, 0)), None)


@pytest.mark.parametrize("house", [False, True])
@pytest.mark.parametrize(
    ("game", "players"), [(game, n) for game, rules in GAMES.items() for n in rules.players]
)
def test_what_is_written_replays_to_the_same_match(game, players, house):
    rules = GAMES[game]
    extra = {"hand_size": 3, "spinner": not rules.spinner} if house else {}
    if house and "spinner" not in rules.takes:
        extra = {name: True for name in ("side_block", "block_bonus") if name in rules.takes}
    start = table(game, players, target=rules.targets[0], **extra)
    match, log = played_out(start)
    written = json.loads(json.dumps(write(start, log, "ABCD"[:players])))
    assert written["rules"] == {"target": rules.targets[0], **extra}
    replayed = replay(written)
    assert replayed.match == match and (replayed.winner,) == match.winners


def test_what_is_written_is_the_published_format():
    start = match = table("draw", target=25, hand_size=2)
    log = [*start.deal_these([tiles("6|6 5|3"), tiles("4|4 2|1")], tiles(" ".join(BONEYARD)))]
    for move in MOVES:
        log += start.fold(log).decide(int(move[0]), match.parse(move[2:]))
    expected = hand(
        deal=[["6|6", "5|3"], ["4|4", "2|1"]],
        moves=["0 play 6|6", "1 draw", "1 play 6|3 left", "0 play 5|3 left"],
        points=[11, 0],
    )
    ended = {"by": "forfeit", "seat": 0}
    assert write(start, log, ["Ana", "Ben"], ("forfeit", 0)) == record(expected, ended=ended)


def test_house_rules_may_be_absent():
    written = write(table("all-fives"), played_out(table("all-fives"))[1], "AB")
    del written["rules"]
    assert max(replay(written).match.scores) >= 150


@pytest.mark.parametrize("by", ["resignation", "forfeit"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_that_ended_early_goes_to_the_other_side(by, seat):
    assert replay(record(ended={"by": by, "seat": seat})).winner == 1 - seat


def test_a_partner_who_resigns_loses_for_the_side():
    fields = {"game": "partners", "players": list("ABCD"), "hands": []}
    assert replay(record(**fields, ended={"by": "resignation", "seat": 2})).winner == 1


@pytest.mark.parametrize(
    ("number", "move", "rule"),
    [
        (1, "0 play 5|3", "the highest double, or else the heaviest tile, must lead"),
        (1, "1 play 4|4", "it is another seat's turn"),
        (1, "0 play 6|6 left", "the first tile of a hand is played without an end"),
        (2, "1 pass", "a stuck player must draw"),
        (2, "1 play 6|3 left", "the tile is not in that seat's hand"),
        (3, "1 draw", "a player who can play must play"),
        (3, "1 play 6|3 top", "a tile must be played on an open end"),
        (4, "0 play 5|3 right", "the tile does not match"),
        (5, "1 pass", "no move can be made between deals"),
        (2, "draw", "a move starts with its seat"),
        (2, "1 knock", "'knock' is not a move"),
        (2, "1 play 7|6 left", "'7|6' is not a tile"),
    ],
)
def test_a_broken_rule_names_the_hand_the_move_and_the_rule(number, move, rule):
    with pytest.raises(BadRecord) as error:
        replay(record(hand(), hand(moves=[*MOVES[: number - 1], move])))
    assert str(error.value).startswith(f"hand 2, move {number} ({move}): {rule}")


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ([], "the record: it must be an object"),
        (record(format=2), "the record: format 2 is unknown"),
        (record(game="chess"), "the record: game 'chess' is not one of draw, block"),
        (record(players=["Ana"]), "the record: players must be 2 to 4"),
        (record(rules={"target": 5}), "the record: target must be 25 to 500"),
        (record(rules={"spinner": 1}), "the record: spinner must be true or false"),
        (record(hands=None), "the record: hands is missing"),
        (record(rules={}), "hand 1: the deal must give each of the 2 seats 7 tiles"),
        (record(hand(boneyard=BONEYARD[1:])), "hand 1: the deal and boneyard must hold 6|3 once"),
        (record(hand(boneyard=[*BONEYARD, "6|6"])), "hand 1: the deal and boneyard must hold 6|6"),
        (record(hand(points=[12, 0])), "hand 1: points are given as [12, 0], but the rules make"),
        (record(hand(moves=MOVES[:2]), hand()), "hand 2: the hand before is unfinished"),
        (record(*[hand()] * 4), "hand 4: the match is over"),
        (record(ended={"by": "rain", "seat": 0}), "ended: by must be resignation or forfeit"),
        (record(ended={"by": "forfeit", "seat": 2}), "ended: there is no seat 2"),
        (record(*[hand()] * 3, ended={"by": "forfeit", "seat": 0}), "ended: the match was played"),
    ],
)
def test_a_malformed_record_says_where_and_why(broken, message):
    with pytest.raises(BadRecord) as error:
        replay(broken)
    assert str(error.value).startswith(message)


def places(value):
    """Every container in a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("odd", [True, False, -1, 1.5, 10**30, "", "\0²", [[]], [None], {"a": {}}])
def test_an_odd_value_anywhere_is_refused_and_never_crashes(odd):
    whole = record(ended={"by": "forfeit", "seat": 0})
    accepted = []
    for parent, key in places(whole):
        parent[key], original = odd, parent[key]
        try:
            replay(whole)
            accepted.append(original)
        except BadRecord:
            pass
        parent[key] = original
    # Only the names are never read.
    assert accepted == ["Ana", "Ben"]
