"""Smooth-edged shapes without a colour, for a canvas to paint."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

Outline = tuple[tuple[float, float], ...]  # the corners of a polygon, each from 0 to 1 both ways

_OVERSAMPLE = 4  # a shape is drawn this many times too large and then reduced, which smooths it


class Shape(NamedTuple):
    """How much of each pixel is covered, from 0 to 255. Hashable, so its paintings are cached."""

    width: int
    height: int
    coverage: bytes

    @classmethod
    def of(cls, image: Image.Image) -> "Shape":
        return cls(image.width, image.height, image.tobytes())


@lru_cache(maxsize=128)
def rounded(width: int, height: int, radius: float) -> Shape:
    """Return a rectangle with round corners."""
    large = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, round(radius * _OVERSAMPLE), fill=255)
    return Shape.of(large.reduce(_OVERSAMPLE))


@lru_cache(maxsize=32)
def ring(width: int, height: int, radius: float, thickness: int) -> Shape:
    """Return the border of a rectangle with round corners."""
    large = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box = (0, 0, large.width - 1, large.height - 1)
    corner = round(radius * _OVERSAMPLE)
    ImageDraw.Draw(large).rounded_rectangle(box, corner, outline=255, width=thickness * _OVERSAMPLE)
    return Shape.of(large.reduce(_OVERSAMPLE))


def disc(diameter: int) -> Shape:
    return rounded(diameter, diameter, diameter / 2)


@lru_cache(maxsize=64)
def polygon(outline: Outline, width: int, height: int) -> Shape:
    """Return an outline, filled and stretched to this size."""
    large = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    corners = [(x * (large.width - 1), y * (large.height - 1)) for x, y in outline]
    ImageDraw.Draw(large).polygon(corners, fill=255)
    return Shape.of(large.reduce(_OVERSAMPLE))
