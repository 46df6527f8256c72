"""Every train from its first tile to its last, wrapped onto as many rows as it needs."""

from collections.abc import Sequence
from math import ceil

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import avatar, open_end
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import Plate
from dominoes_bot.pictures.tiles import Look, tile_face
from dominoes_bot.ui.language import _
from dominoes_engine.hub import Trains

_LEFT = 176  # the names are to the left of this
_GAP = 12  # between trains
_HALVES = (56, 48, 42, 36, 32)


def draw_whole(layout: Trains, plates: Sequence[Plate]) -> bytes:
    """The tiles are as large as keeps the picture no taller than it is wide."""
    half = next((each for each in _HALVES if _height(layout, each) <= WIDTH), _HALVES[-1])
    canvas = Canvas(WIDTH, _height(layout, half))
    top = _GAP // 2
    for train, tiles in enumerate(layout.trains):
        middle = top + half // 2
        if train == layout.mexican:
            canvas.fitted(_("Mexican"), 12, middle, 28, _LEFT - 20)
        else:
            avatar(canvas, plates[train].initial, train, 26, middle, 32)
            canvas.fitted(plates[train].name, 50, middle, 28, _LEFT - 56)
        for place, laid in enumerate(tiles):
            face = tile_face(
                laid.inner, laid.outer, half, look=Look.COLOURED, set_top=layout.rules.set
            )
            canvas.put(face, *_spot(place, half, top))
        is_open_to_all = train in layout.marked or train == layout.mexican
        canvas.put(open_end(layout.tip(train), half, is_open_to_all), *_spot(len(tiles), half, top))
        top += _rows(len(tiles), half) * half + _GAP
        canvas.fill(0, top - _GAP // 2 - 1, WIDTH, 2, Colour.SHADOW)
    return canvas.png()


def _across(half: int) -> int:
    return (WIDTH - _LEFT) // (2 * half)


def _rows(tiles: int, half: int) -> int:
    return ceil((tiles + 1) / _across(half))  # the train's end takes a place too


def _spot(place: int, half: int, top: int) -> tuple[int, int]:
    row, column = divmod(place, _across(half))
    return _LEFT + column * 2 * half, top + row * half


def _height(layout: Trains, half: int) -> int:
    return sum(_rows(len(tiles), half) * half + _GAP for tiles in layout.trains)
