"""A night's bracket and its standings, each no more than a phone can read."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import MARGIN, table

SLOTS = 16  # in a column of a bracket
PLACES = 12  # in a column of standings

# These are in pixels.
_HEAD = 68
_EDGE = 18
_ROOM = WIDTH - _HEAD - 2 * _EDGE  # under the heading, in a picture no taller than it is wide
_TALLEST_ROW = 76
_GAP = 14  # between the columns of a bracket


class Slot(NamedTuple):
    name: str = ""  # empty while it is not known
    figure: str = ""
    won: bool = False
    lost: bool = False


def draw_bracket(heading: str, rounds: Sequence[Sequence[Slot]]) -> bytes:
    """Draw up to three rounds, or else one round that needs several columns."""
    first = rounds[0]
    is_one_round = len(first) > SLOTS
    columns = rounds
    if is_one_round:
        columns = [first[start : start + SLOTS] for start in range(0, len(first), SLOTS)]
    row_height = min(_TALLEST_ROW, _ROOM // len(columns[0]))
    depth = row_height * len(columns[0])
    column_width = (WIDTH - 2 * _EDGE) // len(columns)
    slot_width = column_width - _GAP
    slot_height = min(row_height - 4, 56)
    canvas = _headed(heading, depth)
    for number, slots in enumerate(columns):
        x = _EDGE + number * column_width
        match_height = 2 * depth // len(slots)
        leads_on = not is_one_round and number < len(columns) - 1
        for match, (upper, lower) in enumerate(zip(slots[::2], slots[1::2], strict=True)):
            middle = _HEAD + _EDGE + match * match_height + match_height // 2
            _draw_slot(canvas, upper, x, middle - slot_height, slot_width, slot_height - 1)
            if leads_on:  # two neighbouring matches lead to the one between them
                towards_neighbour = -1 if match % 2 else 1
                _join(canvas, x + slot_width, middle, towards_neighbour * (match_height // 2))
            _draw_slot(canvas, lower, x, middle, slot_width, slot_height - 1)
    return canvas.png()


def draw_standings(heading: str, slots: Sequence[Slot]) -> bytes:
    """Draw as many places as fit in two columns."""
    slots = slots[: 2 * PLACES]
    columns = ceil(len(slots) / PLACES)
    rows = ceil(len(slots) / columns)
    row_height = min(_TALLEST_ROW, _ROOM // rows)
    column_width = (WIDTH - 2 * _EDGE + 8) // columns
    canvas = _headed(heading, row_height * rows)
    for place, slot in enumerate(slots):
        column, row = divmod(place, rows)
        x = _EDGE + column * column_width
        y = _HEAD + _EDGE + row * row_height
        middle = y + row_height // 2 - 3
        if slot.won:
            crown(canvas, x + 20, middle, 34)
        else:
            canvas.text(str(place + 1), x + 20, middle, 28)
        _draw_slot(canvas, slot, x + 46, y, column_width - 54, row_height - 6)
    return canvas.png()


def _headed(heading: str, depth: int) -> Canvas:
    canvas = table(_HEAD + depth + 2 * _EDGE, _HEAD, MARGIN)
    canvas.fitted(heading, WIDTH // 2, _HEAD // 2 - 1, 34, WIDTH - 32, Colour.GOLD, "centre")
    return canvas


def _join(canvas: Canvas, x: int, y: int, down: int) -> None:
    """Draw the elbow from a match to the next round's, which is `down` pixels lower."""
    canvas.fill(x, y - 2, 8, 3, Colour.BACK)
    canvas.fill(x + 6, min(y, y + down) - 2, 3, abs(down) + 3, Colour.BACK)
    canvas.fill(x + 6, y + down - 2, 8, 3, Colour.BACK)


def _draw_slot(canvas: Canvas, slot: Slot, x: int, y: int, width: int, height: int) -> None:
    """A winner is dark on gold, so that it shows without colour too."""
    canvas.box(x, y, width, height, 8, Colour.GOLD if slot.won else Colour.SHADOW)
    ink = Colour.MUTED if slot.lost else Colour.IVORY
    if slot.won:
        ink = Colour.INK
    size = min(32, height - 10) // 2 * 2  # even sizes only, which keeps the cache of letters small
    middle = y + height // 2
    figure = slot.figure if width > 200 else ""
    taken = canvas.text(figure, x + width - 10, middle, size, ink, "right")
    canvas.fitted(slot.name, x + 10, middle, size, width - taken - 24, ink)
