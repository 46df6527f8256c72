"""The fast kernel is a second copy of the rules, so it is held against the first."""

from random import Random

import pytest

from dominoes_engine.computer.board import ANY_BIT, TILE, Board, mask, number_mask, off_table
from dominoes_engine.computer.clues import lacking
from dominoes_engine.computer.deals import Deal
from dominoes_engine.computer.playout import Playout
from dominoes_engine.computer.stakes import HIGH, LOW, chance, settled
from dominoes_engine.computer.styles import CLUB, COUNTER, HEAVY
from dominoes_engine.line import GAMES
from dominoes_engine.line.moves import choices, points_for
from dominoes_engine.line.scoring import settle
from dominoes_engine.tiles import shuffled
from tests.engine.computer.positions import TABLES, on_turn, plays, positions

STYLES = (COUNTER, CLUB, HEAVY, COUNTER, CLUB)
every_table = pytest.mark.parametrize("start", TABLES.values(), ids=TABLES)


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
    made = STYLES[seat](mask(view.hand), board, lacks, spare, off_table(table.line))
    return next(
        play for play in plays(view) if (ANY_BIT[play.tile], board_after(match, play)) == made
    )


@every_table
def test_boards_follow_the_line(start):
    for match in positions(start, seed=1):
        line, rules = match.hand.line, match.rules
        board = Board.of(rules, line)
        for tile in sum(match.hand.held, ()):
            lines = [line.place(tile, play.end) for play in choices(rules, line, tile)]
            made = board.plays.get(ANY_BIT[tile], ())
            assert set(made) == {Board.of(rules, it) for it in lines}
            assert sorted(it.points for it in made) == sorted(points_for(rules, it) for it in lines)


@every_table
def test_a_playout_ends_on_the_scores_of_the_real_hand(start):
    open_play = [it for it in positions(start, seed=2, hands=4) if plays(on_turn(it))]
    for match in open_play[::5]:
        view, hand = on_turn(match), match.hand
        boneyard = tuple(ANY_BIT[tile] for tile in hand.boneyard if match.rules.draws)
        boneyard = boneyard[: view.public.boneyard]
        deal = Deal(tuple(map(mask, hand.held)), STYLES, boneyard)
        playout = Playout(view, lambda rules, scores, side: scores)
        play = plays(view)[-1]
        imagined = playout.play(playout.start(deal), ANY_BIT[play.tile], board_after(match, play))

        match = match.play(view.seat, play)
        while match.to_act:
            match = match.play(match.to_act[0], in_style(match))
        assert imagined == match.scores


@every_table
def test_hands_are_settled_as_the_engine_settles_them(start):
    rng, rules = Random(3), start.rules
    for _ in range(200):
        stock = iter(shuffled(rng, tuple(TILE.values())[:16]))  # light tiles, so that ties occur
        sizes = [rng.randint(seat != 1, 3) for seat in range(start.players)]
        hands = [tuple(next(stock) for _ in range(size)) for size in rng.sample(sizes, len(sizes))]
        scores, after_tie = tuple(rng.choice((0, 2)) for _ in start.sides), rng.random() < 0.5
        end = settle(rules, hands, scores, after_tie)
        loads = [LOW[hand & 16383] + HIGH[hand >> 14] for hand in map(mask, hands)]
        assert settled(rules, loads, scores, after_tie) == tuple(
            0 if end.wiped else score + end.award * (side == end.winner)
            for side, score in enumerate(scores)
        )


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
