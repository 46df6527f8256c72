"""What holds for every game, at every size of table, with and without house rules."""

import pickle
import re
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from dominoes_engine import IllegalMove, Malformed, hub
from dominoes_engine.errors import Refusal
from dominoes_engine.house import HOUSE_RULES
from dominoes_engine.line import GAMES, Match
from dominoes_engine.pastimes import CastleRock, Concentration, FlashCards, War
from dominoes_engine.pastimes.flash_cards import OPERATIONS
from tests.engine.kits import KITS
from tests.engine.playing import refused, steps


def every_table():
    for name in ("draw", "all-fives", "dominican", "jamaican"):  # each way of reaching a target
        yield f"{name}-whole", Match(GAMES[name], GAMES[name].players[0])
    for name, rules in GAMES.items():
        for players in rules.players:
            yield f"{name}-{players}", Match(rules.house(hands=3), players)
            sizes = (1, 28 // players) if players == 2 else (players + 2,)
            for size in sizes if "hand_size" in rules.takes else ():
                house = rules.house(
                    target=rules.targets[0], hand_size=size, spinner=not rules.spinner
                )
                yield f"{name}-{players}-house-{size}", Match(house, players)
        unusual = {
            rule: next(value for value in HOUSE_RULES[rule] if value != getattr(rules, rule))
            for rule in set(rules.takes) - {"target", "hand_size", "hands", "spinner"}
        }
        yield f"{name}-unusual", Match(rules.house(hands=3, **unusual), rules.players[0])
    for players in range(2, 9):
        trains = {
            "rounds": 1 + (players == 2),
            "set": (12, 9)[players % 2],
            "chain": players % 3 > 0,
        }
        feet = {"rounds": 1 + (players == 2), "short_foot": players % 2 > 0}
        yield f"mexican-train-{players}", hub.Match.start("mexican-train", trains, players)
        yield f"chicken-foot-{players}", hub.Match.start("chicken-foot", feet, players)
    yield (
        "chicken-foot-all-dealt",
        hub.Match.start("chicken-foot", {"hand_size": 18, "rounds": 1}, 3),
    )
    for players in range(2, 9):
        yield f"war-{players}", War(players, sets=1 + players % 3)
        yield f"war-{players}-short", War(players, short=True)
    yield "castle-rock", CastleRock()
    yield "castle-rock-random", CastleRock(winnable=False)
    for players in range(1, 5):
        for pairing in ("equal", "twelves"):
            yield f"concentration-{players}-{pairing}", Concentration(players, pairing)
    for players, operation in enumerate(2 * list(OPERATIONS), 1):
        cards = FlashCards(players, operation, 1 + players % 3, whole_equation=players in (1, 6))
        yield f"flash-cards-{players}-{operation}", cards


TABLES = dict(every_table())
MOMENTS = 12  # of each game, for the checks that are too slow to make after every move

adapter = cache(TypeAdapter)


@pytest.mark.parametrize("name", TABLES)
def test_a_whole_game_conforms(name):
    start, rng = TABLES[name], Random(name)
    kit, log, games = KITS[type(start)], [], []
    for events, game in steps(start, rng, kit.pick):
        log += events
        games.append(game)
        assert kit.conserved(game, log)

    check_the_end(game)
    check_the_log(start, log, game)
    for moment in (games[0], *rng.choices(games, k=MOMENTS), game):
        check_moves(moment, kit, spare=games[0].moves(games[0].to_act[0])[0])
        check_secrets(moment, kit, rng)


def check_the_end(game):
    assert not game.to_act and not game.needs_deal and game.forced is None
    assert len(game.scores) == len(game.sides)
    best = min if isinstance(game, hub.Match) else max
    assert all(game.scores[side] == best(game.scores) for side in game.winners)
    assert game.winners or game.sides == ((0,),)


def check_the_log(start, log, game):
    types = {kind.kind: adapter(kind) for kind in start.event_types}
    stored = [(event.kind, types[event.kind].dump_json(event)) for event in log]
    read = [types[kind].validate_json(fields) for kind, fields in stored]
    assert repr(read) == repr(log)  # as text, because a bare tuple would equal a Tile
    assert start.fold(read) == game
    whole = (game, game.public(), game.view(0))
    assert pickle.loads(pickle.dumps(whole)) == whole


def check_moves(game, kit, spare):
    for seat in sum(game.sides, ()):
        moves = game.moves(seat)
        if seat not in game.to_act:
            assert moves == ()
            with refused(Refusal.OUT_OF_TURN if game.to_act else Refusal.NOT_IN_PLAY):
                game.decide(seat, spare)
            continue
        assert len(set(moves)) == len(moves) > 0
        if seat != game.to_act[0]:
            continue
        for move in moves:
            assert game.parse(str(move)) == move
            assert len(str(move)) <= 24 and ":" not in str(move)
            assert game.decide(seat, move)
        for move in kit.illegal(game, seat):
            with pytest.raises(IllegalMove):
                game.decide(seat, move)
    if game.forced:
        seat, move = game.forced
        assert game.moves(seat) == (move,)


def check_secrets(game, kit, rng):
    assert kit.swap(game, None, rng).public() == game.public()
    for seat in sum(game.sides, ()):
        swapped = kit.swap(game, seat, rng)
        assert swapped.view(seat) == game.view(seat)
        assert swapped.moves(seat) == game.moves(seat)


ONE_OF_EACH = list({type(game): game for game in TABLES.values()}.values())
each_game = pytest.mark.parametrize("start", ONE_OF_EACH, ids=lambda game: type(game).__name__)


@each_game
def test_nothing_happens_before_the_deal(start):
    assert start.needs_deal and start.winners is None and not any(start.scores)
    assert start.moves(0) == () and start.view(0) and start.public()
    game = start.fold(start.deal(Random(0)))
    with refused(Refusal.NOT_IN_PLAY):
        start.decide(0, game.moves(game.to_act[0])[0])


@each_game
def test_a_deal_depends_on_the_shuffle_alone(start):
    assert start.deal(Random(1)) == start.deal(Random(1)) != start.deal(Random(2))


@each_game
def test_a_dealt_game_has_secrets_and_its_repr_keeps_them(start):
    game = start.fold(start.deal(Random(0)))
    assert KITS[type(start)].swap(game, None, Random(0)) != game
    assert not re.search(r"Tile\(|\d\|\d", repr(game))


@each_game
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(words=st.lists(st.sampled_from(["play", "pick", "remove", "at", "3", "6|5", "=", "x", "²"])))
def test_any_text_is_a_move_or_malformed(start, words):
    try:
        move = start.parse(" ".join(words))
    except Malformed as error:
        assert len(str(error)) < 200
    else:
        assert start.parse(str(move)) == move


def test_no_two_events_are_stored_under_one_kind():
    kinds = [event.kind for game in KITS for event in game.event_types]
    assert len(set(kinds)) == len(kinds)
