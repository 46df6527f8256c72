"""The row of Castle Rock, numbered from 1, with what can be removed marked under each tile."""

from dominoes_bot.games.pastime import plates
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import badge, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    MARGIN,
    draw_plates,
    table,
)
from dominoes_bot.pictures.shapes import Outline, polygon, ring
from dominoes_bot.pictures.tiles import frame, tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.pastimes.castle_rock import Action, PublicView, Remove

HEIGHT = 640
_ZOOMS = ((5, 1, 128), (7, 1, 92), (7, 2, 80), (10, 3, 46))  # tiles across, lines, half a tile
_STOCK = 200  # its width
_ARROW: Outline = ((0, 0), (1, 0.5), (0, 1))


def draw_castle_rock(view: PublicView, info: TableInfo) -> bytes:
    """A hint frames the tiles to remove, or the stock when a tile should be added."""
    canvas, felt = table(HEIGHT), HEIGHT - BAND_HEIGHT - MARGIN
    _draw_band(canvas, view, info)
    if info.winners:
        crown(canvas, WIDTH // 2, BAND_HEIGHT + felt // 2, 220)
    across, lines, half = next(zoom for zoom in _ZOOMS if len(view.row) <= zoom[0] * zoom[1])
    pitch, hint, removals = (WIDTH - 48) // across, view.hint, view.removals
    for index, tile in enumerate(view.row):
        line, place = divmod(index, across)
        x = WIDTH // 2 + (2 * place + 1 - min(across, len(view.row))) * pitch // 2
        y = BAND_HEIGHT + (2 * line + 1) * felt // (2 * lines)
        canvas.put(tile_face(*tile, half, True), x - half // 2, y - half)
        if isinstance(hint, Remove) and abs(index - hint.index) <= hint.count // 2:
            frame(canvas, x - half // 2, y - half, half, True, Colour.LIME)
        canvas.text(str(index + 1), x, y - half - 12 - half // 9, 26 + half // 16 * (lines < 3))
        counts = [removal.count for removal in removals if removal.index == index]
        size = 34 if lines == 3 else 46
        for number, count in enumerate(counts):
            across_by = (2 * number + 1 - len(counts)) * (size + 1) // 2
            colour = Colour.GOLD if count == 1 else Colour.BLUE
            badge(canvas, f"−{count}", x + across_by, y + half + size // 2 + 4, size, colour)
        if line and not place:  # the row carries on from the line above
            canvas.paint(polygon(_ARROW, 10, 22), WIDTH - 20, y - felt // lines, Colour.IVORY)
            canvas.paint(polygon(_ARROW, 10, 22), 20, y, Colour.IVORY)
    return canvas.png()


def _draw_band(canvas: Canvas, view: PublicView, info: TableInfo) -> None:
    (plate,) = plates(info, [view.removed])
    draw_plates(canvas, [plate._replace(note=_("removed"))], width=WIDTH - _STOCK)
    x, y = WIDTH - _STOCK + 8, BAND_HEIGHT // 2 - 2
    if view.stock:
        canvas.put(tile_back(56, ground=Colour.RAIL), x, y - 28)
    else:
        canvas.paint(ring(108, 52, 10, 3), x + 56, y, Colour.PLATE)
    if view.hint is Action.ADD:
        frame(canvas, x, y - 28, 56, False, Colour.LIME, Colour.RAIL)
    canvas.text(str(view.stock), WIDTH - 42, y, 44)
