"""The row of tiles in Castle Rock, a solitaire, numbered from 1 and marked with what can go."""

from math import ceil
from typing import NamedTuple

from dominoes_bot.games.pastime import plates
from dominoes_bot.pictures.canvas import WIDTH, Canvas, centred
from dominoes_bot.pictures.marks import badge, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    MARGIN,
    draw_plates,
    table,
)
from dominoes_bot.pictures.shapes import Outline, polygon, ring
from dominoes_bot.pictures.tiles import frame, tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.pastimes.castle_rock import Action, PublicView, Remove

HEIGHT = 768
_FELT_HEIGHT = HEIGHT - BAND_HEIGHT - MARGIN
_STOCK_WIDTH = 200  # the stock is the tiles not yet added to the row
_ARROW: Outline = ((0, 0), (1, 0.5), (0, 1))


class _Zoom(NamedTuple):
    """How a row of tiles is laid out. A long one wraps into several tiers."""

    across: int  # tiles in a tier
    tiers: int
    half: int  # the size of half a tile
    number_size: int
    badge_size: int


_ZOOMS = (
    _Zoom(across=4, tiers=1, half=164, number_size=44, badge_size=60),
    _Zoom(across=6, tiers=2, half=112, number_size=36, badge_size=52),
    _Zoom(across=7, tiers=2, half=96, number_size=36, badge_size=50),
    _Zoom(across=9, tiers=2, half=76, number_size=34, badge_size=40),
    _Zoom(across=10, tiers=3, half=66, number_size=32, badge_size=36),
)


def draw_castle_rock(view: PublicView, info: TableInfo) -> bytes:
    """Draw the row. A hint frames the tiles to remove, or the stock if one should be added."""
    canvas = table(HEIGHT)
    _draw_band(canvas, view, info)
    if info.winners:
        crown(canvas, WIDTH // 2, BAND_HEIGHT + _FELT_HEIGHT // 2, 220)
    zoom = next(zoom for zoom in _ZOOMS if len(view.row) <= zoom.across * zoom.tiers)
    half = zoom.half
    pitch = (WIDTH - 48) // zoom.across
    columns = min(zoom.across, len(view.row))
    tiers = ceil(len(view.row) / zoom.across)
    hinted = view.hint.places if isinstance(view.hint, Remove) else ()
    removals = view.removals
    for index, tile in enumerate(view.row):
        tier, column = divmod(index, zoom.across)
        x = WIDTH // 2 + centred(column, columns, pitch)
        y = BAND_HEIGHT + (2 * tier + 1) * _FELT_HEIGHT // (2 * tiers)  # the tier's middle
        left = x - half // 2
        top = y - half
        canvas.put(tile_face(*tile, half, upright=True), left, top)
        if index in hinted:
            frame(canvas, left, top, half, upright=True, ink=Colour.LIME)
        canvas.text(str(index + 1), x, top - 12 - half // 9, zoom.number_size)
        counts = [removal.count for removal in removals if removal.index == index]
        _draw_badges(canvas, counts, x, y + half + 4, zoom.badge_size)
        if tier > 0 and column == 0:  # arrows show that the row carries on from the tier above
            arrow = polygon(_ARROW, 10, 22)
            canvas.paint(arrow, WIDTH - 20, y - _FELT_HEIGHT // tiers, Colour.IVORY)
            canvas.paint(arrow, 20, y, Colour.IVORY)
    return canvas.png()


def _draw_badges(canvas: Canvas, counts: list[int], x: int, top: int, size: int) -> None:
    """Mark under a tile how many tiles can be removed there."""
    for place, count in enumerate(counts):
        colour = Colour.GOLD if count == 1 else Colour.BLUE
        middle = x + centred(place, len(counts), size + 1)
        badge(canvas, f"−{count}", middle, top + size // 2, size, colour)


def _draw_band(canvas: Canvas, view: PublicView, info: TableInfo) -> None:
    """Draw the player's plate and the stock, above the felt."""
    (plate,) = plates(info, [view.removed])
    draw_plates(canvas, [plate._replace(note=_("removed"))], width=WIDTH - _STOCK_WIDTH)
    x = WIDTH - _STOCK_WIDTH + 8
    y = BAND_HEIGHT // 2 - 2
    half = 56
    top = y - half // 2
    if view.stock:
        canvas.put(tile_back(half, ground=Colour.RAIL), x, top)
    else:
        hollow = ring(2 * half - 4, half - 4, radius=10, thickness=3)
        canvas.paint(hollow, x + half, y, Colour.PLATE)
    if view.hint is Action.ADD:
        frame(canvas, x, top, half, upright=False, ink=Colour.LIME, ground=Colour.RAIL)
    canvas.text(str(view.stock), WIDTH - 42, y, size=44)
