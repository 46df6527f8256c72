import pytest

from dominoes_engine import Malformed, Tile
from dominoes_engine.line import GAMES, Draw, Pass, Play
from dominoes_engine.line.moves import Foul, parse_move
from dominoes_engine.tiles import DOUBLE_SIX
from tests.engine.line.positions import deal, lay, play, table, written
from tests.engine.playing import dealt, refused, tiles


def ends(match):
    return {str(end): number for end, number in match.public().line.ends.items()}


def opened(*hands, boneyard=""):
    match = table("draw")
    return match.fold(match.deal_these(list(map(tiles, hands)), tiles(boneyard)))


@pytest.mark.parametrize(
    ("hands", "seat", "lead"),
    [
        (("5|5 6|5", "6|6 1|0"), 1, "6|6"),
        (("0|0 2|1", "6|5 6|4"), 0, "0|0"),
        (("6|1 2|1", "5|4 3|0"), 1, "5|4"),
        (("5|4 2|1", "6|3 3|0"), 1, "6|3"),
        (("6|3 2|1", "5|4 3|0"), 0, "6|3"),
    ],
)
def test_the_forced_lead(hands, seat, lead):
    match = opened(*hands)
    assert match.forced == (seat, Play(Tile.parse(lead)))
    assert written(match.moves(seat)) == [lead]


def test_only_the_forced_lead_opens_and_the_boneyard_has_no_say():
    match = opened("1|1 6|5", "2|1 3|0", boneyard="6|6")
    assert match.forced == (0, Play(Tile(1, 1)))
    with refused(Foul.FORCED_LEAD):
        play(match, "6|5")


@pytest.mark.parametrize("game", GAMES)
def test_every_match_opens_with_a_forced_lead(game):
    match = dealt(table(game, 4))
    seat, lead = match.forced
    doubles = [tile for held in match.hand.held for tile in held if tile.is_double]
    assert lead.tile == max(doubles) and lead.tile in match.view(seat).hand


def test_a_free_lead_is_any_tile_and_lies_as_written():
    match = deal("draw", "5|2 6|6", "5|1 2|1")
    assert match.forced is None and written(match.moves(0)) == ["5|2", "6|6"]
    assert ends(play(match, "2|5")) == {"left": 2, "right": 5}
    assert ends(play(match, "5|2")) == {"left": 5, "right": 2}


@pytest.mark.parametrize(
    ("moves", "foul"),
    [
        (["6|3 left"], Foul.LEAD_HAS_NO_END),
        (["draw"], Foul.MUST_PLAY),
        (["6|3", "draw"], Foul.MUST_PLAY),
        (["6|3", "pass"], Foul.MUST_PLAY),
        (["6|3", "6|6 left"], Foul.NOT_HELD),
        (["6|3", "6|1"], Foul.NO_SUCH_END),
        (["6|3", "6|1 top"], Foul.NO_SUCH_END),
        (["6|3", "6|1 right"], Foul.NO_MATCH),
        (["6|3", "6|1 left", "pass"], Foul.MUST_DRAW),
        (["6|3", "6|1 left", "draw", "draw"], Foul.NO_DRAWING),
    ],
)
def test_fouls(moves, foul):
    match = play(deal("draw", "6|3 6|6", "6|1 1|1", boneyard="4|4"), *moves[:-1])
    with refused(foul):
        play(match, moves[-1])


def test_a_stuck_player_draws_until_a_tile_fits_and_plays_it_in_the_same_turn():
    match = play(deal("draw", "6|3 1|1", "2|2", boneyard="4|4 5|0 6|5 3|3"), "6|3")
    assert match.forced is None and match.moves(1) == (Draw(),)
    match = play(match, "draw")
    assert match.forced == (1, Draw())
    match = play(match, "draw", "draw")
    assert match.view(1).hand == tiles("6|5 5|0 4|4 2|2")
    assert match.forced == (1, match.parse("play 6|5 left"))


def test_a_drawn_tile_that_fits_two_ways_is_the_players_choice():
    match = deal("draw", "2|1 6|6", "5|1 4|4", boneyard="5|2 3|3")
    match = play(match, "2|1", "5|1 right", "draw")
    assert match.forced is None and written(match.moves(0)) == ["5|2 left", "5|2 right"]


