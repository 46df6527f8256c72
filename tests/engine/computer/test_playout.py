"""The fast kernel is a second copy of the rules, so it is held against the first."""

from dataclasses import replace
from functools import partial

import pytest

from dominoes_engine.computer import characters, stakes
from dominoes_engine.computer.board import BIT, Board, mask, number_mask, off_table
from dominoes_engine.computer.characters import shown_by_each_side
from dominoes_engine.computer.deals import Deal, Dealer
from dominoes_engine.computer.playout import Playout
from dominoes_engine.computer.styles import CLUB, COUNTER, HEAVY, PARTNER
from dominoes_engine.line import GAMES
from dominoes_engine.line.moves import choices
from dominoes_engine.line.scoring import points_for
from dominoes_engine.line.views import lacking
from tests.engine.computer.positions import TABLES, on_turn, plays, positions, staged
from tests.engine.line.positions import standing_at

chance = partial(stakes.chance, hands_done=1)
every_table = pytest.mark.parametrize("start", TABLES.values(), ids=TABLES)


def styles(match):
    return (PARTNER, CLUB, PARTNER, PARTNER) if match.rules.partners else (COUNTER, CLUB, HEAVY) * 2


def board_after(match, play):
    return Board.of(match.rules, match.hand.line.place(play.tile, play.end))


def in_style(match):
    """The move of the seat's style, worked out from the real position."""
    view = on_turn(match)
    if len(view.moves) == 1:
        return view.moves[0]
    table, seat = view.public, view.seat
    lacks, spare = (number_mask(lacking(table.turns, (seat + n) % match.players)) for n in (1, 2))
    board, spare = Board.of(match.rules, table.line), spare * match.rules.partners
    shown = shown_by_each_side(characters.choices(match.rules, match.players, table.turns))
    told = board, lacks, spare, shown[seat % 2], shown[1 - seat % 2], off_table(table.line)
    made = styles(match)[seat](mask(view.hand), *told)
    return next(play for play in plays(view) if (BIT[play.tile], board_after(match, play)) == made)


@every_table
def test_boards_follow_the_line(start):
    for match in positions(start, seed=1):
        line, rules = match.hand.line, match.rules
        board = Board.of(rules, line)
        for tile in sum(match.hand.held, ()):
            lines = [line.place(tile, play.end) for play in choices(rules, line, tile)]
            made = board.plays.get(BIT[tile], ())
            assert set(made) == {Board.of(rules, it) for it in lines}
            points = [points_for(rules, it, score=5) for it in lines]
            assert sorted(it.points for it in made) == sorted(points)


def imagined_scores(match, play):
    """The scores on which a playout of the real hands ends."""
    view, hand = on_turn(match), match.hand
    boneyard = hand.boneyard[: view.public.boneyard] if match.rules.draws else ()
    deal = Deal(tuple(map(mask, hand.held)), styles(match), tuple(BIT[tile] for tile in boneyard))
    playout = Playout(view, lambda rules, scores, side: scores, Dealer(view).shown)
    return playout.play(playout.start(deal), BIT[play.tile], board_after(match, play))


@every_table
def test_a_playout_ends_on_the_scores_of_the_real_hand(start):
    open_play = [it for it in positions(start, seed=2, hands=4) if plays(on_turn(it))]
    for match in open_play[::9]:
        play = plays(on_turn(match))[-1]
        imagined = imagined_scores(match, play)
        match = match.play(match.to_act[0], play)
        while match.to_act:
            match = match.play(match.to_act[0], in_style(match))
        assert imagined == match.scores


# A playout shares its scorer with the real game, so these scores are worked out from docs/rules.md.
# Seat 0 leads 0|0, which nobody can follow, and the seats keep 3, 6, 13 and 12 pips.
BLOCKED = ["0|0 2|1", "2|2 1|1", "5|4 3|1", "6|1 4|1"]


@pytest.mark.parametrize(
    ("game", "hands", "before", "after"),
    [
        ("block", BLOCKED, (0, 0, 0, 0), (6 + 13 + 12 - 3, 0, 0, 0)),
        ("block", ["0|0 6|5", "2|2 1|1"], (7, 9), (7, 9 + 11 - 6)),
        ("block", ["0|0 5|1", "2|2 1|1"], (7, 9), (7, 9)),
        ("block", ["0|0", "6|5"], (7, 9), (7 + 11, 9)),
        ("family-block", ["0|0 6|6", "2|1 1|1"], (0, 0), (5, 0)),
        ("partners", BLOCKED, (10, 20), (10 + 6 + 12, 20)),
        ("puerto-rican", BLOCKED, (10, 20), (10 + 3 + 6 + 13 + 12, 20)),
        ("jamaican", BLOCKED, (2, 0), (3, 0)),
        ("jamaican", BLOCKED, (0, 2), (0, 0)),
    ],
)
def test_a_playout_is_scored_as_the_written_rules_say(game, hands, before, after):
    _, _, match = staged(game, hands, [])
    match = replace(standing_at(match, *before), hand_number=2)
    assert imagined_scores(match, match.parse("play 0|0")) == after


@pytest.mark.parametrize(
    ("game", "worst_to_best"),
    [
        ("draw", [(99, 100), (0, 60), (0, 0), (30, 0), (99, 0), (100, 99)]),
        ("block", [(0, 100, 0), (0, 50, 50), (0, 50, 0), (0, 0, 0), (50, 0, 0), (100, 99, 99)]),
        ("jamaican", [(0, 6), (0, 5), (0, 1), (0, 0), (1, 0), (5, 0), (6, 0)]),
        ("cut-throat", [(0, 6, 0), (0, 5, 0), (0, 0, 0), (3, 1, 0), (5, 1, 0), (6, 5, 0)]),
    ],
)
def test_the_chance_of_the_match_follows_the_scores(game, worst_to_best):
    chances = [chance(GAMES[game], scores, 0) for scores in worst_to_best]
    assert chances == sorted(set(chances))
