"""Each train of Mexican Train on a row of felt: its last tiles, and the number that it ends in.

A train that is marked, so that anyone may play on it, ends in a flag.
"""

from collections.abc import Collection, Mapping, Sequence

from dominoes_bot.pictures.canvas import Canvas, even
from dominoes_bot.pictures.marks import open_end, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import Plate
from dominoes_bot.pictures.shapes import Outline, polygon
from dominoes_bot.pictures.tiles import Look, frame, tile_face
from dominoes_engine import Tile
from dominoes_engine.hub import Trains

_PENNANT: Outline = ((0, 0), (1, 0.5), (0, 1))
_FLAG_WIDTH = 44  # kept free after every train
_COUNT_WIDTH = 52
_INSET = 6  # before a train's first tile


def draw_trains(
    felt: Canvas,
    layout: Trains,
    trains: Sequence[int],
    playable: Collection[int],
    latest: Mapping[Tile, Plate],
) -> None:
    """Draw these trains from the top down, and light up the ends of those that are `playable`.

    `latest` has the tiles to mark as just played, each with the plate of who played it.
    """
    pitch = felt.height // len(trains)
    half = _half_for(pitch)
    has_room_for_upright = 2 * half <= pitch  # so that doubles can lie across their train
    for row, train in enumerate(trains):
        y = row * pitch + pitch // 2
        if row > 0:
            felt.fill(0, row * pitch - 1, felt.width, 2, Colour.SHADOW)
        tiles = layout.trains[train]
        widths = [
            half if has_room_for_upright and laid.tile.is_double else 2 * half for laid in tiles
        ]
        room = felt.width - _FLAG_WIDTH - half - _INSET
        x = _INSET
        hidden = 0
        if (
            sum(widths) > room - _INSET
        ):  # so only its last tiles are shown, after a count of the rest
            while sum(widths[hidden:]) > room - _COUNT_WIDTH:
                hidden += 1
            felt.text(f"+{hidden}", _COUNT_WIDTH // 2, y, 24)
            x = _COUNT_WIDTH
        for laid, width in zip(tiles[hidden:], widths[hidden:], strict=True):
            upright = width == half
            top = y - half if upright else y - half // 2
            face = tile_face(
                laid.inner, laid.outer, half, upright, Look.COLOURED, set_top=layout.rules.set
            )
            felt.put(face, x, top)
            if player := latest.get(laid.tile):
                frame(felt, x, top, half, upright, side_colour(player.side))
            x += width
        felt.put(open_end(layout.tip(train), half, train in playable), x + 3, y - half // 2)
        if train in layout.marked:
            _draw_flag(felt, x + half + 10, y)


def _half_for(row_height: int) -> int:
    """Return the size of half a tile. It can stand upright in the row, if that still reads."""
    for half in (64, 56, 50):
        if 2 * half <= row_height:
            return half
    return even(min(54, row_height - 4))


def _draw_flag(felt: Canvas, x: int, y: int) -> None:
    felt.fill(x, y - 21, 4, 42, Colour.IVORY)
    felt.paint(polygon(_PENNANT, 30, 28), x + 19, y - 7, Colour.CORAL)
