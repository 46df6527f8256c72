"""The row of Castle Rock, numbered from 1, with what can be removed marked under each tile."""

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import BAND_HEIGHT, Plate, draw_plate
from dominoes_bot.pictures.shapes import Outline, disc, polygon, rounded
from dominoes_bot.pictures.tiles import Look, tile_back, tile_face
from dominoes_engine.pastimes.castle_rock import Action, PublicView, Remove

_ACROSS, _HALF, _PITCH = 7, 68, 104  # one size for any length of row, so tiles keep their places
_DEPTH = 2 * _HALF + 112
_ARROW: Outline = ((0, 0), (1, 0.5), (0, 1))


def draw_castle_rock(
    view: PublicView, names: tuple[str, ...], winners: tuple[int, ...] = ()
) -> bytes:
    """A hint frames the tiles to remove, or the stock when a tile should be added."""
    lines = max(1, -(-len(view.row) // _ACROSS))
    canvas = Canvas(WIDTH, BAND_HEIGHT + lines * _DEPTH + 4)
    _draw_band(canvas, view, names[0])
    if winners:
        crown(canvas, WIDTH // 2, (BAND_HEIGHT + canvas.height) // 2, 160)

    hint = view.hint
    for index, tile in enumerate(view.row):
        x, y = _middle(index)
        look, ground = Look.PLAIN, Colour.FELT
        if isinstance(hint, Remove) and abs(index - hint.index) <= hint.count // 2:
            look, ground = Look.MARKED, Colour.GOLD
            canvas.paint(rounded(_HALF + 20, 2 * _HALF + 16, 16), x, y, ground)
        canvas.put(tile_face(*tile, _HALF, True, look, ground), x - _HALF // 2, y - _HALF)
        canvas.text(str(index + 1), x, y - _HALF - 24, 28)
        if index and index % _ACROSS == 0:  # the row carries on from the line above
            canvas.paint(polygon(_ARROW, 14, 26), WIDTH - 16, y - _DEPTH, Colour.MUTED)
            canvas.paint(polygon(_ARROW, 14, 26), 16, y, Colour.MUTED)
    _draw_removals(canvas, view.removals)
    return canvas.png()


def _middle(index: int) -> tuple[int, int]:
    line, place = divmod(index, _ACROSS)
    return WIDTH // 2 + (place - _ACROSS // 2) * _PITCH, BAND_HEIGHT + line * _DEPTH + _HALF + 48


def _draw_removals(canvas: Canvas, removals: tuple[Remove, ...]) -> None:
    for removal in removals:
        x, y = _middle(removal.index)
        y += _HALF + 32
        if removal.count == 3:
            x += 23
            canvas.paint(rounded(44, 40, 6), x, y, Colour.BLUE)
        else:
            x -= 23 * (Remove(removal.index, 3) in removals)
            canvas.paint(disc(44), x, y, Colour.GOLD)
        canvas.text(f"−{removal.count}", x, y, 27, Colour.INK)


def _draw_band(canvas: Canvas, view: PublicView, name: str) -> None:
    canvas.fill(0, 0, WIDTH, BAND_HEIGHT, Colour.RAIL)
    draw_plate(canvas, Plate(0, 0, name, score=view.removed), 8, 8, 320)
    y, ground, ink = BAND_HEIGHT // 2, Colour.RAIL, Colour.IVORY
    if view.hint is Action.ADD:
        ground, ink = Colour.GOLD, Colour.INK
        canvas.paint(rounded(240, 80, 14), WIDTH - 128, y, ground)
        canvas.text("+", WIDTH - 222, y, 44, ink)
    if view.stock:
        canvas.put(tile_back(52, ground=ground), WIDTH - 196, y - 26)
    else:
        canvas.paint(rounded(102, 50, 8), WIDTH - 144, y, Colour.PLATE)
    canvas.text(str(view.stock), WIDTH - 52, y, 44, ink)
