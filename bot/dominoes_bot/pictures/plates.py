"""The table that every game is played on, and its plates: a panel for each seat."""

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

HEIGHT = 710  # of the picture of any game in which tiles are laid against each other
MARGIN = 8  # of wood round the felt
TRIM = 3  # the light edge of that wood
PLATE_HEIGHT = 82
BAND_HEIGHT = PLATE_HEIGHT + 2 * MARGIN  # of the wood that holds a row of plates
_WIDE_PLATE = 300  # a plate wider than this has a large score, which takes both of its rows
_BACK_PITCH = 19  # of the tiles shown face down on a plate
_MOST_BACKS = 9  # that can be counted at a glance


class Plate(NamedTuple):
    """What is shown of one seat."""

    name: str
    initial: str
    side: int  # partners share a colour
    score: int | None = None  # None shows no score
    tiles: int | None = None  # how many the seat holds; None shows none
    note: str = ""
    alarm: bool = False  # the note is a warning
    on_turn: bool = False
    won: bool = False


def initials(names: Sequence[str]) -> list[str]:
    """Return a letter for each name. Where two would be alike, each has its seat's number too."""
    letters = [next(filter(str.isalnum, name), "").upper()[:1] for name in names]
    uses = Counter(letters)
    return [each if uses[each] == 1 else f"{each}{seat}" for seat, each in enumerate(letters, 1)]


def table(height: int, top: int = BAND_HEIGHT, bottom: int = MARGIN) -> Canvas:
    """Return a new canvas of felt in a wooden frame, with that much wood above and below."""
    return _table(height, top, bottom).copy()


@lru_cache(maxsize=12)
def _table(height: int, top: int, bottom: int) -> Canvas:
    canvas = Canvas(WIDTH, height, Colour.RAIL)
    felt_width = WIDTH - 2 * MARGIN
    felt_height = height - top - bottom
    trimmed = felt_width + 2 * TRIM, felt_height + 2 * TRIM
    canvas.box(MARGIN - TRIM, top - TRIM, *trimmed, 23, Colour.TRIM)
    canvas.box(MARGIN, top, felt_width, felt_height, 20, Colour.SHADOW)
    canvas.box(MARGIN + 2, top + 6, felt_width - 4, felt_height - 7, 19, Colour.FELT)
    return canvas


def draw_plates(canvas: Canvas, plates: Sequence[Plate], top: int = 0, width: int = WIDTH) -> None:
    """Draw a row of one to four plates, which share `width` equally."""
    pitch = (width - MARGIN) // len(plates)
    for place, plate in enumerate(plates):
        draw_plate(canvas, plate, MARGIN + place * pitch, top + MARGIN - 2, pitch - MARGIN)


def draw_plate(canvas: Canvas, plate: Plate, x: int, y: int, width: int) -> None:
    """Draw the name on an upper row and the tiles on a lower one, in the room left by the rest."""
    canvas.put(_blank(width, plate.on_turn), x, y)
    is_wide = width > _WIDE_PLATE
    upper_y = y + 24
    lower_y = y + 61
    name_left = x + 52  # after the avatar
    # Each row is filled from the right. These say how far each is still free.
    upper_right = x + width - 12
    lower_right = upper_right
    avatar(canvas, plate.initial, plate.side, x + 28, upper_y, size=34)

    if plate.score is not None:
        score = str(plate.score)
        if is_wide:
            score_width = canvas.text(
                score, upper_right - 4, y + PLATE_HEIGHT // 2, 52, Colour.GOLD, "right"
            )
            upper_right -= score_width + 8
            lower_right -= score_width + 20
        elif plate.tiles is None:
            lower_right -= canvas.text(score, lower_right, lower_y, 30, Colour.GOLD, "right") + 20
        else:
            upper_right -= canvas.text(score, upper_right, upper_y, 30, Colour.GOLD, "right") + 8
    if plate.won:
        crown(canvas, lower_right - 18, lower_y, 32)
        lower_right -= 40
    canvas.fitted(plate.name, name_left, upper_y, 32 if is_wide else 28, upper_right - name_left)
    if plate.note:
        note_room = lower_right - x - 90  # which leaves some for the tiles
        size = 24 if text_width(plate.note, 24) < note_room else 20
        lower_right -= draw_note(canvas, plate, lower_right + 4, lower_y, size)
    if plate.tiles:
        backs_x = x + 12
        _draw_held(canvas, plate.tiles, backs_x, lower_y, room=lower_right - backs_x)


def draw_note(canvas: Canvas, plate: Plate, right: int, y: int, size: int) -> int:
    """Draw a plate's note on a lozenge that ends at `right`, and return its width."""
    if plate.alarm:
        return pill(canvas, plate.note, right, y, size, Colour.RED, Colour.IVORY)
    return pill(canvas, plate.note, right, y, size, Colour.WELL, Colour.GOLD)


def draw_slim_plate(canvas: Canvas, plate: Plate, x: int, y: int, width: int, height: int) -> None:
    """Draw a plate of one row, for a crowded table. An alarm colours the count of tiles."""
    canvas.put(_blank(width, plate.on_turn, height), x, y)
    middle = y + height // 2
    right = x + width - 10
    avatar(canvas, plate.initial, plate.side, x + 24, middle, 32)
    canvas.text(str(plate.score), right, middle, 26, Colour.GOLD, "right")
    ground, ink = (Colour.RED, Colour.IVORY) if plate.alarm else (Colour.BACK, Colour.INK)
    count_left = right - 88
    canvas.box(count_left, middle - 18, width=32, height=36, radius=5, ink=ground)
    canvas.text(str(plate.tiles), count_left + 16, middle, 24, ink)
    name_left = x + 46
    canvas.fitted(plate.name, name_left, middle, size=26, room=count_left - name_left - 2)


def _draw_held(canvas: Canvas, count: int, x: int, y: int, room: int) -> None:
    """Draw tiles face down. If they are too many to count at a glance, draw one and a number."""
    back = tile_back(17, upright=True, ground=Colour.PLATE)
    shown = count if count <= min(_MOST_BACKS, room // _BACK_PITCH) else 1
    for place in range(shown):
        canvas.put(back, x + _BACK_PITCH * place, y - 17)
    if shown < count:
        canvas.text(f"×{count}", x + 21, y, 26, align="left")


@lru_cache(maxsize=32)
def _blank(width: int, on_turn: bool, height: int = PLATE_HEIGHT) -> Canvas:
    """Return a plate with nothing on it. That of the seat on turn has a gold outline."""
    sprite = Canvas(width, height, Colour.RAIL)
    radius = min(16, height // 4)
    sprite.box(0, 0, width, height, radius, Colour.PLATE)
    if on_turn:
        outline = ring(width, height, radius, 4)
        sprite.paint(outline, width // 2, height // 2, Colour.GOLD, Colour.RAIL)
    return sprite
