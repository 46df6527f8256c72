"""Chicken Foot's open ends, and the foot that is owed."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.marks import avatar, open_end, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import Plate
from dominoes_bot.pictures.shapes import polygon, ring
from dominoes_bot.pictures.tiles import frame, tile_face
from dominoes_engine import Tile
from dominoes_engine.hub import Feet
from dominoes_engine.hub.layout import Laid

_WAITING = 48  # the size of an end that waits for the toes


def draw_feet(felt: Canvas, layout: Feet, latest: Mapping[Tile, Plate]) -> None:
    (_draw_foot if layout.owed else _draw_ends)(felt, layout, latest)


def _draw_ends(felt: Canvas, layout: Feet, latest: Mapping[Tile, Plate]) -> None:
    """The newest tile at each number, since ends that show the same are one move."""
    tips = {tip.outer: tip for tip in layout.tips}
    counts, lines = Counter(tip.outer for tip in layout.tips), 1 if len(tips) <= 5 else 2
    across, depth = max(1, ceil(len(tips) / lines)), felt.height // lines
    pitch = felt.width // across
    half = min(92, pitch - 20, (depth - 46) // 3) // 4 * 4
    for place, (number, tip) in enumerate(sorted(tips.items(), reverse=True)):
        line, column = divmod(place, across)
        x, y = column * pitch + (pitch - half) // 2, line * depth + (depth - 3 * half) // 2 - 2
        _draw_tile(felt, layout, tip, x, y, half, latest)
        felt.put(open_end(number, half), x, y + 2 * half + 2)
        if counts[number] > 1:
            felt.text(f"×{counts[number]}", x + half // 2, y + 3 * half + 12, 26)


def _draw_foot(felt: Canvas, layout: Feet, latest: Mapping[Tile, Plate]) -> None:
    toes, middle = layout.toes, felt.width // 2
    waiting = sorted({tip.outer for tip in layout.tips[: len(layout.tips) - len(toes)]})
    room = felt.height - (_WAITING + 12) * bool(waiting)
    half, slots = min(84, (room - 24) // 4) // 4 * 4, len(toes) + layout.owed
    top, pitch = (room - 4 * half) // 2, (felt.width - 16) // 4
    for slot in range(slots):
        x = middle + (2 * slot - slots + 1) * pitch // 2
        _draw_leg(felt, middle, x, top + half // 2, half * 3 // 2)
    felt.put(
        tile_face(layout.foot, layout.foot, half, set_top=layout.rules.set), middle - half, top
    )
    for slot in range(slots):
        x, y = middle + (2 * slot - slots + 1) * pitch // 2 - half // 2, top + 2 * half - 8
        if slot < len(toes):
            _draw_tile(felt, layout, toes[slot], x, y, half, latest)
        else:
            felt.put(open_end(layout.foot, half), x, y + 4)
            felt.paint(
                ring(half, 2 * half, 12, 4), x + half // 2, y + half, Colour.SHADOW, Colour.FELT
            )
    for place, number in enumerate(reversed(waiting)):
        x = middle + (2 * place - len(waiting)) * _WAITING // 2
        felt.put(open_end(number, _WAITING, playable=False), x, room + 4)


def _draw_leg(felt: Canvas, from_x: int, to_x: int, top: int, height: int) -> None:
    width, left = abs(to_x - from_x) + 14, min(from_x, to_x) - 7
    upper, lower, thick = (from_x - 7 - left) / width, (to_x - 7 - left) / width, 14 / width
    outline = (upper, 0), (upper + thick, 0), (lower + thick, 1), (lower, 1)
    middle = left + width // 2, top + height // 2
    felt.paint(polygon(outline, width, height), *middle, Colour.SHADOW, Colour.FELT)


def _draw_tile(
    felt: Canvas, layout: Feet, laid: Laid, x: int, y: int, half: int, latest: Mapping[Tile, Plate]
) -> None:
    felt.put(tile_face(laid.inner, laid.outer, half, True, set_top=layout.rules.set), x, y)
    if by := latest.get(laid.tile):
        frame(felt, x, y, half, True, side_colour(by.side))
        avatar(felt, by.initial, by.side, x + half, y - 6, 30)
