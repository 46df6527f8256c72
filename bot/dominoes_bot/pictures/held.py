"""Tiles off the table: a player's rack, and the hands turned over at the end."""

from collections.abc import Collection, Iterable
from itertools import product

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, MARGIN, table
from dominoes_bot.pictures.tiles import Look, frame, tile_face
from dominoes_engine.tiles import Tile, Tiles

RIBBON = 108
_LIFT = 10
_SIZES = (88, 76, 62, 50, 44, 36, 30, 26, 22, 16, 12)
_SLIM = 92  # in a band under this, tiles may lie flat


def draw_rack(
    canvas: Canvas,
    placed: Iterable[tuple[Tile, tuple[int, int]]],
    half: int,
    playable: Collection[Tile] | None,
    top: int,
    lift: bool,
) -> None:
    """Playable tiles are outlined, and the rest dimmed. `None` leaves them all plain."""
    for tile, (x, y) in placed:
        lit = playable is not None and tile in playable
        look = Look.PLAIN if lit or playable is None else Look.DIMMED
        if playable is not None and lift:
            y += -_LIFT // 2 - 2 if lit else _LIFT // 2
        canvas.put(tile_face(*tile, half, True, look, Colour.RAIL, top), x, y)
        if lit:
            frame(canvas, x, y, half, True, Colour.GOLD, Colour.RAIL)


def announcing(moment: str, went_out: bool, rail: int) -> Canvas:
    """An empty table, under a ribbon that names how the hand ended."""
    canvas, ribbon = table(HEIGHT, RIBBON, rail), Colour.GOLD if went_out else Colour.IVORY
    canvas.box(MARGIN - 3, MARGIN - 3, WIDTH - 2 * MARGIN + 6, RIBBON + 40, 23, ribbon)
    canvas.fill(MARGIN, RIBBON, WIDTH - 2 * MARGIN, 48, Colour.FELT)
    canvas.fill(MARGIN, RIBBON, WIDTH - 2 * MARGIN, 6, Colour.SHADOW)
    for x in (MARGIN - 3, WIDTH - MARGIN):
        canvas.fill(x, RIBBON, 3, 48, Colour.TRIM)
    canvas.fitted(moment, WIDTH // 2, RIBBON // 2 + 2, 72, WIDTH - 40, Colour.INK, "centre")
    return canvas


def turn_over(canvas: Canvas, tiles: Tiles, across: range, y: int, depth: int, top: int) -> None:
    """As large as they fit in a band whose middle is at `y`."""
    for half, upright in product(_SIZES, (True, False) if depth < _SLIM else (True,)):
        width, height = (half + 2, 2 * half) if upright else (2 * half + 2, half)
        in_a_row = len(across) // width
        rows = -(-len(tiles) // in_a_row)
        if rows * height <= depth - 4:
            break
    for place, tile in enumerate(tiles):
        row, column = divmod(place, in_a_row)
        sprite = tile_face(*tile, half, upright, ground=Colour.SHADOW, set_top=top)
        canvas.put(sprite, across[0] + column * width, y - rows * height // 2 + row * height)
