"""Each train on a row of felt: its last tiles, the number that it ends in, and its mark."""

from collections.abc import Collection, Mapping, Sequence

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.marks import open_end, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import Plate
from dominoes_bot.pictures.shapes import Outline, polygon
from dominoes_bot.pictures.tiles import frame, tile_face
from dominoes_engine import Tile
from dominoes_engine.hub import Trains

_PENNANT: Outline = ((0, 0), (1, 0.5), (0, 1))
_MARK = 44  # the room kept for it


def draw_trains(
    felt: Canvas,
    layout: Trains,
    rows: Sequence[int],
    playable: Collection[int],
    latest: Mapping[Tile, Plate],
) -> None:
    pitch = felt.height // len(rows)
    half = next((size for size in (64, 56, 50) if 2 * size <= pitch), min(54, pitch - 4) // 2 * 2)
    for place, train in enumerate(rows):
        y = place * pitch + pitch // 2
        if place:
            felt.fill(0, place * pitch - 1, felt.width, 2, Colour.SHADOW)
        laid = layout.trains[train]
        crosswise = [each.tile.is_double and 2 * half <= pitch for each in laid]
        length = sum(half if upright else 2 * half for upright in crosswise)
        x = min(6, felt.width - _MARK - half - 6 - length)  # a long train runs in from the edge
        for each, upright in zip(laid, crosswise, strict=True):
            top, width = (y - half, half) if upright else (y - half // 2, 2 * half)
            if x + width > 0:
                face = tile_face(each.inner, each.outer, half, upright, set_top=layout.rules.set)
                felt.put(face, x, top)
                if by := latest.get(each.tile):
                    frame(felt, x, top, half, upright, side_colour(by.side))
            x += width
        felt.put(open_end(layout.tip(train), half, train in playable), x + 3, y - half // 2)
        if train in layout.marked:
            felt.fill(x + half + 10, y - 21, 4, 42, Colour.IVORY)
            felt.paint(polygon(_PENNANT, 30, 28), x + half + 29, y - 7, Colour.CORAL)
