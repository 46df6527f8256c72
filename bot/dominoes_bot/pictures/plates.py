"""The table that every game is played on, and the plates that say who sits at it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.lettering import text_width
from dominoes_bot.pictures.marks import avatar, crown, pill
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import ring
from dominoes_bot.pictures.tiles import tile_back

MARGIN = 8
TRIM = 3
PLATE_HEIGHT = 82
BAND_HEIGHT = PLATE_HEIGHT + 2 * MARGIN


class Plate(NamedTuple):
    name: str
    initial: str
    side: int  # partners share a colour
    score: int | None = None
    tiles: int | None = None
    note: str = ""
    alarm: bool = False  # the note is a warning
    on_turn: bool = False
    won: bool = False


def initials(names: Sequence[str]) -> list[str]:
    """A letter each, and where two would be alike, the seat's number too."""
    first = [next(filter(str.isalnum, name), "").upper()[:1] for name in names]
    uses = Counter(first)
    return [each if uses[each] == 1 else f"{each}{seat}" for seat, each in enumerate(first, 1)]


def table(height: int, top: int = BAND_HEIGHT, bottom: int = MARGIN) -> Canvas:
    """Felt in a wooden frame, with that much wood above and below."""
    return _table(height, top, bottom).copy()


@lru_cache(maxsize=12)
def _table(height: int, top: int, bottom: int) -> Canvas:
    canvas, wide, tall = (
        Canvas(WIDTH, height, Colour.RAIL),
        WIDTH - 2 * MARGIN,
        height - top - bottom,
    )
    canvas.box(MARGIN - TRIM, top - TRIM, wide + 2 * TRIM, tall + 2 * TRIM, 23, Colour.TRIM)
    canvas.box(MARGIN, top, wide, tall, 20, Colour.SHADOW)
    canvas.box(MARGIN + 2, top + 6, wide - 4, tall - 7, 19, Colour.FELT)
    return canvas


def draw_plates(canvas: Canvas, plates: Sequence[Plate], top: int = 0, width: int = WIDTH) -> None:
    """One to four plates, across that much of a band."""
    pitch = (width - MARGIN) // len(plates)
    for place, plate in enumerate(plates):
        draw_plate(canvas, plate, MARGIN + place * pitch, top + MARGIN - 2, pitch - MARGIN)


def draw_plate(canvas: Canvas, plate: Plate, x: int, y: int, width: int) -> None:
    canvas.put(_blank(width, plate.on_turn), x, y)
    upper, lower, right = y + 24, y + 61, x + width - 12
    avatar(canvas, plate.initial, plate.side, x + 28, upper, 34)
    wide, end = width > 300, right
    if plate.score is not None:
        size, row = (
            (52, y + PLATE_HEIGHT // 2)
            if wide
            else (30, upper if plate.tiles is not None else lower)
        )
        taken = canvas.text(str(plate.score), right - 4 * wide, row, size, Colour.GOLD, "right") + 8
        right, end = right - (taken + 12) * (wide or row == lower), end - taken * (row != lower)
    if plate.won:
        crown(canvas, right - 18, lower, 32)
        right -= 40
    canvas.fitted(plate.name, x + 52, upper, 32 if wide else 28, end - x - 52)
    if plate.note:
        colours = (Colour.RED, Colour.IVORY) if plate.alarm else (Colour.WELL, Colour.GOLD)
        size = 24 if text_width(plate.note, 24) < right - x - 90 else 20
        right -= pill(canvas, plate.note, right + 4, lower, size, *colours)
    if plate.tiles:
        _draw_held(canvas, plate.tiles, x + 12, lower, right - x - 12)


def _draw_held(canvas: Canvas, count: int, x: int, y: int, room: int) -> None:
    """Face down; or one and their number, when they are too many to count at a glance."""
    back = tile_back(17, True, Colour.PLATE)
    shown = count if count <= min(9, room // 19) else 1
    for place in range(shown):
        canvas.put(back, x + 19 * place, y - 17)
    if shown < count:
        canvas.text(f"×{count}", x + 21, y, 26, align="left")


@lru_cache(maxsize=32)
def _blank(width: int, on_turn: bool) -> Canvas:
    sprite = Canvas(width, PLATE_HEIGHT, Colour.RAIL)
    sprite.box(0, 0, width, PLATE_HEIGHT, 16, Colour.PLATE)
    if on_turn:
        outline = ring(width, PLATE_HEIGHT, 16, 4)
        sprite.paint(outline, width // 2, PLATE_HEIGHT // 2, Colour.GOLD, Colour.RAIL)
    return sprite
