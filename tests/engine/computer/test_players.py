"""The levels and baselines: legal, honest, repeatable and sensible."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from dominoes_engine.computer import LEVELS, PLAYERS, choose
from dominoes_engine.computer.deals import Dealer
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.line import GAMES, Match
from tests.engine.computer.positions import (
    HANDS,
    OPENING,
    TABLES,
    choices,
    on_turn,
    positions,
    staged,
)
from tests.engine.line.positions import standing_at

tip = LineTutor().tip
every_table = pytest.mark.parametrize("start", TABLES.values(), ids=TABLES)


def rearranged(match, rng):
    """The match with every tile hidden from the seat on turn shuffled into other places."""
    hand, seat = match.hand, match.to_act[0]
    others = [tile for other, held in enumerate(hand.held) if other != seat for tile in held]
    hidden = iter(rng.sample([*others, *hand.boneyard], len(others) + len(hand.boneyard)))
    held = tuple(
        tiles if other == seat else tuple(next(hidden) for _ in tiles)
        for other, tiles in enumerate(hand.held)
    )
    return replace(match, hand=replace(hand, held=held, boneyard=tuple(hidden)))


def move_of(name, match):
    return str(PLAYERS[name](on_turn(match), Random(0)))


@every_table
def test_rearranging_what_a_seat_cannot_see_never_changes_its_move(start):
    moved = False
    with_a_choice = choices(start, seed=6)
    for seed, match in enumerate(with_a_choice[:: 1 + len(with_a_choice) // 3]):
        other = rearranged(match, Random(seed))
        moved |= other.hand != match.hand
        for level in LEVELS:
            one, two = (choose(on_turn(it), level, Random(seed), 0.03) for it in (match, other))
            assert one == two
    one, two = (tip(on_turn(it), Random(0), "medium", 0.03) for it in (match, other))
    assert one == two
    assert moved


@every_table
def test_every_player_moves_legally(start):
    for number, match in enumerate(positions(start, seed=7, hands=1)):
        view = on_turn(match)
        # With no effort, `hard` and `expert` make the same search, so they take turns.
        for name in PLAYERS.keys() - {("hard", "expert")[number % 2]}:
            assert choose(view, name, Random(0), effort=0) in view.moves


def test_a_search_can_be_sent_to_another_process():
    view = on_turn(choices(TABLES["all-fives-3"], seed=1)[3])
    player, sent = pickle.loads(pickle.dumps((PLAYERS["hard"], view)))
    assert player(sent, Random(1)) == choose(view, "hard", Random(1))


def test_effort_scales_the_deals_imagined(monkeypatch):
    counts, deals = [], Dealer.deals
    monkeypatch.setattr(
        Dealer, "deals", lambda self, n, rng: counts.append(n) or deals(self, n, rng)
    )
    view = on_turn(choices(TABLES["draw-2"], seed=1)[0])
    for effort in (0.5, 2):
        choose(view, "hard", Random(0), effort)
    assert counts == [8, 32]


def test_the_baselines_keep_their_scores():
    hands = ["3|2 6|3 2|2 5|2 2|0", "4|4 5|5 6|6 1|1 0|0"]
    _, _, match = staged("block", hands, ["play 3|2", "pass"])
    assert move_of("heaviest", match) == "play 6|3 left"
    # 2|2 makes 4 + 6 + 3 x 3 + 2 x 6; 6|3 makes only 9 + 3 x 3 + 6.
    assert move_of("habits", match) == "play 2|2 right"


def test_medium_counts_in_all_fives():
    hands = ["4|2 0|0 1|1", "6|4 4|3 1|0"]
    _, _, match = staged("all-fives", hands, ["play 4|2"])
    assert (move_of("habits", match), move_of("medium", match)) == (
        "play 6|4 left",
        "play 4|3 left",
    )


def test_medium_covers_the_number_its_partner_lacks():
    hands = ["5|5 0|0 1|1", "4|4 3|3 2|2", "6|5 1|0 2|0", "6|4 5|1 3|0"]
    _, _, match = staged("partners", hands, ["play 5|5", "pass", "play 6|5 left"])
    assert (move_of("habits", match), move_of("medium", match)) == (
        "play 6|4 left",
        "play 5|1 right",
    )


def test_medium_respects_its_partners_lead():
    hands = ["5|5 0|0 1|1", "5|2 3|3 4|4", "6|5 2|0 1|0", "6|4 6|6 3|0"]
    _, _, match = staged("partners", hands, ["play 5|5", "play 5|2 right"])
    assert (move_of("habits", match), move_of("medium", match)) == (
        "play 6|5 left",
        "play 2|0 right",
    )


def test_medium_leads_a_double_that_it_can_follow_and_not_a_bare_one():
    hands = ["6|6 2|2 2|1 2|0", "5|2 3|3 4|4 5|5", "6|5 3|0 1|0 1|1", "6|4 6|1 4|0 0|0"]
    assert move_of("medium", staged("partners", hands, [])[2]) == "play 2|2"


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_search_locks_the_line_with_the_lighter_hand(level):
    _, _, match = staged("block", HANDS, OPENING)
    assert move_of(level, match) == "play 6|0 right"


def test_the_search_takes_the_points_that_win_the_match():
    hands = ["4|2 0|0 1|1 5|0", "4|4 4|3 6|4 1|0"]
    _, _, match = staged("all-fives", hands, ["play 4|2"])
    match = replace(standing_at(match, 145, 145), hand_number=2)
    assert match.play(1, choose(on_turn(match), "hard", Random(0))).winners == (1,)


def test_each_level_outscores_the_one_below():
    def lead(upper, lower):
        total = 0
        for number in range(40):
            match, side, rng = Match(GAMES["draw"]), number % 2, Random(number)
            match = match.fold(match.deal(Random(number // 2)))
            while match.to_act:
                seat = match.to_act[0]
                level = upper if seat == side else lower
                match = match.play(seat, choose(match.view(seat), level, rng))
            total += match.scores[side] - match.scores[1 - side]
        return total / 40

    assert lead("medium", "easy") > 2
    assert lead("hard", "medium") > 2
