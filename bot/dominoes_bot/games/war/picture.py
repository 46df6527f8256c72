"""A trick of War: the seats round the felt, and in front of each the tile that it turned."""

from collections.abc import Sequence
from math import ceil

from dominoes_bot.games.pastime import plates, plates_in_a_row
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import avatar, badge
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    MARGIN,
    Plate,
    draw_plate,
    draw_plates,
    table,
)
from dominoes_bot.pictures.tiles import Look, frame, tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.pastimes.war import SHORT_GAME, PublicView, Trick

_FOOTER_HEIGHT = 64
_BADGE_ROOM = 56  # under a tile
_BADGE_SIZE = 46
_HALVES = {2: 140, 3: 104, 4: 80}  # the size of half a tile, by the seats in a row


def draw_war(view: PublicView, info: TableInfo) -> bytes:
    """Draw one row of seats above the felt, and at a large table another below it."""
    trick = view.last
    all_plates = plates(info, view.row_sizes, on_turn=trick.taker if trick else 0)
    across = plates_in_a_row(len(all_plates))
    rows = ceil(len(all_plates) / across)
    row_height = 288 if rows == 1 else 228  # of the felt in front of a row of seats
    half = _HALVES[across]
    lower_band = BAND_HEIGHT if rows == 2 else 0
    height = rows * (BAND_HEIGHT + row_height) + _FOOTER_HEIGHT
    canvas = table(height, bottom=_FOOTER_HEIGHT + lower_band)

    draw_plates(canvas, all_plates[:across])
    pitch = (WIDTH - MARGIN) // across
    for seat, plate in enumerate(all_plates):
        row, column = divmod(seat, across)
        if row == 1:
            below_the_felt = BAND_HEIGHT + 2 * row_height + 10
            draw_plate(canvas, plate, MARGIN + column * pitch, below_the_felt, pitch - MARGIN)
        x = (MARGIN + pitch) // 2 + column * pitch
        top = BAND_HEIGHT + row * row_height + (row_height - half - _BADGE_ROOM) // 2
        if trick is None:
            canvas.put(tile_back(half), x - half, top + _BADGE_ROOM // 2)
        elif seat in trick.seats:
            _draw_turned(canvas, trick, seat, x, top, half)
    if trick:
        _draw_footer(canvas, view, trick, all_plates)
    return canvas.png()


def _draw_turned(canvas: Canvas, trick: Trick, seat: int, x: int, top: int, half: int) -> None:
    """Draw the tile that a seat turned, framed if it takes the trick.

    Any other has a badge under each number that it shares with the lead, or is dimmed for none.
    """
    tile = trick.tile_of(seat)
    matched = [number for number in trick.lead_numbers if number in tile]
    canvas.put(tile_face(*tile, half, look=Look.PLAIN if matched else Look.DIMMED), x - half, top)
    if seat == trick.taker:
        frame(canvas, x - half, top, half, upright=False, ink=Colour.GOLD)
        canvas.text(f"+{len(trick.tiles)}", x, top + half + 34, 52, Colour.GOLD)
        return
    for number in matched:
        if tile.is_double:
            middle = x
        elif number == tile.high:
            middle = x - half // 2
        else:
            middle = x + half // 2
        badge(canvas, str(number), middle, top + half + 32, _BADGE_SIZE)


def _draw_footer(
    canvas: Canvas, view: PublicView, trick: Trick, all_plates: Sequence[Plate]
) -> None:
    """Say who led which numbers, and which trick this is."""
    y = canvas.height - _FOOTER_HEIGHT // 2
    if view.limit == SHORT_GAME:
        count = _("trick {number} of {count}", number=view.tricks, count=view.limit)
    else:
        count = _("trick {number}", number=view.tricks)
    canvas.text(count, WIDTH - 20, y, 30, Colour.MUTED, "right")
    leader = all_plates[trick.seats[0]]
    avatar(canvas, leader.initial, leader.side, 36, y)
    led_width = canvas.text(_("led"), 64, y, 30, align="left")
    for place, number in enumerate(trick.lead_numbers):
        x = 100 + led_width + place * (_BADGE_SIZE + 6)
        badge(canvas, str(number), x, y, _BADGE_SIZE)
