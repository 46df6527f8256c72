"""A trick of War: the seats round the felt, and in front of each the tile that it turned."""

from dominoes_bot.games.pastime import plates
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import avatar, badge
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    MARGIN,
    draw_plate,
    draw_plates,
    table,
)
from dominoes_bot.pictures.tiles import Look, frame, tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.pastimes.war import SHORT_GAME, PublicView, Trick

_ROW, _FOOT = 228, 64


def draw_war(view: PublicView, info: TableInfo) -> bytes:
    """Tiles with a lead number wear it, the rest are dimmed, and the taker's is framed."""
    trick, players = view.last, len(view.row_sizes)
    seated = plates(info, view.row_sizes, trick.taker if trick else 0)
    across = players if players <= 4 else (players + 1) // 2
    rows, half = -(-players // across), {2: 140, 3: 104}.get(across, 80)
    depth = _ROW + 60 * (rows == 1)
    canvas = table(rows * (BAND_HEIGHT + depth) + _FOOT, bottom=_FOOT + BAND_HEIGHT * (rows - 1))
    draw_plates(canvas, seated[:across])
    pitch = (WIDTH - MARGIN) // across
    for seat, plate in enumerate(seated):
        row, column = divmod(seat, across)
        x, top = (
            (MARGIN + pitch) // 2 + column * pitch,
            BAND_HEIGHT + row * depth + (depth - half - 56) // 2,
        )
        if row:
            draw_plate(
                canvas, plate, MARGIN + column * pitch, BAND_HEIGHT + 2 * depth + 10, pitch - MARGIN
            )
        if trick is None:
            canvas.put(tile_back(half), x - half, top + 28)
        elif seat in trick.seats:
            _draw_turned(canvas, trick, seat, x, top, half)
    y = canvas.height - _FOOT // 2
    if view.limit == SHORT_GAME:
        count = _("trick {number} of {count}", number=view.tricks, count=view.limit)
    else:
        count = _("trick {number}", number=view.tricks)
    canvas.text(count if trick else "", WIDTH - 20, y, 30, Colour.MUTED, "right")
    if trick:
        leader = seated[trick.seats[0]]
        avatar(canvas, leader.initial, leader.side, 36, y)
        x = 100 + canvas.text(_("led"), 64, y, 30, align="left")
        for place, number in enumerate(trick.lead_numbers):
            badge(canvas, str(number), x + 52 * place, y, 46)
    return canvas.png()


def _draw_turned(canvas: Canvas, trick: Trick, seat: int, x: int, top: int, half: int) -> None:
    tile = trick.tiles[trick.seats.index(seat)]
    matched = [number for number in trick.lead_numbers if number in tile]
    canvas.put(tile_face(*tile, half, look=Look.PLAIN if matched else Look.DIMMED), x - half, top)
    if seat == trick.taker:
        frame(canvas, x - half, top, half, False, Colour.GOLD)
        canvas.text(f"+{len(trick.tiles)}", x, top + half + 34, 52, Colour.GOLD)
        return
    for number in matched:
        side = 0 if tile.is_double else -1 if number == tile.high else 1
        badge(canvas, str(number), x + side * half // 2, top + half + 32, 46)
