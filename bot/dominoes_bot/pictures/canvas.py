"""A surface to draw on, in the fixed palette. A sprite is a small one, cached to be copied."""

from functools import lru_cache
from typing import Any, Literal, cast

from PIL import Image

from dominoes_bot.pictures.lettering import fit_name, glyph, text_width
from dominoes_bot.pictures.palette import Colour, ramp
from dominoes_bot.pictures.png import Strip, stack
from dominoes_bot.pictures.shapes import Shape, disc

WIDTH = 768  # about twice a phone's width, so text under 24 pixels is hard to read
Align = Literal["left", "centre", "right"]


class Canvas:
    """Positions are pixels from the top left. What falls outside is clipped.

    Edges are smoothed against the colour found under the middle of each shape or text.
    """

    __slots__ = ("_core", "_rows", "height", "image", "width")

    def __init__(
        self, width: int, height: int, ground: Colour = Colour.FELT, rows: bytes | bytearray = b""
    ) -> None:
        """Start with every pixel in the `ground` colour, or with a copy of another's `rows`."""
        self.width = width
        self.height = height
        # The pixels are palette indexes, laid out as PNG wants them: each row comes after a zero
        # for "no filter". There is one row too many, since Pillow's view starts one byte in.
        empty_row = b"\0" + bytes([ground]) * width
        self._rows = bytearray(rows) if rows else bytearray(empty_row) * (height + 1)
        # Pillow draws straight into those bytes, but only through the image's core, `im`.
        pixels = cast(bytes, memoryview(self._rows)[1:])
        self.image = Image.frombuffer("L", (width, height), pixels, "raw", "L", width + 1, 1)
        self._core = self.image.im

    def put(self, sprite: "Canvas", x: int, y: int) -> None:
        """Copy a sprite, ground and all, with its top left corner here."""
        self._core.paste(sprite._core, (x, y, x + sprite.width, y + sprite.height))

    def fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        self._core.paste(colour, (x, y, x + width, y + height))

    def copy(self) -> "Canvas":
        return Canvas(self.width, self.height, rows=self._rows)

    def paint(
        self, shape: Shape, x: int, y: int, ink: Colour, ground: Colour | None = None
    ) -> None:
        """Paint a shape with its middle here. Without `ground`, the colour found there is used."""
        ground_index = self._colour_at(x, y) if ground is None else ground
        self._stamp(shape, x - shape.width // 2, y - shape.height // 2, ink, ground_index)

    def box(self, x: int, y: int, width: int, height: int, radius: int, ink: Colour) -> None:
        """Fill a rectangle with round corners. Only its corners are cached, so any size will do."""
        radius = min(radius, width // 2, height // 2)
        ground = self._colour_at(x, y)
        corner = disc(2 * radius)
        for left in (x, x + width - 2 * radius):
            for top in (y, y + height - 2 * radius):
                self._stamp(corner, left, top, ink, ground)
        self.fill(x + radius, y, width - 2 * radius, height, ink)
        self.fill(x, y + radius, width, height - 2 * radius, ink)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        size: int,
        ink: Colour = Colour.IVORY,
        align: Align = "centre",
    ) -> int:
        """Write text with its capitals centred on `y`, and return its width."""
        width = text_width(text, size)
        left = x - {"left": 0, "centre": width // 2, "right": width}[align]
        ground = self._colour_at(left + width // 2, y)
        pen = float(left)
        for letter in text:
            shape, dx, dy, advance = glyph(letter, size)
            self._stamp(shape, round(pen) + dx, y + dy, ink, ground)
            pen += advance
        return width

    def fitted(
        self,
        text: str,
        x: int,
        y: int,
        size: int,
        room: int,
        ink: Colour = Colour.IVORY,
        align: Align = "left",
    ) -> int:
        """Write text in at most `room` pixels, by shrinking and cutting it. Return its width."""
        if text_width(text, size) > room:
            size = size * 5 // 6
        return self.text(fit_name(text, size, room), x, y, size, ink, align)

    def strip(self) -> Strip:
        """Compress the canvas, as one part of a picture."""
        return Strip.of(self.width, self.height, self._rows)

    def png(self) -> bytes:
        return stack(self.strip())

    def _colour_at(self, x: int, y: int) -> int:
        """Return the colour at a point, or at the nearest one inside the canvas."""
        nearest = max(0, min(x, self.width - 1)), max(0, min(y, self.height - 1))
        return cast(int, self._core.getpixel(nearest))

    def _stamp(self, shape: Shape, x: int, y: int, ink: Colour, ground: int) -> None:
        image, mask = _painted(shape, ink, ground)
        self._core.paste(image, (x, y, x + shape.width, y + shape.height), mask)


@lru_cache(maxsize=1024)
def _painted(shape: Shape, ink: Colour, ground: int) -> tuple[Any, Any]:
    """Return a shape in that ink, and a mask of the pixels that differ from the ground."""
    size = shape.width, shape.height
    indexes = shape.coverage.translate(ramp(ink, ground))
    differs_from_ground = b"\xff" * ground + b"\0" + b"\xff" * (255 - ground)
    image = Image.frombytes("L", size, indexes)
    mask = Image.frombytes("1", size, indexes.translate(differs_from_ground), "raw", "1;8")
    return image.im, mask.im


def centred(place: int, count: int, pitch: int) -> int:
    """Return how far from the middle one of `count` things lies, in a centred row of that pitch."""
    return (2 * place + 1 - count) * pitch // 2


def even(size: int) -> int:
    """Round a size down to an even one, whose middle falls between pixels."""
    return size - size % 2