def test_a_player_passes_once_the_boneyard_is_empty():
    match = play(deal("draw", "6|3 6|1", "2|2", boneyard="4|4"), "6|3", "draw")
    assert match.forced == (1, Pass())
    assert play(match, "pass").to_act == (0,)


def test_in_a_block_game_a_stuck_player_passes_at_once():
    match = play(deal("block", "6|3 6|1", "2|2", boneyard="6|6"), "6|3")
    assert match.forced == (1, Pass())
    with refused(Foul.NO_DRAWING):
        play(match, "draw")


def test_a_tile_that_fits_two_different_ends_is_two_moves():
    match = play(deal("draw", "2|1 5|2 6|6", "5|1 5|5 2|2"), "2|1", "5|1 right")
    assert written(match.moves(0)) == ["5|2 left", "5|2 right"]
    assert ends(play(match, "5|2 right")) == {"left": 2, "right": 2}
    assert ends(play(match, "5|2 left")) == {"left": 5, "right": 5}


def test_ends_that_come_to_the_same_are_one_choice_though_either_is_legal():
    match = play(deal("draw", "5|5 2|2", "5|2 1|1"), "5|5")
    assert len(match.moves(1)) == 1
    assert ends(play(match, "5|2 left")) == {"left": 2, "right": 5}
    assert ends(play(match, "5|2 right")) == {"left": 5, "right": 2}


@pytest.mark.parametrize(("game", "choices"), [("family-draw", 1), ("all-fives", 2)])
def test_ends_with_one_number_differ_only_where_they_score_differently(game, choices):
    match = lay(game, "5|5", "5|1 left", "5|2 right", "1|3 left", "3|5 left")
    assert len(match.view(0).choices(Tile(5, 4))) == choices


def test_covering_the_spinner_is_a_choice_of_its_own():
    match = lay("family-draw", "5|5", "5|1 right", "1|3 right", "3|5 right")
    assert written(match.view(0).choices(Tile(5, 4))) == ["5|4 left", "5|4 right"]


def test_the_spinner_opens_once_both_long_sides_are_covered():
    assert ends(lay("family-draw", "5|5", "5|1 left")) == {"left": 1, "right": 5}
    match = lay("family-draw", "5|5", "5|1 left", "5|2 right", "5|3 top")
    assert ends(match) == {"left": 1, "right": 2, "top": 3, "bottom": 5}


def test_the_spinner_is_the_first_double_laid_wherever_it_lies():
    moves = "3|5", "5|5 right", "3|3 left", "3|1 left"
    assert ends(lay("family-draw", *moves)) == {"left": 1, "right": 5}
    match = lay("family-draw", *moves, "5|2 right")
    assert ends(match) == {"left": 1, "right": 2, "top": 5, "bottom": 5}


# Nine tiles, and then 3|0 on the right leaves a blank at both ends with all seven blanks laid.
ROUND = ["0|0", *(f"{t} right" for t in ["0|1", "1|2", "2|0", "0|4", "4|5", "5|0", "0|6", "6|3"])]


def about_to_lock(game, kept):
    laid = [move.split()[0] for move in ROUND]
    hands = " ".join([*laid[::2], "1|1"]), " ".join([*laid[1::2], "3|0", kept])
    return play(deal(game, *hands, boneyard="6|6 5|5"), *ROUND)


def test_a_locked_line_makes_the_next_player_draw_the_whole_boneyard():
    match = play(about_to_lock("draw", "2|2"), "3|0 right")
    assert match.public().line.locked and not match.results
    match = play(match, "draw")
    assert not match.results
    (result,) = play(match, "draw").results
    assert (result.went_out, result.points) == (None, (0, 2 + 12 + 10 - 4))


def test_a_locked_line_blocks_a_block_game_at_once_and_the_boneyard_is_not_scored():
    match = about_to_lock("block", "2|2")
    assert not match.public().line.locked
    assert play(match, "3|0 right").points == ((4 - 2, 0),)


def test_a_last_tile_that_locks_the_line_is_going_out():
    (result,) = play(about_to_lock("draw", ""), "3|0 right").results
    assert (result.went_out, result.points) == (1, (0, 2))


@pytest.mark.parametrize("text", ["", "play", "play 7|1", "play 6|5 up", "6|5", "draw 6|5"])
def test_text_that_is_no_move(text):
    with pytest.raises(Malformed):
        parse_move(text, DOUBLE_SIX)
