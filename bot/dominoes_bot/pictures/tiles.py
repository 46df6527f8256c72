"""Tile sprites. They are cached and shared: put them on a canvas, and never draw on them."""

from enum import Enum
from functools import lru_cache

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import disc, ring, rounded

# Where the pips of each number sit on an upright tile, in steps from the middle of the half.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
PIPS = (
    (),
    ((0, 0),),
    ((1, -1), (-1, 1)),
    ((1, -1), (0, 0), (-1, 1)),
    _CORNERS,
    (*_CORNERS, (0, 0)),
    _SIX,
    (*_SIX, (0, 0)),
    (*_SIX, (0, -1), (0, 1)),
    (*_SIX, (0, -1), (0, 0), (0, 1)),
)
_COUNTABLE = 50  # the least half on which seven, eight and nine pips are told apart on a phone


class Look(Enum):
    """The colours of a tile's face, edge, dividing line and pips."""

    PLAIN = Colour.IVORY, Colour.EDGE, Colour.GROOVE, Colour.INK
    DIMMED = Colour.GROOVE, Colour.TRIM, Colour.TRIM, Colour.WELL
    EBONY = Colour.INK, Colour.WELL, Colour.GOLD, Colour.IVORY


@lru_cache(maxsize=1024)
def tile_face(
    first: int,
    second: int,
    half: int,
    upright: bool = False,
    look: Look = Look.PLAIN,
    ground: Colour = Colour.FELT,
    set_top: int = 6,
) -> Canvas:
    """A tile of two `half`-pixel squares, `first` on the left or on top.

    Some ground is left around it, so tiles put edge to edge stand apart. `set_top` is the highest
    number of its set, all of which has numerals wherever pips would not read.
    """
    face, edge, divider, ink = look.value
    blank, x, y = _blank(half, upright, face, edge, ground)
    sprite = blank.copy()
    bar, thickness = round(half * 0.34) * 2, max(2, half // 26)
    across, along = (bar, thickness) if upright else (thickness, bar)
    sprite.fill(x - across // 2, y - along // 2, across, along, divider)
    numerals = set_top >= len(PIPS) or (set_top > 6 and half < _COUNTABLE)
    if half > 40 and look is not Look.DIMMED and not numerals:
        sprite.paint(disc(half // 20 * 2 + 2), x, y, Colour.GOLD, face)
    step, reach = round(half * 0.232), round(half * 0.452)
    pip = disc(min(round(half * 0.185), step - 1))  # the pips of a six must not run together
    for number, middle in ((first, -reach), (second, reach)):
        if numerals:
            at = (x, y + middle) if upright else (x + middle, y)
            sprite.text(str(number), *at, half * (5 if number > 9 else 6) // 16 * 2, ink)
        for column, row in () if numerals else PIPS[number]:
            if upright:
                sprite.paint(pip, x + column * step, y + middle + row * step, ink)
            else:
                sprite.paint(pip, x + middle + row * step, y - column * step, ink)
    return sprite


@lru_cache(maxsize=48)
def tile_back(half: int, upright: bool = False, ground: Colour = Colour.FELT) -> Canvas:
    """A tile face down, the same size as `tile_face`. Its panel tells it from the double blank."""
    blank, x, y = _blank(half, upright, Colour.BACK, Colour.EDGE, ground)
    sprite = blank.copy()
    if half > 24:
        inset = round(half * 0.2) * 2
        panel = ring(sprite.width - inset, sprite.height - inset, half * 0.08, max(2, half // 28))
        sprite.paint(panel, x, y, Colour.EDGE)
        sprite.paint(disc(round(half * 0.09) * 2), x, y, Colour.EDGE)
    return sprite


def frame(
    canvas: Canvas,
    x: int,
    y: int,
    half: int,
    upright: bool,
    ink: Colour,
    ground: Colour = Colour.FELT,
) -> None:
    """Outline the tile whose top left corner is here."""
    width, height = (half, 2 * half) if upright else (2 * half, half)
    outline = ring(width + 2, height + 2, half * 0.18, max(4, round(half / 13)))
    canvas.paint(outline, x + width // 2, y + height // 2, ink, ground)


@lru_cache(maxsize=96)
def _blank(
    half: int, upright: bool, face: Colour, edge: Colour, ground: Colour
) -> tuple[Canvas, int, int]:
    """A tile with nothing on it, and the middle of its face."""
    width, height = (half, 2 * half) if upright else (2 * half, half)
    gap, depth = max(1, round(half / 32)), max(1, round(half / 24))
    sprite = Canvas(width, height, ground)
    slab = rounded(width - 2 * gap, height - 2 * gap - depth, half * 0.14)
    x, y = width // 2, (height - depth) // 2 - gap // 2
    shadow = Colour.SHADOW if ground is Colour.FELT else Colour.WELL
    sprite.paint(slab, x + gap // 2, y + depth + gap, shadow)
    sprite.paint(slab, x, y + depth, edge, shadow)
    sprite.paint(slab, x, y, face, ground)
    return sprite, x, y
