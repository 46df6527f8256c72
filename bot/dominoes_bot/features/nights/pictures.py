"""Pictures of a night, which is a club's tournament: its knockout bracket, or its standings.

Each is drawn on an empty table under a heading, and shows no more than a phone can read.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas, even
from dominoes_bot.pictures.marks import crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import MARGIN, table

SLOTS = 16  # the most in one column of a bracket
PLACES = 12  # the most in one column of standings

# These are in pixels.
_HEADING_HEIGHT = 68
_PADDING = 18  # round the slots
_TALLEST_COLUMN = (
    WIDTH - _HEADING_HEIGHT - 2 * _PADDING
)  # so that no picture is taller than it is wide
_TALLEST_ROW = 76
_TALLEST_BRACKET_SLOT = 56
_BRACKET_GAP = 14  # between columns
_STANDINGS_GAP = 8  # between columns
_PLACE_WIDTH = 46  # before a slot of the standings, for the number of its place or a crown
_PLACE_MIDDLE = 20  # of that number or crown, from the left of the column
_CROWN_SIZE = 34
_HEADING_SIZE = 34
_SLOT_PADDING = 10  # to the left and right of its text
_NARROW_SLOT = 200  # a slot no wider than this has room only for the name


class Slot(NamedTuple):
    """The box that shows one entrant."""

    name: str = ""  # empty while it is not known
    score: str = ""  # points in a bracket, or wins and losses in the standings
    won: bool = False
    lost: bool = False
    has_place: bool = True  # in the standings


def draw_bracket(heading: str, rounds: Sequence[Sequence[Slot]]) -> bytes:
    """Draw each round as a column. The caller picks the rounds: more than three would not read.

    If the first round is too long for one column, it takes them all and the rest are left out.
    """
    first = rounds[0]
    first_round_only = len(first) > SLOTS
    columns = rounds
    if first_round_only:
        columns = [first[start : start + SLOTS] for start in range(0, len(first), SLOTS)]
    row_height = min(_TALLEST_ROW, _TALLEST_COLUMN // len(columns[0]))
    column_height = row_height * len(columns[0])
    column_width = (WIDTH - 2 * _PADDING) // len(columns)
    slot_width = column_width - _BRACKET_GAP
    slot_height = min(row_height - 4, _TALLEST_BRACKET_SLOT)
    canvas = _background(heading, column_height)
    for number, slots in enumerate(columns):
        x = _PADDING + number * column_width
        match_height = 2 * column_height // len(slots)
        leads_on = not first_round_only and number < len(columns) - 1
        for match, (upper, lower) in enumerate(zip(slots[::2], slots[1::2], strict=True)):
            middle = _HEADING_HEIGHT + _PADDING + match * match_height + match_height // 2
            _draw_slot(canvas, upper, x, middle - slot_height, slot_width, slot_height - 1)
            if leads_on:  # two neighbouring matches lead to the one between them
                towards_neighbour = -1 if match % 2 else 1
                _draw_elbow(canvas, x + slot_width, middle, towards_neighbour * (match_height // 2))
            _draw_slot(canvas, lower, x, middle, slot_width, slot_height - 1)
    return canvas.png()


def draw_standings(heading: str, slots: Sequence[Slot]) -> bytes:
    """Draw as many places as fit in two columns."""
    slots = slots[: 2 * PLACES]
    columns = ceil(len(slots) / PLACES)
    rows = ceil(len(slots) / columns)
    row_height = min(_TALLEST_ROW, _TALLEST_COLUMN // rows)
    column_width = (WIDTH - 2 * _PADDING + _STANDINGS_GAP) // columns
    slot_width = column_width - _PLACE_WIDTH - _STANDINGS_GAP
    slot_height = row_height - 6
    canvas = _background(heading, row_height * rows)
    for place, slot in enumerate(slots):
        column, row = divmod(place, rows)
        x = _PADDING + column * column_width
        y = _HEADING_HEIGHT + _PADDING + row * row_height
        middle = y + slot_height // 2
        if slot.won:
            crown(canvas, x + _PLACE_MIDDLE, middle, _CROWN_SIZE)
        else:
            number = str(place + 1) if slot.has_place else "–"
            canvas.text(number, x + _PLACE_MIDDLE, middle, size=28)
        _draw_slot(canvas, slot, x + _PLACE_WIDTH, y, slot_width, slot_height)
    return canvas.png()


def _background(heading: str, column_height: int) -> Canvas:
    """Return an empty table with the heading on its wood, and felt enough for the columns."""
    canvas = table(
        _HEADING_HEIGHT + column_height + 2 * _PADDING, top=_HEADING_HEIGHT, bottom=MARGIN
    )
    y = _HEADING_HEIGHT // 2 - 1
    canvas.fitted(heading, WIDTH // 2, y, _HEADING_SIZE, WIDTH - 32, Colour.GOLD, "centre")
    return canvas


def _draw_elbow(canvas: Canvas, x: int, y: int, down: int) -> None:
    """Join a match to the next round's, which is `down` pixels lower: across, down and across."""
    canvas.fill(x, y - 2, 8, 3, Colour.BACK)
    canvas.fill(x + 6, min(y, y + down) - 2, 3, abs(down) + 3, Colour.BACK)
    canvas.fill(x + 6, y + down - 2, 8, 3, Colour.BACK)


def _draw_slot(canvas: Canvas, slot: Slot, x: int, y: int, width: int, height: int) -> None:
    """Draw a name and its score. A winner is dark on gold, which shows without colour too."""
    canvas.box(x, y, width, height, 8, Colour.GOLD if slot.won else Colour.SHADOW)
    ink = Colour.MUTED if slot.lost else Colour.IVORY
    if slot.won:
        ink = Colour.INK
    tallest_text = height - 10
    size = even(min(32, tallest_text))  # even sizes only, which keeps the cache of letters small
    middle = y + height // 2
    score = slot.score if width > _NARROW_SLOT else ""
    score_width = canvas.text(score, x + width - _SLOT_PADDING, middle, size, ink, "right")
    name_room = width - 2 * _SLOT_PADDING - score_width - 4
    canvas.fitted(slot.name, x + _SLOT_PADDING, middle, size, name_room, ink)
