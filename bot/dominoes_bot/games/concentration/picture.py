"""The grid of Concentration, numbered from 1."""

from dominoes_bot.games.pastime import plates
from dominoes_bot.pictures.canvas import WIDTH, Canvas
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

_ACROSS = 5  # like their buttons
_HALF, _DEPTH, _FOOT = 68, 94, 64


def draw_concentration(view: PublicView, info: TableInfo) -> bytes:
    """A pair just found is framed; one found earlier leaves a hollow with its taker's initial."""
    rows, seated = -(-len(view.cells) // _ACROSS), plates(info, view.scores, view.turn)
    canvas = table(BAND_HEIGHT + rows * _DEPTH + 28 + _FOOT, bottom=_FOOT)
    draw_plates(canvas, seated)
    for index, (tile, taker) in enumerate(view.cells):
        row, column = divmod(index, _ACROSS)
        x = WIDTH // 2 + (column - _ACROSS // 2) * ((WIDTH - 40) // _ACROSS)
        y = BAND_HEIGHT + 20 + _DEPTH // 2 + row * _DEPTH
        left, top = x - _HALF, y - _HALF // 2
        if tile is None:
            canvas.put(tile_back(_HALF), left, top)
            canvas.fill(x - 12, y - 14, 24, 24, Colour.BACK)  # clears the stud for the number
            canvas.text(str(index + 1), x, y - 2, 38, Colour.PLATE)
        elif index in view.up:
            canvas.put(tile_face(*tile, _HALF), left, top)
            frame(canvas, left, top, _HALF, False, Colour.BLUE if taker is None else Colour.GOLD)
            badge(
                canvas,
                str(index + 1),
                x,
                top - 8,
                34,
                Colour.BLUE if taker is None else Colour.GOLD,
            )
        elif taker is not None:
            canvas.box(left + 2, top + 2, 2 * _HALF - 4, _HALF - 4, 10, Colour.SHADOW)
            if len(seated) > 1:
                avatar(canvas, seated[taker].initial, taker, x, y)
    _draw_foot(canvas, view)
    return canvas.png()


def _draw_foot(canvas: Canvas, view: PublicView) -> None:
    """What makes a pair, as a sum, and the turns taken."""
    y, twelves = canvas.height - _FOOT // 2, view.pairing == "twelves"
    for left, halves in ((20, (5, 3)), (144, (3, 1) if twelves else (6, 2))):
        canvas.put(tile_face(*halves, 40, ground=Colour.RAIL), left, y - 20)
    canvas.text("+" if twelves else "=", 122, y, 32, Colour.MUTED)
    if twelves:
        canvas.text("= 12", 236, y, 32, Colour.MUTED, "left")
    turns = ngettext("{n} turn", "{n} turns", view.turns)
    canvas.text(turns, WIDTH - 20, y, 30, Colour.MUTED, "right")
