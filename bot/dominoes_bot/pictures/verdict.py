"""A footer for a table's picture, which sets the move played beside the better one."""

from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, MARGIN
from dominoes_bot.pictures.png import Strip
from dominoes_bot.pictures.tiles import tile_face
from dominoes_engine import Tile

_HEIGHT = WIDTH - HEIGHT  # which leaves the picture square
_HALF = 42  # the size of half a tile


class Shown(NamedTuple):
    """A move, as its tile and a caption."""

    tile: Tile
    words: str


def draw_verdict(played: Shown, better: Shown, set_top: int) -> Strip:
    canvas = Canvas(WIDTH, _HEIGHT, Colour.RAIL)
    width = WIDTH // 2 - 2 * MARGIN  # of each move's panel
    for left, shown, ground in ((0, played, Colour.CORAL), (WIDTH // 2, better, Colour.LIME)):
        x = left + MARGIN
        canvas.box(x, 2, width, _HEIGHT - 8, 10, ground)
        canvas.put(tile_face(*shown.tile, _HALF, ground=ground, set_top=set_top), x + 6, 6)
        words_left = x + 2 * _HALF + 14
        room = x + width - words_left - 6
        canvas.fitted(shown.words, words_left, _HEIGHT // 2 - 2, 30, room, Colour.INK)
    return canvas.strip()
