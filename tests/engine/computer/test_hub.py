"""The players and the coach of the hub games: legal, honest, true to the rules and sensible."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from dominoes_engine.computer import LEVELS
from dominoes_engine.computer.board import BIT, mask
from dominoes_engine.computer.hub import PLAYERS, HubTutor, choose
from dominoes_engine.computer.hub.chains import best_chain
from dominoes_engine.computer.hub.deals import Dealer
from dominoes_engine.computer.hub.feet import FootPlayout
from dominoes_engine.computer.hub.trains import TrainPlayout
from dominoes_engine.computer.tips import Contrast, Point
from dominoes_engine.hub import Draw, Feet, Match, Pass, train_of
from dominoes_engine.hub.events import Played
from tests.engine.computer.positions import choices, on_turn, positions
from tests.engine.hub.positions import deal, play
from tests.engine.kits import HubKit
from tests.engine.playing import played_out, tiles

TABLES = {
    "trains-2": Match.start("mexican-train", {}, 2),
    "trains-8": Match.start("mexican-train", {}, 8),
    "trains-chain": Match.start("mexican-train", {"set": 9, "chain": True}, 3),
    "feet-2": Match.start("chicken-foot", {}, 2),
    "feet-7": Match.start("chicken-foot", {"short_foot": True}, 7),
}
every_table = pytest.mark.parametrize("start", TABLES.values(), ids=TABLES)


@every_table
def test_every_level_moves_legally_whatever_is_hidden_from_it(start):
    for seed, match in enumerate(choices(start, seed=6, hands=1)[::-9]):
        other = HubKit().swap(match, match.to_act[0], Random(seed))
        for level in LEVELS:
            one, two = (choose(on_turn(it), level, Random(seed), 0.34) for it in (match, other))
            assert one == two and one in on_turn(match).moves


@every_table
def test_imagined_hands_lack_what_their_seats_were_stuck_on(start):
    checked = 0
    for match in positions(start, seed=3, hands=1):
        view = on_turn(match)
        hands, boneyard = Dealer(view, Random(0)).deal()
        assert [hand.bit_count() for hand in hands] == list(view.public.tile_counts)
        assert sum(hands) + sum(boneyard) == mask([*sum(match.hand.held, ()), *match.hand.boneyard])
        if view.public.turns and (last := view.public.turns[-1]).move == Pass():
            stuck_on = mask(tile for tile in match.tile_set.tiles if set(tile) & set(last.facing))
            checked += 1
            assert not hands[last.seat] & stuck_on
    assert checked


@every_table
def test_a_playout_ends_on_the_hands_of_the_real_game(start):
    """The playouts are a second copy of the rules. With no choices they must match the first."""
    compared = 0
    for seed in range(12):
        *earlier, last = positions(start, seed, hands=1)
        for match in reversed([*earlier, last]):
            view, hand = on_turn(match), match.hand
            if (
                len(view.moves) > 1
                or len(getattr(hand.layout, "started", hand.held)) < start.players
            ):
                break
            if view.public.has_drawn:
                continue
            hands, boneyard = list(map(mask, hand.held)), [BIT[t] for t in hand.boneyard[::-1]]
            playout = FootPlayout if isinstance(hand.layout, Feet) else TrainPlayout
            playout(hand.layout, view.seat).run(hands, boneyard, [True] * start.players)
            end = last.play(last.to_act[0], on_turn(last).moves[0])
            assert hands == list(map(mask, end.hand.held))
            compared += 1
    assert compared > 12


def test_the_best_chain_is_the_longest_and_takes_its_doubles():
    hand = tiles("12|11 12|3 3|3 5|3 5|0 9|9")
    chain = best_chain(mask(hand), 12)
    assert (chain.tiles, chain.first) == (mask(hand[1:5]), mask(hand[1:2]))


def test_a_huge_hand_is_planned_only_a_little_way():
    everything = mask(BIT) ^ mask(tiles("12|12"))
    assert best_chain(everything, 12).tiles.bit_count() == 3


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_planner_starts_its_chain_and_then_sheds_a_spare_on_the_mexican(level):
    spare = "1|1 2|2 4|4 6|6 7|7 8|8 9|9 10|10"
    match = deal("mexican-train", f"12|11 12|3 5|3 5|0 {spare}", f"12|1 2|1 4|1 6|1 {'7|6 ' * 7}")
    assert str(PLAYERS["heaviest"](on_turn(match), Random(0))) == "play 12|11 train0"
    assert str(choose(on_turn(match), level, Random(0))) == "play 12|3 train0"
    view = on_turn(play(match, "0 12|3 train0, 1 12|1 train1"))
    move = HubTutor().tip(view, Random(0), level).move
    rival = match.parse("play 5|3 train0")
    assert str(move) == "play 12|11 mexican"
    assert HubTutor().against(view, move, rival, 0).contrast == Contrast(Point.SHEDS_PIPS, 23, 8)


@pytest.mark.parametrize(("game", "seed"), [("mexican-train", 1), ("chicken-foot", 3)])
def test_a_review_finds_a_careless_players_mistakes(game, seed):
    def lightest(match, seat, rng):
        moves = match.moves(seat)
        return moves[0] if moves[0] in (Draw(), Pass()) else min(moves, key=lambda m: m.tile.pips)

    start = Match.start(
        game, {"rounds": 1, "set": 9} if game == "mexican-train" else {"rounds": 1}, 2
    )
    _, log = played_out(start, seed, pick=lightest)
    mistakes = HubTutor().report(start, log, 0, effort=0.5).slips
    assert mistakes
    for each in mistakes:
        assert each.view.seat == 0 and each.tip.rival != each.tip.move in each.view.moves
    assert HubTutor().report(start, log, 0, skip=range(len(log))).choices == 0


def ways_to_chain(hand, number):
    """Every chain that can be laid from a number, as its tiles in order."""
    yield ()
    for tile in hand:
        if number in tile:
            for rest in ways_to_chain(hand - {tile}, tile.other(number)):
                yield (tile, *rest)


def longest_chain(match, seat):
    chains = ways_to_chain(set(match.hand.held[seat]), match.hand.layout.tip(seat))
    return max(map(len, chains))


def tiles_that_fit(match, seat):
    """Those that the real rules would let the seat play, if it were its turn again."""
    again = replace(match, hand=replace(match.hand, turn=seat))
    return len({move.tile for move in again.moves(seat) if move not in (Draw(), Pass())})


def laid(match, move):
    """The match once the tile is down, before the turn is over."""
    (seat,) = match.to_act
    return match.apply(Played(seat, move.tile, move.end, goes_on=True))


def is_true(contrast, before, move, rival):
    (seat,) = before.to_act
    after = laid(before, move), laid(before, rival)

    def counted(count):
        counts = tuple(count(match, seat) for match in after)
        return counts == (contrast.mine, contrast.theirs) and contrast.mine > contrast.theirs

    def cost(tile):
        return 50 if tile == (0, 0) and before.game == "chicken-foot" else sum(tile)

    match contrast.point:
        case Point.ANSWERS:
            return counted(tiles_that_fit)
        case Point.CHAIN:
            return counted(longest_chain)
        case Point.SHEDS_PIPS:
            return cost(move.tile) == contrast.mine > contrast.theirs == cost(rival.tile)
        case Point.SHEDS_DOUBLE:
            return move.tile == (contrast.number,) * 2 and not rival.tile.is_double
        case Point.UNMARKS:
            marks = [seat in match.hand.layout.marked for match in (before, *after)]
            return marks == [True, False, True] and move.end == train_of(seat)


def test_every_contrast_between_any_two_moves_is_true():
    given = set()
    for start in TABLES.values():
        for match in choices(start, seed=8, hands=1):
            view = on_turn(match)
            for move, rival in permutations(view.plays[:3], 2):
                for _weight, contrast in HubTutor().contrasts(view, move, rival):
                    assert is_true(contrast, match, move, rival), (contrast, view.hand, move, rival)
                    given.add(contrast.point)
    assert len(given) == 5


def test_a_hint_counts_the_longest_chain_even_if_a_shorter_one_is_heavier():
    # From the 10, 10|2 2|0 0|0 1|0 is four tiles, and 11|10 11|11 11|9 only three.
    match = deal("mexican-train", "12|10 12|5 10|2 2|0 0|0 1|0 11|10 11|11 11|9", "8|8")
    move, rival = match.parse("play 12|10 train0"), match.parse("play 12|5 train0")
    assert best_chain(mask(match.hand.held[0][2:]), 10).tiles.bit_count() == 3
    tip = HubTutor().against(on_turn(match), move, rival, 0)
    assert tip.contrast == Contrast(Point.CHAIN, mine=4, theirs=0)
