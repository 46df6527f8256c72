"""The felt of Chicken Foot: its open ends, or the double that is owed toes.

Toes are the tiles that must be laid against a double before play goes on anywhere else. A tip is
the last tile on a branch.
"""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from dominoes_bot.pictures.canvas import Canvas, centred
from dominoes_bot.pictures.marks import avatar, open_end, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import Plate
from dominoes_bot.pictures.shapes import polygon, ring
from dominoes_bot.pictures.tiles import Look, frame, tile_face
from dominoes_engine import Tile
from dominoes_engine.hub import Feet
from dominoes_engine.hub.feet import HUB_TOES
from dominoes_engine.hub.layout import Laid

_MOST_IN_A_ROW = 5  # of the open ends
_WAITING_SIZE = 48  # of the number at an end that must wait for the toes
_LEG_THICKNESS = 14  # of the line from a double to each toe


def draw_feet(felt: Canvas, layout: Feet, latest: Mapping[Tile, Plate]) -> None:
    """Draw the felt. `latest` has the tiles just played, each with its player's plate."""
    if layout.owed:
        _draw_foot(felt, layout, latest)
    else:
        _draw_ends(felt, layout, latest)


def _draw_ends(felt: Canvas, layout: Feet, latest: Mapping[Tile, Plate]) -> None:
    """Draw the open ends. Those of one number are one move, so the newest stands for them all."""
    newest = {tip.outer: tip for tip in layout.tips}
    counts = Counter(tip.outer for tip in layout.tips)
    rows = 1 if len(newest) <= _MOST_IN_A_ROW else 2
    across = max(1, ceil(len(newest) / rows))
    pitch = felt.width // across
    row_height = felt.height // rows
    # An end is three halves tall: an upright tile, and its number.
    half = _multiple_of_four(min(92, pitch - 20, (row_height - 46) // 3))
    for place, number in enumerate(sorted(newest, reverse=True)):
        row, column = divmod(place, across)
        x = column * pitch + (pitch - half) // 2
        y = row * row_height + (row_height - 3 * half) // 2 - 2
        _draw_tile(felt, layout, newest[number], x, y, half, latest)
        felt.put(open_end(number, half), x, y + 2 * half + 2)
        if counts[number] > 1:
            felt.text(f"×{counts[number]}", x + half // 2, y + 3 * half + 12, 26)


def _draw_foot(felt: Canvas, layout: Feet, latest: Mapping[Tile, Plate]) -> None:
    """Draw the double with a leg to each toe, laid or owed, and under it the ends that wait."""
    toes = layout.toes
    other_tips = layout.tips[: len(layout.tips) - len(toes)]
    waiting = sorted({tip.outer for tip in other_tips}, reverse=True)
    height = felt.height - _WAITING_SIZE - 12 if waiting else felt.height
    # The foot is four halves tall: the double, a gap, and an upright toe.
    half = _multiple_of_four(min(84, (height - 24) // 4))
    top = (height - 4 * half) // 2
    middle = felt.width // 2
    count = len(toes) + layout.owed
    pitch = (felt.width - 16) // HUB_TOES
    toe_middles = [middle + centred(place, count, pitch) for place in range(count)]

    for x in toe_middles:
        _draw_leg(felt, middle, x, top + half // 2, half * 3 // 2)
    double = tile_face(layout.foot, layout.foot, half, look=Look.COLOURED, set_top=layout.rules.set)
    felt.put(double, middle - half, top)
    y = top + 2 * half - 8
    for place, x in enumerate(toe_middles):
        if place < len(toes):
            _draw_tile(felt, layout, toes[place], x - half // 2, y, half, latest)
        else:
            felt.put(open_end(layout.foot, half), x - half // 2, y + 4)
            felt.paint(ring(half, 2 * half, 12, 4), x, y + half, Colour.SHADOW, Colour.FELT)
    for place, number in enumerate(waiting):
        left = middle + centred(place, len(waiting), _WAITING_SIZE) - _WAITING_SIZE // 2
        felt.put(open_end(number, _WAITING_SIZE, playable=False), left, height + 4)


def _draw_leg(felt: Canvas, from_x: int, to_x: int, top: int, height: int) -> None:
    """Draw a slanting bar from one x at its top to another at its bottom."""
    leftmost = min(from_x, to_x)
    width = abs(to_x - from_x) + _LEG_THICKNESS
    # An outline's corners are fractions of its width.
    upper = (from_x - leftmost) / width
    lower = (to_x - leftmost) / width
    thickness = _LEG_THICKNESS / width
    outline = (upper, 0), (upper + thickness, 0), (lower + thickness, 1), (lower, 1)
    middle = leftmost - _LEG_THICKNESS // 2 + width // 2, top + height // 2
    felt.paint(polygon(outline, width, height), *middle, Colour.SHADOW, Colour.FELT)


def _draw_tile(
    felt: Canvas, layout: Feet, laid: Laid, x: int, y: int, half: int, latest: Mapping[Tile, Plate]
) -> None:
    felt.put(
        tile_face(
            laid.inner, laid.outer, half, upright=True, look=Look.COLOURED, set_top=layout.rules.set
        ),
        x,
        y,
    )
    if player := latest.get(laid.tile):
        frame(felt, x, y, half, upright=True, ink=side_colour(player.side))
        avatar(felt, player.initial, player.side, x + half, y - 6, 30)


def _multiple_of_four(size: int) -> int:
    """Round a size down, so that fewer different sprites are drawn and cached."""
    return size - size % 4
