from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from dominoes_bot.games.line.picture.felt import latest_plays
from dominoes_bot.games.line.picture.layout import lay_out
from dominoes_bot.games.line.picture.table import draw_open_table, draw_table
from dominoes_bot.pictures.palette import RGB, Colour
from dominoes_bot.pictures.plates import BAND_HEIGHT
from dominoes_engine import SET, Tile
from dominoes_engine.line import GAMES, Draw, End, Line, Match, Pass, Play, Turn
from tests.games.line.lines import box, positions

NAMES = ("Ana", "Ben", "Cy", "Di")


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def pips_in(image):
    """How many separate blots of ink there are."""
    ink = {
        (x, y)
        for x in range(image.width)
        for y in range(image.height)
        if image.getpixel((x, y)) == RGB[Colour.INK]
    }
    blots = 0
    while ink:
        blots, edge = blots + 1, {ink.pop()}
        while edge:
            edge = ink & {(x + i, y + j) for x, y in edge for i in (-1, 0, 1) for j in (-1, 0, 1)}
            ink -= edge
    return blots


@pytest.mark.parametrize("game", GAMES)
def test_every_move_of_every_game_changes_the_picture(game):
    for players in GAMES[game].players:
        views = [match.public() for match in positions(game, players, seed=players)]
        pictures = {draw_table(view, NAMES[:players]) for view in views}
        assert len(pictures) == len(views)


def test_each_half_on_the_felt_shows_its_number():
    view = list(positions("partners", 4, seed=3))[-1].public()
    image, layout = opened(draw_table(view, NAMES)), lay_out(view.line)
    assert len(layout.tiles) > 12
    for tile in layout.tiles:
        left, top, right, bottom = box(tile._replace(y=tile.y + BAND_HEIGHT), layout.half)
        assert pips_in(image.crop((left, top, left + layout.half, top + layout.half))) == tile.first
        second = right - layout.half, bottom - layout.half, right, bottom
        assert pips_in(image.crop(second)) == tile.second


@pytest.mark.parametrize("counts", [(1, 26), (7, 7), (21, 0), (7, 7, 7, 6), (8, 1, 2)])
def test_open_hands_show_every_pip(counts):
    view, tiles = Match(GAMES["draw"], len(counts)).public(), iter(SET)
    hands = tuple(tuple(next(tiles) for _ in range(count)) for count in counts)
    blanks = tuple((Tile(0, 0),) * count for count in counts)
    shown, blank = (opened(draw_open_table(view, NAMES[: len(counts)], h)) for h in (hands, blanks))
    below = 0, opened(draw_table(view, NAMES[: len(counts)])).height, *shown.size
    total = sum(tile.pips for hand in hands for tile in hand)
    assert pips_in(shown.crop(below)) - pips_in(blank.crop(below)) == total


def test_hands_turn_over_only_with_a_result():
    view = list(positions("draw", 2, seed=1))[-1].public()
    abandoned = replace(view, results=())
    assert view.reveal and abandoned.turn is None
    assert draw_table(view, NAMES[:2]) == draw_open_table(view, NAMES[:2], view.reveal.hands)
    heights = [opened(draw_table(each, NAMES[:2])).height for each in (abandoned, view)]
    assert heights[0] < heights[1]


@pytest.mark.parametrize(
    "change", [{"turn": None}, {"boneyard": 1}, {"scores": (0, 5)}, {"tile_counts": (1, 1)}]
)
def test_the_picture_tells(change):
    view = list(positions("all-fives", 2, seed=1))[3].public()
    assert draw_table(replace(view, **change), NAMES[:2]) != draw_table(view, NAMES[:2])


def test_only_the_last_round_is_marked():
    plays = Play(Tile(6, 6)), Play(Tile(6, 5), End.LEFT), Play(Tile(6, 4), End.RIGHT)
    line = Line()
    for play in plays:
        line = line.place(play.tile, play.end)
    moves = (0, plays[0]), (1, plays[1]), (2, Draw()), (2, plays[2]), (0, Pass())
    turns = tuple(Turn(seat, move, ()) for seat, move in moves)
    view = replace(Match(GAMES["draw"], 3).public(), line=line, turns=turns)
    assert latest_plays(view) == {1: 1, 2: 2}
