"""A player's own tiles, as a strip under the table."""

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import Outline, polygon
from dominoes_bot.pictures.tiles import Look, tile_face
from dominoes_engine.tiles import Tile, Tiles

_WIDTH = WIDTH * 3 // 4  # its tiles are large, so it needs fewer pixels than the table
_LIFT, _MARGIN, _GAP = 12, 6, 4
_ROW = 2 * 50 + _LIFT + 2 * _MARGIN
_SIZES = (50, 44, 36)  # of half a tile: few, so that their sprites stay cached
_ARROW: Outline = ((0.5, 0), (1, 1), (0, 1))


def draw_hand(tiles: Tiles, playable: frozenset[Tile] | None) -> bytes:
    """Playable tiles are lifted above an arrow and the rest dimmed; `None` leaves all plain."""
    half = next((size for size in _SIZES if len(tiles) <= _fitting(size)), _SIZES[-1])
    split = len(tiles) if len(tiles) <= _fitting(half) else (len(tiles) + 1) // 2
    rows = [row for row in (tiles[:split], tiles[split:]) if row]
    canvas = Canvas(_WIDTH, _ROW * max(1, len(rows)))
    pitch = half + _GAP * (2 if len(tiles) <= 9 else 1)
    for number, row in enumerate(rows):
        left = (_WIDTH - pitch * (len(row) - 1) - half) // 2
        y = number * _ROW + (_ROW - 2 * half) // 2
        for place, tile in enumerate(row):
            x = left + place * pitch
            if playable is None:
                canvas.put(tile_face(*tile, half, True), x, y)
            elif tile in playable:
                canvas.put(tile_face(*tile, half, True), x, y - _LIFT // 2 - 2)
                canvas.paint(polygon(_ARROW, 22, 12), x + half // 2, y + 2 * half + 2, Colour.GOLD)
            else:
                canvas.put(tile_face(*tile, half, True, Look.DIMMED), x, y + _LIFT // 2)
    return canvas.png()


def _fitting(half: int) -> int:
    return (_WIDTH - 2 * _MARGIN) // (half + _GAP)
