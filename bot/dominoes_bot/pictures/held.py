"""Tiles off the table: a player's rack, and the hands turned over at the end."""

from collections.abc import Collection, Iterable
from itertools import product
from math import ceil

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, MARGIN, TRIM, table
from dominoes_bot.pictures.tiles import Look, frame, tile_face, tile_size
from dominoes_engine.tiles import Tile, Tiles

RIBBON = 108  # the height of the banner that names how a hand ended
_RAISED = 7  # pixels by which a playable tile stands out of the rack
_LOWERED = 5  # and by which the others sink
_HALVES = (88, 76, 62, 50, 44, 36, 30, 26, 22, 16, 12)  # the sizes of half a tile turned over
_LOW_ROOM = 92  # in less height than this, tiles may lie flat
_OVERLAP = 48  # the height of the felt that is drawn again, over the ribbon's lower corners


def draw_rack(
    canvas: Canvas,
    placed: Iterable[tuple[Tile, tuple[int, int]]],
    half: int,
    playable: Collection[Tile] | None,
    set_top: int,
    lift: bool,
) -> None:
    """Draw each tile upright, with its top left corner at the point given.

    Playable tiles are outlined, and with `lift` raised, and the rest are dimmed. If `playable` is
    None it is not the player's turn, and all are plain.
    """
    for tile, (x, y) in placed:
        is_lit = playable is not None and tile in playable
        is_dimmed = playable is not None and not is_lit
        if lift and is_lit:
            y -= _RAISED
        elif lift and is_dimmed:
            y += _LOWERED
        look = Look.DIMMED if is_dimmed else Look.PLAIN
        face = tile_face(*tile, half, upright=True, look=look, ground=Colour.RAIL, set_top=set_top)
        canvas.put(face, x, y)
        if is_lit:
            frame(canvas, x, y, half, upright=True, ink=Colour.GOLD, ground=Colour.RAIL)


def announcing(headline: str, went_out: bool, rail_height: int) -> Canvas:
    """Return an empty table under a ribbon that names how the hand ended."""
    canvas = table(HEIGHT, top=RIBBON, bottom=rail_height)
    felt_width = WIDTH - 2 * MARGIN
    # The ribbon is a rounded box that reaches down into the felt. Its lower part is then covered
    # with felt and trim again, which leaves only its upper corners round.
    colour = Colour.GOLD if went_out else Colour.IVORY
    ribbon_height = RIBBON + _OVERLAP - MARGIN
    canvas.box(MARGIN - TRIM, MARGIN - TRIM, felt_width + 2 * TRIM, ribbon_height, 23, colour)
    canvas.fill(MARGIN, RIBBON, felt_width, _OVERLAP, Colour.FELT)
    canvas.fill(MARGIN, RIBBON, felt_width, 6, Colour.SHADOW)
    for x in (MARGIN - TRIM, WIDTH - MARGIN):
        canvas.fill(x, RIBBON, TRIM, _OVERLAP, Colour.TRIM)
    canvas.fitted(headline, WIDTH // 2, RIBBON // 2 + 2, 72, WIDTH - 40, Colour.INK, "centre")
    return canvas


def turn_over(
    canvas: Canvas,
    tiles: Tiles,
    across: range,
    y: int,
    room_height: int,
    set_top: int,
    look: Look = Look.PLAIN,
) -> None:
    """Draw tiles as large as they fit in the room that spans `across`, with its middle at `y`."""
    upright_choices = (True, False) if room_height < _LOW_ROOM else (True,)
    for half, upright in product(_HALVES, upright_choices):
        width, height = tile_size(half, upright)
        pitch = width + 2
        in_a_row = len(across) // pitch
        rows = ceil(len(tiles) / in_a_row)
        if rows * height <= room_height - 4:
            break
    top = y - rows * height // 2
    for place, tile in enumerate(tiles):
        row, column = divmod(place, in_a_row)
        face = tile_face(*tile, half, upright, look, ground=Colour.SHADOW, set_top=set_top)
        canvas.put(face, across.start + column * pitch, top + row * height)
