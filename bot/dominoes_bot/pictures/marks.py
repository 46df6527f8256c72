"""Badges and icons, each painted with its middle at the given point."""

from functools import lru_cache

from dominoes_bot.pictures.canvas import Canvas, even
from dominoes_bot.pictures.lettering import text_width
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import Outline, disc, polygon, ring, rounded

CROWN: Outline = ((0, 0.15), (0.27, 0.5), (0.5, 0), (0.73, 0.5), (1, 0.15), (0.88, 1), (0.12, 1))
_SIDE_COLOURS = (
    Colour.BLUE,
    Colour.CORAL,
    Colour.LILAC,
    Colour.LIME,
    Colour.LEMON,
    Colour.TEAL,
    Colour.PINK,
    Colour.SILVER,
)


def side_colour(side: int) -> Colour:
    return _SIDE_COLOURS[side % len(_SIDE_COLOURS)]


def badge(
    canvas: Canvas, text: str, x: int, y: int, size: int = 36, colour: Colour = Colour.GOLD
) -> None:
    """Draw a disc `size` pixels across with one or two dark characters on it."""
    canvas.paint(disc(size), x, y, colour)
    canvas.text(text, x, y, round(size * (0.7 if len(text) == 1 else 0.56)), Colour.INK)


def avatar(canvas: Canvas, initial: str, side: int, x: int, y: int, size: int = 36) -> None:
    """Draw a player's initial on their side's colour. It is square, as the open ends are round."""
    canvas.paint(rounded(size, size, size * 0.26), x, y, side_colour(side))
    canvas.text(initial, x, y, round(size * (0.7 if len(initial) == 1 else 0.54)), Colour.INK)


def pill(
    canvas: Canvas, text: str, right: int, y: int, size: int, colour: Colour, ink: Colour
) -> int:
    """Draw a few words on a lozenge that ends at `right`, and return its width."""
    width = text_width(text, size) + size * 3 // 4
    height = size * 3 // 2
    canvas.box(right - width, y - height // 2, width, height, height // 2, colour)
    canvas.text(text, right - width // 2, y - 1, size, ink)
    return width


def crown(canvas: Canvas, x: int, y: int, size: int = 30) -> None:
    canvas.paint(polygon(CROWN, size, size * 3 // 4), x, y, Colour.GOLD)


@lru_cache(maxsize=96)
def open_end(number: int, half: int, playable: bool = True) -> Canvas:
    """Return an end's number on a disc, or in a mere ring if it cannot be played on.

    The sprite is a square of felt, the size of half a tile.
    """
    sprite = Canvas(half, half)
    size = even(min(half - 4, 44 + half // 4))
    middle = half // 2
    if playable:
        sprite.paint(disc(size), middle, middle + 2, Colour.SHADOW)
        sprite.paint(disc(size), middle, middle - 1, Colour.GOLD, Colour.FELT)
    else:
        sprite.paint(ring(size, size, size / 2, thickness=3), middle, middle - 1, Colour.SHADOW)
    has_two_digits = number > 9
    text_size = size * 3 // 5 if has_two_digits else size * 3 // 4
    ink = Colour.INK if playable else Colour.IVORY
    sprite.text(str(number), middle, middle - 1, text_size, ink)
    return sprite
