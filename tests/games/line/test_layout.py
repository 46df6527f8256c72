from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_bot.games.line.picture.felt import EMBLEM, place_emblems
from dominoes_bot.games.line.picture.layout import HALF, lay_out
from dominoes_engine import Tile
from dominoes_engine.line import End, Line
from tests.games.line.lines import box, check, growing_line, inside, shared, square

seeds = st.integers(0, 2**32)
quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)

# A walk over the numbers that uses every tile once.
WHOLE_SET = "66001122334455613502462514036"


def laid_out(spinner, *arms):
    """A line from the double six, then runs of numbers, each on its end."""
    line = Line(spinner).place(Tile(6, 6), None)
    for end, numbers in arms:
        for one, other in pairwise(numbers):
            line = line.place(Tile.of(int(one), int(other)), end)
    return line


@quick
@given(seeds, st.booleans())
def test_any_line_lies_well(seed, spinner):
    for line in growing_line(Random(seed), spinner):
        layout = lay_out(line)
        check(line, layout)
        assert layout.half >= 26


@quick
@given(seeds)
def test_without_a_spinner_laid_tiles_never_move(seed):
    for before, after in pairwise(map(lay_out, growing_line(Random(seed), spinner=False))):
        assert after.tiles[:-1] == before.tiles
        assert after.half == HALF


@quick
@given(seeds, st.booleans())
def test_emblems_stay_in_the_picture_and_beside_their_tiles(seed, spinner):
    for line in growing_line(Random(seed), spinner):
        layout, latest = lay_out(line), list(range(len(line.laid)))[-4:]
        places = place_emblems(layout, latest)
        for number in latest:
            emblem = square(*places[number], EMBLEM)
            assert inside(emblem, layout)
            assert -2 <= min(shared(emblem, box(layout.tiles[number], layout.half))) <= 0


def test_the_whole_set_fits_on_one_arm():
    for end in (End.LEFT, End.RIGHT):
        for spinner in (False, True):
            line = laid_out(spinner, (end, WHOLE_SET[1:]))
            assert len({laid.tile for laid in line.laid}) == 28
            check(line, lay_out(line))


def test_a_spinner_keeps_its_tiles_still_while_there_is_room():
    arms = (End.LEFT, "601"), (End.RIGHT, "612"), (End.TOP, "623"), (End.BOTTOM, "634")
    whole = lay_out(laid_out(True, *arms)).tiles
    for count in range(len(arms)):
        tiles = lay_out(laid_out(True, *arms[:count])).tiles
        assert tiles == whole[: len(tiles)]


def test_four_bent_arms_never_make_a_pinwheel():
    arms = (End.LEFT, "601234"), (End.RIGHT, "613502"), (End.TOP, "6245"), (End.BOTTOM, "6304")
    layout = lay_out(laid_out(True, *arms))
    x, y = layout.tiles[0].x + layout.half // 2, layout.tiles[0].y + layout.half
    left, right, top, bottom = (layout.badges[end] for end in End)
    assert y not in (left[1], right[1]) and x not in (top[0], bottom[0])
    assert {left[1] < y, right[1] > y, top[0] > x, bottom[0] < x} == {True, False}
