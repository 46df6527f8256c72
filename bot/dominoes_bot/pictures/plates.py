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

HEIGHT = 710  # of a line game or a hub game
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


def draw_slim_plate(canvas: Canvas, plate: Plate, x: int, y: int, width: int, height: int) -> None:
    """In one line, for a crowded table. With no room for a note, an alarm colours the count."""
    canvas.put(_blank(width, plate.on_turn, height), x, y)
    y, right = y + height // 2, x + width - 10
    avatar(canvas, plate.initial, plate.side, x + 24, y, 32)
    canvas.text(str(plate.score), right, y, 26, Colour.GOLD, "right")
    colours = (Colour.RED, Colour.IVORY) if plate.alarm else (Colour.BACK, Colour.INK)
    canvas.box(right - 88, y - 18, 32, 36, 5, colours[0])
    canvas.text(str(plate.tiles), right - 72, y, 24, colours[1])
    canvas.fitted(plate.name, x + 46, y, 26, width - 146)


def _draw_held(canvas: Canvas, count: int, x: int, y: int, room: int) -> None:
    """Face down; or one and their number, when they are too many to count at a glance."""
    back = tile_back(17, True, Colour.PLATE)
    shown = count if count <= min(9, room // 19) else 1
    for place in range(shown):
        canvas.put(back, x + 19 * place, y - 17)
    if shown < count:
        canvas.text(f"×{count}", x + 21, y, 26, align="left")


@lru_cache(maxsize=32)
def _blank(width: int, on_turn: bool, height: int = PLATE_HEIGHT) -> Canvas:
    sprite, radius = Canvas(width, height, Colour.RAIL), min(16, height // 4)
    sprite.box(0, 0, width, height, radius, Colour.PLATE)
    if on_turn:
        outline = ring(width, height, radius, 4)
        sprite.paint(outline, width // 2, height // 2, Colour.GOLD, Colour.RAIL)
    return sprite
