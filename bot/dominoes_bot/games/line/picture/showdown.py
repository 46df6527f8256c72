"""Every seat's tiles, face up under the table, with their pips totalled."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import crown, emblem
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import rounded
from dominoes_bot.pictures.tiles import tile_face
from dominoes_engine.tiles import Tiles, pips

_HALF, _PITCH, _ROW, _GAP = 34, 35, 76, 8
_BEFORE, _AFTER = 48, 78  # a tray's room for the emblem, and for the total


class Shown(NamedTuple):
    side: int
    tiles: Tiles
    won: bool


class _Tray(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def showdown_height(hands: Sequence[Shown]) -> int:
    return max(tray.y + tray.height for tray in _trays(hands)) + _GAP


def draw_showdown(canvas: Canvas, hands: Sequence[Shown], top: int) -> None:
    """A tray for each seat, on a ground of `Colour.RAIL`."""
    for seat, (hand, tray) in enumerate(zip(hands, _trays(hands), strict=True)):
        x, y, width, height = tray._replace(y=top + tray.y)
        middle, per_row = y + height // 2, _fitting(width)
        canvas.put(_blank(width, height), x, y)
        emblem(canvas, seat, hand.side, x + 24, middle + 16 * hand.won)
        if hand.won:
            crown(canvas, x + 24, middle - 18)
        for place, tile in enumerate(hand.tiles):
            row, column = divmod(place, per_row)
            sprite = tile_face(*tile, _HALF, True, ground=Colour.PLATE)
            canvas.put(sprite, x + _BEFORE + column * _PITCH, y + _GAP + row * _ROW)
        ink = Colour.GOLD if hand.won else Colour.IVORY
        canvas.text(str(pips(hand.tiles)), x + width - 12, middle, 32, ink, "right")


def _trays(hands: Sequence[Shown]) -> list[_Tray]:
    """Two abreast while every hand fits, which puts partners one above the other."""
    columns = 2 if all(len(hand.tiles) <= _fitting(_width(2)) for hand in hands) else 1
    width, trays, y = _width(columns), [], 0
    for seat, hand in enumerate(hands):
        height = max(1, ceil(len(hand.tiles) / _fitting(width))) * _ROW + _GAP
        trays.append(_Tray(_GAP + seat % columns * (width + _GAP), y, width, height))
        if seat % columns == columns - 1:
            y += height + _GAP
    return trays


@lru_cache(maxsize=4)
def _blank(width: int, height: int) -> Canvas:
    sprite = Canvas(width, height, Colour.RAIL)
    sprite.paint(rounded(width, height, 12), width // 2, height // 2, Colour.PLATE)
    return sprite


def _width(columns: int) -> int:
    return (WIDTH - _GAP) // columns - _GAP


def _fitting(width: int) -> int:
    return (width - _BEFORE - _AFTER) // _PITCH
