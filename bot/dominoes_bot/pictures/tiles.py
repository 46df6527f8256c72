"""Tile sprites. They are cached and shared: put them on a canvas, and never draw on them.

The size of a tile is always given as `half`: the side, in pixels, of one of its two squares.
"""

from enum import Enum
from functools import lru_cache

from dominoes_bot.pictures.canvas import Canvas, even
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
# The ground of each number from 0 to 12. Near numbers have unlike colours.
_NUMBER_COLOURS = (
    Colour.IVORY,
    Colour.BLUE,
    Colour.MINT,
    Colour.CORAL,
    Colour.TAN,
    Colour.INDIGO,
    Colour.LEMON,
    Colour.LILAC,
    Colour.TEAL,
    Colour.ORANGE,
    Colour.PINK,
    Colour.LIME,
    Colour.SILVER,
)
_COUNTABLE = 50  # on a smaller half, seven, eight and nine pips look alike on a phone


class Look(Enum):
    """The colours of a tile's face, edge, dividing line and pips."""

    PLAIN = Colour.IVORY, Colour.EDGE, Colour.GROOVE, Colour.INK
    DIMMED = Colour.GROOVE, Colour.TRIM, Colour.TRIM, Colour.WELL
    COLOURED = Colour.IVORY, Colour.EDGE, Colour.INK, Colour.INK  # and a colour for each number
    EBONY = Colour.INK, Colour.WELL, Colour.GOLD, Colour.IVORY


def tile_size(half: int, upright: bool) -> tuple[int, int]:
    """Return a tile's width and height."""
    return (half, 2 * half) if upright else (2 * half, half)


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
    """Return a tile with `first` on the left or on top.

    `set_top` is the highest number of its set. Where the pips of that number would not read, the
    whole set has numerals instead.
    """
    face, edge, divider, ink = look.value
    blank, x, y = _blank(half, upright, face, edge, ground)
    sprite = blank.copy()
    length = round(half * 0.34) * 2
    thickness = max(2, half // 26)
    width, height = (length, thickness) if upright else (thickness, length)
    sprite.fill(x - width // 2, y - height // 2, width, height, divider)

    has_too_many_pips = set_top >= len(PIPS)
    has_crowded_pips = set_top > 6 and half < _COUNTABLE
    has_numerals = has_too_many_pips or has_crowded_pips
    # The pin is the brass stud in the middle of a real tile.
    has_pin = half > 40 and look not in (Look.DIMMED, Look.COLOURED) and not has_numerals
    if has_pin:
        sprite.paint(disc(half // 20 * 2 + 2), x, y, Colour.GOLD, face)
    to_middle = round(half * 0.452)  # from the divider to the middle of each half
    for number, offset in ((first, -to_middle), (second, to_middle)):
        middle = (x, y + offset) if upright else (x + offset, y)
        if look is Look.COLOURED:
            side = even(round(half * 0.82))
            sprite.paint(rounded(side, side, half * 0.1), *middle, _NUMBER_COLOURS[number], face)
        if has_numerals:
            eighths = 5 if number > 9 else 6  # two digits are written smaller
            sprite.text(str(number), *middle, even(half * eighths // 8), ink)
        else:
            _draw_pips(sprite, number, *middle, half, upright, ink)
    return sprite


def _draw_pips(
    sprite: Canvas, number: int, x: int, y: int, half: int, upright: bool, ink: Colour
) -> None:
    step = round(half * 0.232)
    pip = disc(min(round(half * 0.185), step - 1))  # the pips of a six must not run together
    for column, row in PIPS[number]:
        if upright:
            sprite.paint(pip, x + column * step, y + row * step, ink)
        else:
            sprite.paint(pip, x + row * step, y - column * step, ink)


@lru_cache(maxsize=48)
def tile_back(half: int, upright: bool = False, ground: Colour = Colour.FELT) -> Canvas:
    """Return a tile face down. A large one has a panel, which tells it from the double blank."""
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
    width, height = tile_size(half, upright)
    outline = ring(width + 2, height + 2, half * 0.18, max(4, round(half / 13)))
    canvas.paint(outline, x + width // 2, y + height // 2, ink, ground)


@lru_cache(maxsize=96)
def _blank(
    half: int, upright: bool, face: Colour, edge: Colour, ground: Colour
) -> tuple[Canvas, int, int]:
    """Return a tile with nothing on it, and the x and y of the middle of its face."""
    width, height = tile_size(half, upright)
    gap = max(1, round(half / 32))  # of ground, so that tiles put edge to edge stand apart
    depth = max(1, round(half / 24))  # the tile's thickness, which shows along its lower edge
    sprite = Canvas(width, height, ground)
    slab = rounded(width - 2 * gap, height - 2 * gap - depth, half * 0.14)
    x = width // 2
    y = (height - depth) // 2 - gap // 2
    shadow = Colour.SHADOW if ground is Colour.FELT else Colour.WELL
    sprite.paint(slab, x + gap // 2, y + depth + gap, shadow)
    sprite.paint(slab, x, y + depth, edge, shadow)
    sprite.paint(slab, x, y, face, ground)
    return sprite, x, y
