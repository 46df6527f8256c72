from itertools import islice, pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_bot.games.line.picture import layout
from dominoes_bot.games.line.picture.felt import AVATAR, place_avatars
from dominoes_bot.pictures.canvas import WIDTH
from dominoes_engine import Tile
from dominoes_engine.line import End, Line
from dominoes_engine.tiles import DOUBLE_NINE, DOUBLE_SIX
from tests.games.line.lines import TALL, WIDE, box, check, growing_line, inside, shared, square

seeds = st.integers(0, 2**32)
quick = settings(max_examples=50, derandomize=True, deadline=None, database=None)

# A walk over the numbers that uses every tile once.
WHOLE_SET = "66001122334455613502462514036"


def lay_out(line):
    return layout.lay_out(line, WIDE, TALL)


def on_a_phone(placed):
    """A tile's width, with the picture 310 pixels wide."""
    return placed.half * 310 / WIDTH


def laid_out(spinner, *arms):
    """A line from the double six, then runs of numbers, each on its end."""
    line = Line(spinner, (), DOUBLE_SIX).place(Tile(6, 6), None)
    for end, numbers in arms:
        for one, other in pairwise(numbers):
            line = line.place(Tile.of(int(one), int(other)), end)
    return line


def check_the_shape_is_kept_for_most_moves(layouts):
    def shape(tiles):
        return [(tile.x - tiles[0].x, tile.y - tiles[0].y, tile.upright) for tile in tiles]

    kept = [shape(after.tiles[:-1]) == shape(before.tiles) for before, after in pairwise(layouts)]
    assert kept.count(False) <= 2 + len(kept) // 2


def check_avatars_are_on_the_felt_and_beside_their_tiles(placed):
    latest = list(range(len(placed.tiles)))[-4:]
    places = place_avatars(placed, latest, TALL)
    for number in latest:
        avatar = square(*places[number], AVATAR)
        assert inside(avatar, placed)
        assert -2 <= min(shared(avatar, box(placed.tiles[number], placed.half))) <= 0


@quick
@given(seeds, st.booleans())
def test_any_line_lies_well_and_as_large_as_is_promised(seed, spinner):
    layouts = []
    for line in growing_line(Random(seed), spinner):
        placed = lay_out(line)
        check(line, placed)
        check_avatars_are_on_the_felt_and_beside_their_tiles(placed)
        tiles, crowded = len(line.laid), len(line.ends) == 4
        least = 30 if tiles <= 6 else 10.5 if crowded else 22 if tiles <= 16 else 18
        assert on_a_phone(placed) >= least
        layouts.append(placed)
    if not spinner:
        check_the_shape_is_kept_for_most_moves(layouts)


def test_the_whole_set_fits_on_one_arm():
    for end in (End.LEFT, End.RIGHT):
        for spinner in (False, True):
            line = laid_out(spinner, (end, WHOLE_SET[1:]))
            assert len({laid.tile for laid in line.laid}) == 28
            check(line, lay_out(line))
            assert on_a_phone(lay_out(line)) >= 18


def test_four_bent_arms_never_make_a_pinwheel():
    arms = (End.LEFT, "601234"), (End.RIGHT, "613502"), (End.TOP, "6245"), (End.BOTTOM, "6304")
    placed = lay_out(laid_out(True, *arms))
    x, y = placed.tiles[0].x + placed.half // 2, placed.tiles[0].y + placed.half
    left, right, top, bottom = (placed.ends[end] for end in End)
    bends = [left[1] - y, y - right[1], x - top[0], bottom[0] - x]
    assert {bend > 0 for bend in bends if abs(bend) > 1} == {True, False}


@settings(quick, max_examples=8)
@given(seeds)
def test_the_forty_tiles_of_a_cuban_hand_lie_well(seed):
    for line in islice(growing_line(Random(seed), False, DOUBLE_NINE), 40):
        placed = lay_out(line)
        check(line, placed)
        assert on_a_phone(placed) >= 13
