"""Imagined deals agree with all that was seen, and rule out nothing more."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, pairwise
from random import Random

import pytest

from dominoes_engine.computer import PLAYERS, characters
from dominoes_engine.computer.board import TILE, bits, mask
from dominoes_engine.computer.deals import Dealer
from dominoes_engine.computer.styles import CLUB, HEAVY
from dominoes_engine.line import Draw, Pass, Play
from dominoes_engine.line.scoring import lead_rank
from dominoes_engine.line.views import lacking
from dominoes_engine.tiles import SET, Tile
from tests.engine.computer.positions import TABLES, choices, on_turn, positions, staged


def could_hold(table, seat, hand):
    """Whether some deal and order of draws leaves a seat this hand. Works back from the end."""
    turns = [turn for turn in table.turns if turn.seat == seat]

    @cache
    def possible(done, held):
        if not done:
            lead = table.forced_lead
            return not lead or max(map(lead_rank, held)) <= lead_rank(lead)
        turn = turns[done - 1]
        if isinstance(turn.move, Play):
            return possible(done - 1, held | {turn.move.tile})
        fitting = {tile for tile in held if set(tile) & set(turn.facing)}
        if turn.move == Pass():
            return not fitting and possible(done - 1, held)
        return len(fitting) < 2 and any(possible(done - 1, held - {t}) for t in fitting or held)

    return possible(len(turns), frozenset(hand))


def held_by(seat, match, count=400):
    """The share of imagined deals in which the seat holds each tile."""
    imagined = Dealer(on_turn(match)).deals(count, Random(0)).elements()
    seen = Counter(str(TILE[bit]) for deal in imagined for bit in bits(deal.hands[seat]))
    return Counter({tile: times / count for tile, times in seen.items()})


@pytest.mark.parametrize("start", TABLES.values(), ids=TABLES)
def test_every_deal_could_be_the_real_one(start):
    for match in choices(start, seed=4)[::3]:
        view = on_turn(match)
        table = view.public
        imagined = Dealer(view).deals(6, Random(0))
        assert imagined.total() == 6
        for deal in imagined:
            hands = [[TILE[bit] for bit in bits(hand)] for hand in deal.hands]
            assert deal.hands[view.seat] == mask(view.hand)
            assert tuple(map(len, hands)) == table.tile_counts
            assert len(deal.boneyard) == table.boneyard * table.rules.draws
            laid = [it.tile for it in table.line.laid]
            placed = [*laid, *chain(*hands), *map(TILE.get, deal.boneyard)]
            assert len(set(placed)) == len(placed)
            others = set(range(match.players)) - {view.seat}
            assert all(could_hold(table, seat, hands[seat]) for seat in others)


@pytest.mark.parametrize("start", TABLES.values(), ids=TABLES)
def test_a_seat_never_holds_a_number_it_is_said_to_lack(start):
    for match in positions(start, seed=5, hands=3):
        turns = match.hand.turns
        for seat, hand in enumerate(match.hand.held):
            if turns and (turns[-1].seat, turns[-1].move) == (seat, Draw()):
                hand = hand[:-1]
            assert not lacking(turns, seat) & {n for tile in hand for n in tile}


def test_a_draw_tells_only_on_the_tiles_held_at_the_time():
    # Seat 1 draws on sixes, then on sixes and fours: 5|5 and 5|0 stay in its hand.
    moves = ["play 6|6", "draw", "play 6|5 right", "play 5|4 right"]
    moves += ["draw", "draw", "draw", "play 4|1 right"]
    hands = ["6|6 5|4 6|2 1|0", "0|0 2|2 3|3 2|0"]
    _, _, match = staged("draw", hands, moves, boneyard="6|5 5|5 5|0 4|1")
    assert lacking(match.hand.turns, 1) == {6, 4}
    assert set(held_by(1, match)) == {
        str(tile) for tile in SET if not {6, 4} & set(tile) and tile != Tile(1, 0)
    }


def test_a_higher_double_than_the_forced_lead_can_be_drawn_but_not_dealt():
    may_hold = {False: set(), True: set()}
    for seed in range(30):
        for match in choices(TABLES["draw-2"], seed, hands=1):
            view = on_turn(match)
            table, other = view.public, 1 - view.seat
            moves = [turn.move for turn in table.turns if turn.seat == other]
            kept_one = (Draw(), Draw()) in pairwise(moves)
            higher = mask(t for t in SET if lead_rank(t) > lead_rank(table.forced_lead))
            for deal in Dealer(view).deals(10, Random(0)):
                may_hold[kept_one].add(bool(deal.hands[other] & higher))
    assert may_hold == {False: {False}, True: {False, True}}


def test_deals_come_as_often_as_they_would_by_chance(monkeypatch):
    """Seat 1's 5|1 may have been dealt or drawn, and only the drawn tile can show a six."""
    at_random = characters.Character(HEAVY, strays=1.0)
    monkeypatch.setattr(characters, "ALONE", [at_random])
    moves = ["play 6|2", "draw", "play 6|3 left", "play 3|3 left", "draw", "draw"]
    moves += ["play 3|0 left", "play 5|0 left", "play 5|1 left"]
    hands = ["6|2 3|3 5|0 2|1 1|0", "5|1 4|4 0|0 4|0 1|1"]
    _, _, match = staged("draw", hands, moves, boneyard="6|3 6|6 3|0")
    view = on_turn(match)
    unseen = set(SET) - {*view.hand, *(it.tile for it in view.public.line.laid)}
    expected, total = Counter(), 0
    for drawn in (t for t in {*unseen, Tile(5, 1)} if not {3, 2} & set(t)):
        pool = [t for t in unseen - {drawn} if not {6, 3, 2} & set(t)]
        for dealt in combinations(pool, 5 if drawn == Tile(5, 1) else 4):
            hand = {*dealt, drawn} - {Tile(5, 1)}
            likely = 1 / (1 + sum(bool({5, 2} & set(tile)) for tile in hand))
            total += likely
            expected.update(dict.fromkeys(map(str, hand), likely))
    found = held_by(1, match, 3000)
    assert found == pytest.approx({tile: n / total for tile, n in expected.items()}, abs=0.04)


