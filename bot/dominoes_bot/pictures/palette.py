"""The one palette of every picture: a few colours, and the blends that smooth their edges.

A byte a pixel is what makes pictures cheap to compose and to compress.
"""

from enum import IntEnum, auto
from functools import cache, lru_cache
from math import dist

Rgb = tuple[int, ...]


class Colour(IntEnum):
    """Each value is an index into the palette."""

    FELT = 0
    SHADOW = auto()  # a darker felt
    RAIL = auto()  # the wood round the felt
    TRIM = auto()  # where the wood catches the light
    WELL = auto()  # darker than the wood
    PLATE = auto()  # the panel that shows a seat
    IVORY = auto()  # tile faces and light text
    EDGE = auto()  # the thickness of a tile
    GROOVE = auto()  # the line between a tile's halves
    INK = auto()  # pips and dark text
    MUTED = auto()  # quiet text, and dimmed tiles
    GOLD = auto()
    BACK = auto()  # the back of a tile
    BLUE = auto()
    CORAL = auto()
    LILAC = auto()
    LIME = auto()
    RED = auto()
    PINK = auto()
    TEAL = auto()
    ORANGE = auto()
    SILVER = auto()
    MINT = auto()
    INDIGO = auto()
    LEMON = auto()
    TAN = auto()


RGB: dict[Colour, Rgb] = {
    Colour.FELT: (24, 116, 84),
    Colour.SHADOW: (13, 80, 58),
    Colour.RAIL: (52, 35, 26),
    Colour.TRIM: (134, 94, 56),
    Colour.WELL: (31, 21, 16),
    Colour.PLATE: (79, 55, 40),
    Colour.IVORY: (253, 249, 238),
    Colour.EDGE: (205, 191, 158),
    Colour.GROOVE: (160, 146, 118),
    Colour.INK: (26, 26, 32),
    Colour.MUTED: (186, 166, 142),
    Colour.GOLD: (255, 200, 64),
    Colour.BACK: (234, 223, 196),
    Colour.BLUE: (110, 192, 255),
    Colour.CORAL: (255, 138, 112),
    Colour.LILAC: (206, 168, 255),
    Colour.LIME: (182, 228, 98),
    Colour.RED: (206, 52, 48),
    Colour.PINK: (255, 170, 214),
    Colour.TEAL: (64, 200, 196),
    Colour.ORANGE: (255, 166, 52),
    Colour.SILVER: (200, 204, 212),
    Colour.MINT: (96, 208, 120),
    Colour.INDIGO: (140, 146, 255),
    Colour.LEMON: (252, 238, 110),
    Colour.TAN: (200, 156, 112),
}

# An edge goes from ground to ink in this many steps. Pictures are shown at about half size, so
# finer ones would only cost bytes.
_STEPS = 3
_GROUNDS = (Colour.FELT, Colour.RAIL, Colour.PLATE, Colour.IVORY, Colour.INK, Colour.WELL)


@cache
def palette() -> tuple[Rgb, ...]:
    """Return the colours, and then their blends with the commonest grounds."""
    colours = [RGB[colour] for colour in Colour]
    blends = [
        _blend(RGB[ground], ink, step)
        for ground in _GROUNDS
        for ink in colours[: Colour.PINK]  # the later ones are only ever written on
        for step in range(1, _STEPS)
    ]
    written_on = [_blend(RGB[Colour.INK], ground, _STEPS - 1) for ground in colours[Colour.PINK :]]
    return tuple(dict.fromkeys(colours + blends + written_on))


@lru_cache(maxsize=1024)
def ramp(ink: Colour, ground: int) -> bytes:
    """Map each coverage from 0 to 255 to the entry nearest to that much ink on the ground."""
    entries = palette()
    blends = [_blend(entries[ground], entries[ink], step) for step in range(_STEPS + 1)]
    nearest = [entries.index(min(entries, key=lambda rgb: dist(rgb, mix))) for mix in blends]
    return bytes(nearest[round(coverage * _STEPS / 255)] for coverage in range(256))


def _blend(ground: Rgb, ink: Rgb, step: int) -> Rgb:
    channels = zip(ground, ink, strict=True)
    return tuple(start + (end - start) * step // _STEPS for start, end in channels)
