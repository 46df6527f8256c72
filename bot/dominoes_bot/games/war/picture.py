"""A trick of War: each seat's plate, and under it the tile that it turned."""

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import badge, emblem
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import BAND_HEIGHT, Plate, draw_plate
from dominoes_bot.pictures.shapes import Outline, polygon, rounded
from dominoes_bot.pictures.tiles import Look, tile_back, tile_face
from dominoes_engine.pastimes.war import SHORT_GAME, PublicView, Trick

_MARGIN, _FOOTER = 8, 72
_ARROW: Outline = ((0, 0), (1, 0.5), (0, 1))


def draw_war(view: PublicView, names: tuple[str, ...], winners: tuple[int, ...] = ()) -> bytes:
    """Tiles with a lead number wear it, the rest are dimmed, and the taker's is framed."""
    players = len(view.row_sizes)
    across = players if players <= 4 else (players + 1) // 2
    half = 104 if players <= 3 else 76
    depth = BAND_HEIGHT + half + 104
    rows = -(-players // across)
    canvas = Canvas(WIDTH, rows * depth + _FOOTER)
    for row in range(rows):
        canvas.fill(0, row * depth, WIDTH, BAND_HEIGHT, Colour.RAIL)

    trick, pitch = view.last, (WIDTH - _MARGIN) // across
    for seat, size in enumerate(view.row_sizes):
        left, top = _MARGIN + seat % across * pitch, seat // across * depth
        leads_next = not view.winners and seat == (trick.taker if trick else 0)
        won = seat in winners
        plate = Plate(seat, seat, names[seat], size, on_turn=leads_next, won=won)
        draw_plate(canvas, plate, left, top + _MARGIN, pitch - _MARGIN)
        x, y = left + (pitch - _MARGIN) // 2, top + BAND_HEIGHT + 24
        if trick is None:
            canvas.put(tile_back(half), x - half, y)
        elif seat in trick.seats:
            _draw_turned(canvas, trick, seat, x, y, half)
    _draw_footer(canvas, view)
    return canvas.png()


def _draw_turned(canvas: Canvas, trick: Trick, seat: int, x: int, top: int, half: int) -> None:
    tile = trick.tiles[trick.seats.index(seat)]
    matched = [number for number in trick.lead_numbers if number in tile]
    look, ground = Look.PLAIN if matched else Look.DIMMED, Colour.FELT
    if seat == trick.taker:
        # The frame reaches down to carry the number of tiles taken.
        look, ground = Look.MARKED, Colour.GOLD
        canvas.paint(rounded(2 * half + 20, half + 76, 18), x, top + half // 2 + 28, ground)
        canvas.text(f"+{len(trick.tiles)}", x, top + half + 32, 44, Colour.INK)
    else:
        for number in matched:
            side = 0 if tile.is_double else -1 if number == tile.high else 1
            badge(canvas, str(number), x + side * half // 2, top + half + 32, 44)
    canvas.put(tile_face(*tile, half, look=look, ground=ground), x - half, top)


def _draw_footer(canvas: Canvas, view: PublicView) -> None:
    """Who led which numbers, and how far the war has gone."""
    canvas.fill(0, canvas.height - _FOOTER, WIDTH, _FOOTER, Colour.RAIL)
    y = canvas.height - _FOOTER // 2
    if trick := view.last:
        emblem(canvas, trick.seats[0], trick.seats[0], 40, y, 40)
        canvas.paint(polygon(_ARROW, 16, 24), 82, y, Colour.MUTED)
        for place, number in enumerate(trick.lead_numbers):
            badge(canvas, str(number), 130 + 60 * place, y, 52)
    count = f"#{view.tricks} / {view.limit}" if view.limit == SHORT_GAME else f"#{view.tricks}"
    canvas.text(count, WIDTH - 20, y, 32, align="right")
