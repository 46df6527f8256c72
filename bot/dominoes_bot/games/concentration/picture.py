"""The grid of Concentration, numbered from 1."""

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import badge, emblem
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import BAND_HEIGHT, Plate, draw_plates
from dominoes_bot.pictures.shapes import disc, rounded
from dominoes_bot.pictures.tiles import Look, tile_back, tile_face
from dominoes_engine.pastimes.concentration import PublicView

_ACROSS = 5  # like their buttons
_HALF, _GAP, _FOOTER = 66, 38, 64


def draw_concentration(
    view: PublicView, names: tuple[str, ...], winners: tuple[int, ...] = ()
) -> bytes:
    """A pair just found is framed; one found earlier leaves a hollow with its taker's emblem."""
    rows, depth = -(-len(view.cells) // _ACROSS), _HALF + _GAP
    canvas = Canvas(WIDTH, BAND_HEIGHT + rows * depth + _GAP + _FOOTER)
    draw_plates(
        canvas, [_plate(view, seat, name, seat in winners) for seat, name in enumerate(names)]
    )
    for index in range(len(view.cells)):
        row, column = divmod(index, _ACROSS)
        x = WIDTH // 2 + (column - _ACROSS // 2) * ((WIDTH - 24) // _ACROSS)
        y = BAND_HEIGHT + (_GAP + depth) // 2 + row * depth
        _draw_cell(canvas, view, index, x, y)
    _draw_footer(canvas, view)
    return canvas.png()


def _plate(view: PublicView, seat: int, name: str, won: bool) -> Plate:
    score, alone = view.scores[seat], len(view.scores) == 1
    return Plate(seat, seat, name, score=score, on_turn=seat == view.turn and not alone, won=won)


def _draw_cell(canvas: Canvas, view: PublicView, index: int, x: int, y: int) -> None:
    (tile, taker), back = view.cells[index], tile_back(_HALF)
    left, top = x - back.width // 2, y - back.height // 2
    if tile is None:
        canvas.put(back, left, top)
        canvas.paint(disc(24), x, y - 2, Colour.EDGE)  # clears the stud for the number
        canvas.text(str(index + 1), x, y - 2, 38, Colour.INK)
    elif index in view.up:
        look, ground = (Look.PLAIN, Colour.FELT) if taker is None else (Look.MARKED, Colour.GOLD)
        canvas.paint(rounded(back.width + 14, back.height + 14, 14), x, y, ground)
        canvas.put(tile_face(*tile, _HALF, look=look, ground=ground), left, top)
        badge(canvas, str(index + 1), x, top - 12, 42, Colour.BLUE)
    elif taker is not None:
        canvas.paint(rounded(back.width - 2, back.height - 2, 10), x, y, Colour.SHADOW)
        if len(view.scores) > 1:
            emblem(canvas, taker, taker, x, y)


def _draw_footer(canvas: Canvas, view: PublicView) -> None:
    """What makes a pair, as a sum, and the turns taken."""
    canvas.fill(0, canvas.height - _FOOTER, WIDTH, _FOOTER, Colour.RAIL)
    y, twelves = canvas.height - _FOOTER // 2, view.pairing == "twelves"
    for left, halves in ((20, (5, 3)), (144, (3, 1) if twelves else (6, 2))):
        canvas.put(tile_face(*halves, 40, look=Look.DIMMED, ground=Colour.RAIL), left, y - 20)
    canvas.text("+" if twelves else "=", 122, y, 32, Colour.MUTED)
    if twelves:
        canvas.text("= 12", 236, y, 32, Colour.MUTED, "left")
