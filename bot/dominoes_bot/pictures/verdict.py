"""A band under a table that sets the move played beside the better one."""

from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, MARGIN
from dominoes_bot.pictures.png import Strip
from dominoes_bot.pictures.tiles import tile_face
from dominoes_engine import Tile

_HEIGHT = WIDTH - HEIGHT  # which leaves the picture square
_HALF = 42


class Shown(NamedTuple):
    tile: Tile
    words: str


def draw_verdict(played: Shown, better: Shown, top: int) -> Strip:
    canvas, width = Canvas(WIDTH, _HEIGHT, Colour.RAIL), WIDTH // 2 - 2 * MARGIN
    for left, shown, ground in ((0, played, Colour.CORAL), (WIDTH // 2, better, Colour.LIME)):
        x = left + MARGIN
        canvas.box(x, 2, width, _HEIGHT - 8, 10, ground)
        canvas.put(tile_face(*shown.tile, _HALF, ground=ground, set_top=top), x + 6, 6)
        words = x + 2 * _HALF + 14
        canvas.fitted(shown.words, words, _HEIGHT // 2 - 2, 30, x + width - words - 6, Colour.INK)
    return canvas.strip()
