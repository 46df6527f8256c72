"""Smooth-edged shapes without a colour, for a canvas to paint."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

Outline = tuple[tuple[float, float], ...]

_OVERSAMPLE = 4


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
    large = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, round(radius * _OVERSAMPLE), fill=255)
    return Shape.of(large.reduce(_OVERSAMPLE))


@lru_cache(maxsize=32)
def ring(width: int, height: int, radius: float, thickness: int) -> Shape:
    large = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box, corner = (0, 0, large.width - 1, large.height - 1), round(radius * _OVERSAMPLE)
    ImageDraw.Draw(large).rounded_rectangle(box, corner, outline=255, width=thickness * _OVERSAMPLE)
    return Shape.of(large.reduce(_OVERSAMPLE))


def disc(diameter: int) -> Shape:
    return rounded(diameter, diameter, diameter / 2)


@lru_cache(maxsize=64)
def polygon(outline: Outline, width: int, height: int) -> Shape:
    """An outline whose corners run from 0 to 1 each way, stretched to this size."""
    large = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    corners = [(x * (large.width - 1), y * (large.height - 1)) for x, y in outline]
    ImageDraw.Draw(large).polygon(corners, fill=255)
    return Shape.of(large.reduce(_OVERSAMPLE))
