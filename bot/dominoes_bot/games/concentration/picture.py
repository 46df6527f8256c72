"""The grid of face-down tiles in Concentration, the memory game, numbered from 1."""

from math import ceil

from dominoes_bot.games.pastime import plates
from dominoes_bot.pictures.canvas import WIDTH, Canvas, centred
from dominoes_bot.pictures.marks import avatar, badge
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    draw_plates,
    table,
)
from dominoes_bot.pictures.tiles import frame, tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import ngettext
from dominoes_engine.pastimes.concentration import PublicView

_ACROSS = 5  # tiles in a row, so that they lie as their buttons do
_HALF = 68  # the size of half a tile
_COLUMN_WIDTH = (WIDTH - 40) // _ACROSS
_ROW_HEIGHT = 94
_FOOTER_HEIGHT = 64


def draw_concentration(view: PublicView, info: TableInfo) -> bytes:
    """Draw the grid, with a frame round each tile that is face up.

    A pair found earlier leaves two hollows, with the initial of whoever took it.
    """
    rows = ceil(len(view.cells) / _ACROSS)
    all_plates = plates(info, view.scores, view.turn)
    canvas = table(BAND_HEIGHT + rows * _ROW_HEIGHT + 28 + _FOOTER_HEIGHT, bottom=_FOOTER_HEIGHT)
    draw_plates(canvas, all_plates)
    for index, (tile, taker) in enumerate(view.cells):
        row, column = divmod(index, _ACROSS)
        x = WIDTH // 2 + centred(column, _ACROSS, _COLUMN_WIDTH)
        y = BAND_HEIGHT + 20 + _ROW_HEIGHT // 2 + row * _ROW_HEIGHT
        left = x - _HALF
        top = y - _HALF // 2
        number = str(index + 1)
        if tile is None:  # it is face down, so the view does not have it
            canvas.put(tile_back(_HALF), left, top)
            canvas.fill(x - 12, y - 14, 24, 24, Colour.BACK)  # clears the stud for the number
            canvas.text(number, x, y - 2, 38, Colour.PLATE)
        elif index in view.up:
            colour = Colour.BLUE if taker is None else Colour.GOLD
            canvas.put(tile_face(*tile, _HALF), left, top)
            frame(canvas, left, top, _HALF, upright=False, ink=colour)
            badge(canvas, number, x, top - 8, 34, colour)
        elif taker is not None:
            canvas.box(left + 2, top + 2, 2 * _HALF - 4, _HALF - 4, 10, Colour.SHADOW)
            if len(all_plates) > 1:
                avatar(canvas, all_plates[taker].initial, taker, x, y)
    _draw_footer(canvas, view)
    return canvas.png()


def _draw_footer(canvas: Canvas, view: PublicView) -> None:
    """Show an example of a pair, as a sum, and the turns taken."""
    y = canvas.height - _FOOTER_HEIGHT // 2
    is_twelves = view.pairing == "twelves"
    partner = (3, 1) if is_twelves else (6, 2)
    canvas.put(tile_face(5, 3, 40, ground=Colour.RAIL), 20, y - 20)
    canvas.put(tile_face(*partner, 40, ground=Colour.RAIL), 144, y - 20)
    canvas.text("+" if is_twelves else "=", 122, y, 32, Colour.MUTED)
    if is_twelves:
        canvas.text("= 12", 236, y, 32, Colour.MUTED, "left")
    turns = ngettext("{n} turn", "{n} turns", view.turns)
    canvas.text(turns, WIDTH - 20, y, 30, Colour.MUTED, "right")
