"""The one palette of every picture: a few colours, and the blends that smooth their edges.

A byte a pixel is what makes pictures cheap to compose and to compress.
"""

from enum import IntEnum
from functools import cache, lru_cache
from math import dist

Rgb = tuple[int, ...]


class Colour(IntEnum):
    """Each value is an index into the palette."""

    FELT = 0
    RAIL = 1  # darker than the felt: the bands that carry plates and counts
    PLATE = 2
    SHADOW = 3
    IVORY = 4  # tile faces and light text
    EDGE = 5  # the thickness of a tile
    INK = 6  # pips and dark text
    MUTED = 7  # quiet text, and dimmed tiles
    GOLD = 8
    CREAM = 9  # the face of a marked tile
    BACK = 10  # of a tile
    BLUE = 11
    CORAL = 12
    LILAC = 13
    LIME = 14
    GROOVE = 15  # between the halves of a tile


RGB: dict[Colour, Rgb] = {
    Colour.FELT: (26, 104, 74),
    Colour.RAIL: (13, 48, 38),
    Colour.PLATE: (27, 74, 59),
    Colour.SHADOW: (15, 70, 50),
    Colour.IVORY: (251, 247, 235),
    Colour.EDGE: (196, 184, 152),
    Colour.INK: (24, 26, 30),
    Colour.MUTED: (146, 178, 162),
    Colour.GOLD: (255, 196, 56),
    Colour.CREAM: (255, 232, 160),
    Colour.BACK: (226, 216, 190),
    Colour.BLUE: (112, 190, 255),
    Colour.CORAL: (255, 140, 112),
    Colour.LILAC: (206, 168, 255),
    Colour.LIME: (178, 226, 96),
    Colour.GROOVE: (150, 136, 106),
}

# Pictures are shown at about half size, so finer steps would only cost bytes.
_STEPS = 3
_GROUNDS = (Colour.FELT, Colour.RAIL, Colour.IVORY, Colour.INK)


@cache
def palette() -> tuple[Rgb, ...]:
    """The colours, then their blends with the commonest grounds."""
    colours = [RGB[colour] for colour in Colour]
    blends = [
        _blend(RGB[ground], ink, step)
        for ground in _GROUNDS
        for ink in colours
        for step in range(1, _STEPS)
    ]
    return tuple(dict.fromkeys(colours + blends))


@lru_cache(maxsize=1024)
def ramp(ink: Colour, ground: int) -> bytes:
    """For each coverage from 0 to 255, the entry nearest to that much ink on the ground."""
    entries = palette()
    blends = [_blend(entries[ground], entries[ink], step) for step in range(_STEPS + 1)]
    nearest = [entries.index(min(entries, key=lambda rgb: dist(rgb, mix))) for mix in blends]
    return bytes(nearest[round(coverage * _STEPS / 255)] for coverage in range(256))


def _blend(ground: Rgb, ink: Rgb, step: int) -> Rgb:
    return tuple(g + (i - g) * step // _STEPS for g, i in zip(ground, ink, strict=True))
