"""The bundled font, a letter at a time, and names cut down to what it can draw."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from dominoes_bot.pictures.shapes import Shape

_CAPITAL_HEIGHT = 0.73  # as a share of the font's size


class Glyph(NamedTuple):
    shape: Shape
    left: int  # from the pen
    top: int  # from the middle of a capital letter
    advance: float  # how far the pen then moves on


@lru_cache(maxsize=48)
def _font(size: int) -> ImageFont.FreeTypeFont:
    data = (files("dominoes_bot.pictures") / "font" / "Inter-SemiBold.otf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def glyph(letter: str, size: int) -> Glyph:
    """Return a letter as the font draws it. One that the font lacks has no ink.

    Letters are cached rather than whole names, of which there is no end.
    """
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), letter, fill=255, font=font, anchor="ls")
    baseline = round(size * _CAPITAL_HEIGHT / 2)
    return Glyph(Shape.of(image), left, top + baseline, font.getlength(letter))


@lru_cache(maxsize=1024)
def text_width(text: str, size: int) -> int:
    return round(sum(glyph(letter, size).advance for letter in text))


def largest_size(text: str, sizes: Sequence[int], room: int) -> int:
    """Return the first of these sizes at which the text fits that width, or else the last."""
    return next((size for size in sizes if text_width(text, size) <= room), sizes[-1])


@lru_cache(maxsize=4096)
def drawable(name: str) -> bool:
    """Say whether a name has any letters, and the font has them all."""
    letters = [each for each in unicodedata.normalize("NFKC", name) if each.isalnum()]
    return bool(letters) and all(_has_ink(letter, size=28) for letter in letters)


@lru_cache(maxsize=4096)
def fit_name(name: str, size: int, width: int) -> str:
    """Return as much of a name as the font can draw in this width, which may be nothing."""
    # NFKC turns 𝓯𝓪𝓷𝓬𝔂 and full-width letters into plain ones, and joins accents to their letters.
    letters = unicodedata.normalize("NFKC", name)
    kept = "".join(letter for letter in letters if letter.isspace() or _has_ink(letter, size))
    text = " ".join(kept.split())
    if not any(letter.isalnum() for letter in text):
        return ""
    if text_width(text, size) <= width:
        return text
    room = width - text_width("…", size)
    right_edges = accumulate(glyph(letter, size).advance for letter in text)
    fitting = sum(1 for edge in right_edges if edge <= room)
    return text[:fitting].rstrip() + "…"


def _has_ink(letter: str, size: int) -> bool:
    return any(glyph(letter, size).shape.coverage)
