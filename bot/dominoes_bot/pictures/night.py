"""A night's bracket and its standings, each no more than a phone can read."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import MARGIN, table

SLOTS = 16  # in a column of a bracket
LINES = 12  # in a column of standings
_HEAD, _EDGE = 68, 18
_ROOM = WIDTH - _HEAD - 2 * _EDGE


class Slot(NamedTuple):
    name: str = ""  # empty while it is not known
    figure: str = ""
    won: bool = False
    lost: bool = False


def draw_bracket(heading: str, rounds: Sequence[Sequence[Slot]]) -> bytes:
    """Up to three rounds; or one that is too large for a column, in several."""
    first = rounds[0]
    wide = len(first) > SLOTS
    columns = [first[n : n + SLOTS] for n in range(0, len(first), SLOTS)] if wide else rounds
    pitch = min(76, _ROOM // len(columns[0]))
    depth, across = pitch * len(columns[0]), (WIDTH - 2 * _EDGE) // len(columns)
    canvas, height = _headed(heading, depth), min(pitch - 4, 56)
    for number, slots in enumerate(columns):
        x, apart = _EDGE + number * across, 2 * depth // len(slots)
        last = wide or number == len(columns) - 1
        for place, slot in enumerate(slots):
            middle = _HEAD + _EDGE + place // 2 * apart + apart // 2
            if not last and place % 2:
                _join(canvas, x + across - 14, middle, apart // 2 * (-1) ** (place // 2))
            _draw_slot(canvas, slot, x, middle - height * (1 - place % 2), across - 14, height - 1)
    return canvas.png()


def draw_standings(heading: str, lines: Sequence[Slot]) -> bytes:
    """The first two columns of them."""
    lines = lines[: 2 * LINES]
    columns = ceil(len(lines) / LINES)
    deep = ceil(len(lines) / columns)
    pitch, across = min(76, _ROOM // deep), (WIDTH - 2 * _EDGE + 8) // columns
    canvas = _headed(heading, pitch * deep)
    for place, line in enumerate(lines):
        x, y = _EDGE + place // deep * across, _HEAD + _EDGE + place % deep * pitch
        if line.won:
            crown(canvas, x + 20, y + pitch // 2 - 3, 34)
        else:
            canvas.text(str(place + 1), x + 20, y + pitch // 2 - 3, 28)
        _draw_slot(canvas, line, x + 46, y, across - 54, pitch - 6)
    return canvas.png()


def _headed(heading: str, depth: int) -> Canvas:
    canvas = table(_HEAD + depth + 2 * _EDGE, _HEAD, MARGIN)
    canvas.fitted(heading, WIDTH // 2, _HEAD // 2 - 1, 34, WIDTH - 32, Colour.GOLD, "centre")
    return canvas


def _join(canvas: Canvas, x: int, y: int, down: int) -> None:
    canvas.fill(x, y - 2, 8, 3, Colour.BACK)
    canvas.fill(x + 6, min(y, y + down) - 2, 3, abs(down) + 3, Colour.BACK)
    canvas.fill(x + 6, y + down - 2, 8, 3, Colour.BACK)


def _draw_slot(canvas: Canvas, slot: Slot, x: int, y: int, width: int, height: int) -> None:
    """A winner is dark on gold, so that it shows without colour too."""
    canvas.box(x, y, width, height, 8, Colour.GOLD if slot.won else Colour.SHADOW)
    ink = Colour.INK if slot.won else Colour.MUTED if slot.lost else Colour.IVORY
    size, middle = min(32, height - 10) // 2 * 2, y + height // 2
    figure = slot.figure if width > 200 else ""
    taken = canvas.text(figure, x + width - 10, middle, size, ink, "right")
    canvas.fitted(slot.name, x + 10, middle, size, width - taken - 24, ink)
