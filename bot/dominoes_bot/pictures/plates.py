"""Seat plates: who sits where, with what, and whose turn it is."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.lettering import fit_name
from dominoes_bot.pictures.marks import crown, emblem
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import Outline, polygon, rounded

PLATE_HEIGHT = 80
BAND_HEIGHT = PLATE_HEIGHT + 16

_MARGIN, _GAP = 8, 16
_NEXT: Outline = ((0, 0), (1, 0.5), (0, 1))
_POINTER: Outline = ((0, 0), (1, 0), (0.5, 1))


class Plate(NamedTuple):
    seat: int  # from 0; shown from 1
    side: int  # partners share a shape and a colour
    name: str  # as Discord gives it
    tiles: int | None = None
    score: int | None = None
    on_turn: bool = False
    won: bool = False


def draw_plates(canvas: Canvas, plates: Sequence[Plate], top: int = 0) -> None:
    """A band `BAND_HEIGHT` tall across the canvas, with one to four plates in order of play."""
    canvas.fill(0, top, canvas.width, BAND_HEIGHT, Colour.RAIL)
    pitch = (canvas.width - 2 * _MARGIN + _GAP) // len(plates)
    for place, plate in enumerate(plates):
        x, y = _MARGIN + place * pitch, top + _MARGIN
        draw_plate(canvas, plate, x, y, pitch - _GAP)
        if place:
            canvas.paint(polygon(_NEXT, 8, 16), x - _GAP // 2, y + PLATE_HEIGHT // 2, Colour.MUTED)
        if plate.on_turn:
            middle = x + (pitch - _GAP) // 2
            canvas.paint(polygon(_POINTER, 32, 14), middle, y + PLATE_HEIGHT + 6, Colour.IVORY)


def draw_plate(canvas: Canvas, plate: Plate, x: int, y: int, width: int) -> None:
    """One plate, `PLATE_HEIGHT` tall and at least 170 wide, on a ground of `Colour.RAIL`."""
    ink = Colour.INK if plate.on_turn else Colour.IVORY
    canvas.put(_blank(plate.seat, plate.side, width, plate.on_turn), x, y)
    size = 26 if width > 200 else 22
    canvas.text(fit_name(plate.name, size, width - 51), x + 46, y + 23, size, ink, "left")
    right, row = x + width - 10, y + 59
    if plate.tiles is not None:
        canvas.put(_tile_icon(plate.on_turn), x + 16, row - 14)
        canvas.text(str(plate.tiles), x + 38, row, 28, ink, "left")
    if plate.score is not None:
        score_ink = Colour.INK if plate.on_turn else Colour.GOLD
        right -= canvas.text(str(plate.score), right, row, 32, score_ink, "right")
    if plate.won:
        crown(canvas, right - 18, row, 26)


@lru_cache(maxsize=96)
def _blank(seat: int, side: int, width: int, on_turn: bool) -> Canvas:
    sprite = Canvas(width, PLATE_HEIGHT, Colour.RAIL)
    colour = Colour.IVORY if on_turn else Colour.PLATE
    sprite.paint(rounded(width, PLATE_HEIGHT, 12), width // 2, PLATE_HEIGHT // 2, colour)
    emblem(sprite, seat, side, 24, 23)
    return sprite


@lru_cache(maxsize=2)
def _tile_icon(on_turn: bool) -> Canvas:
    ground, ink = (Colour.IVORY, Colour.INK) if on_turn else (Colour.PLATE, Colour.IVORY)
    sprite = Canvas(16, 28, ground)
    sprite.paint(rounded(16, 28, 3), 8, 14, ink)
    sprite.fill(2, 13, 12, 2, ground)
    return sprite