def test_a_light_play_suggests_that_no_heavy_one_was_held():
    hands = ["3|3 3|2 1|1 2|0 5|2", "3|0 4|4 5|5 4|1 6|5"]
    _, _, match = staged("block", hands, ["play 3|3", "play 3|0 left"])
    shares = held_by(1, match)
    assert 0 < shares["6|3"] < shares["6|4"] / 2


def test_the_dealer_makes_do_when_nearly_every_try_is_a_dead_end(monkeypatch):
    dealer = Dealer(on_turn(choices(TABLES["draw-4"], seed=0)[0]))
    batches = iter([[]] * 100 + [list(dealer._batch(Random(0)))])
    monkeypatch.setattr(dealer, "_batch", lambda rng: next(batches))
    assert dealer.deals(30, Random(0)).total() == 30


def test_the_dealer_stops_looking_when_no_deal_fits_what_it_has_seen():
    view = on_turn(choices(TABLES["draw-4"], seed=0)[0])
    lowest_lead = replace(view.public, forced_lead=Tile(1, 0))  # which every other tile outranks
    imagined = Dealer(replace(view, public=lowest_lead)).deals(8, Random(0))
    assert imagined.total() == 8
    for deal in imagined:
        assert tuple(hand.bit_count() for hand in deal.hands) == view.public.tile_counts
        assert sum(deal.hands).bit_count() == sum(view.public.tile_counts)


@pytest.mark.parametrize(("player", "style"), [("heaviest", HEAVY), ("habits", CLUB)])
def test_finished_hands_show_how_a_seat_plays(player, style):
    def chance_of_that_style(match):
        odds = characters.casts(match.view(0))
        return sum(odds[cast] for cast in odds if cast[1].style is style) / sum(odds.values())

    rng = Random(1)
    start = match = TABLES["puerto-rican-500-4"]
    while len(match.results) < 3:
        if match.needs_deal:
            match = match.fold(match.deal(rng))
        (seat,) = match.to_act
        match = match.play(seat, PLAYERS[player](match.view(seat), rng))
    assert chance_of_that_style(start) < 0.25
    assert chance_of_that_style(match) > 0.75
