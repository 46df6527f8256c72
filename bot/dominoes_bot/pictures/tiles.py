"""Tile sprites. They are cached and shared: put them on a canvas, and never draw on them."""

from enum import Enum
from functools import lru_cache

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import disc, rounded

# Where the pips of each number sit on an upright tile, in steps from the middle of the half.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
PIPS = (
    (),
    ((0, 0),),
    ((1, -1), (-1, 1)),
    ((1, -1), (0, 0), (-1, 1)),
    _CORNERS,
    (*_CORNERS, (0, 0)),
    (*_CORNERS, (-1, 0), (1, 0)),
)


class Look(Enum):
    """The colours of a tile's face, edge, dividing line and pips."""

    PLAIN = Colour.IVORY, Colour.EDGE, Colour.GROOVE, Colour.INK
    MARKED = Colour.CREAM, Colour.GOLD, Colour.GROOVE, Colour.INK  # only a tint: add a badge too
    DIMMED = Colour.MUTED, Colour.SHADOW, Colour.FELT, Colour.RAIL
    EBONY = Colour.INK, Colour.GOLD, Colour.GOLD, Colour.IVORY


@lru_cache(maxsize=768)
def tile_face(
    first: int,
    second: int,
    half: int,
    upright: bool = False,
    look: Look = Look.PLAIN,
    ground: Colour = Colour.FELT,
) -> Canvas:
    """A tile of two `half`-pixel squares, `first` on the left or on top.

    A hair of ground is left around it, so tiles put edge to edge still read as two.
    """
    face, edge, divider, ink = look.value
    sprite, x, y = _blank(half, upright, face, edge, ground)
    bar, thickness = round(half * 0.36) * 2, max(2, half // 22)
    across, along = (bar, thickness) if upright else (thickness, bar)
    sprite.fill(x - across // 2, y - along // 2, across, along, divider)
    step, reach = round(half * 0.255), round(half * 0.475)
    pip = disc(min(round(half * 0.21), step - 2))  # the pips of a six must not run together
    for number, middle in ((first, -reach), (second, reach)):
        for column, row in PIPS[number]:
            if upright:
                sprite.paint(pip, x + column * step, y + middle + row * step, ink)
            else:
                sprite.paint(pip, x + middle + row * step, y - column * step, ink)
    return sprite


@lru_cache(maxsize=32)
def tile_back(half: int, upright: bool = False, ground: Colour = Colour.FELT) -> Canvas:
    """A tile face down, the same size as `tile_face`. Its panel tells it from the double blank."""
    sprite, x, y = _blank(half, upright, Colour.BACK, Colour.EDGE, ground)
    inset = round(half * 0.2) * 2
    panel = rounded(sprite.width - inset, sprite.height - inset, half * 0.08)
    sprite.paint(panel, x, y, Colour.EDGE)
    sprite.paint(disc(round(half * 0.12) * 2), x, y, Colour.BACK)
    return sprite


def _blank(
    half: int, upright: bool, face: Colour, edge: Colour, ground: Colour
) -> tuple[Canvas, int, int]:
    """A tile with nothing on it, and the middle of its face."""
    width, height = (half, 2 * half) if upright else (2 * half, half)
    depth = max(1, round(half / 36))
    sprite = Canvas(width, height, ground)
    slab = rounded(width - 2, height - 2 - 2 * depth, half * 0.15)
    x, y = width // 2, height // 2 - depth
    sprite.paint(slab, x, y + 2 * depth, edge)
    sprite.paint(slab, x, y, face)
    return sprite, x, y
