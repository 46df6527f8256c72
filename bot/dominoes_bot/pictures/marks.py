"""Badges and icons, each painted with its middle at the given point."""

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import Outline, Shape, disc, polygon, rounded

CROWN: Outline = ((0, 0.15), (0.27, 0.5), (0.5, 0), (0.73, 0.5), (1, 0.15), (0.88, 1), (0.12, 1))
_DIAMOND: Outline = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
_SHIELD: Outline = ((0, 0), (1, 0), (1, 0.62), (0.5, 1), (0, 0.62))
_HEXAGON: Outline = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))
_SIDE_COLOURS = (Colour.BLUE, Colour.CORAL, Colour.LILAC, Colour.LIME)


def badge(
    canvas: Canvas, text: str, x: int, y: int, size: int = 36, colour: Colour = Colour.GOLD
) -> None:
    """A disc `size` pixels across with one or two dark characters on it."""
    canvas.paint(disc(size), x, y, colour)
    canvas.text(text, x, y, round(size * (0.72 if len(text) == 1 else 0.56)), Colour.INK)


def emblem(canvas: Canvas, seat: int | None, side: int, x: int, y: int, size: int = 30) -> None:
    """A seat's number, counted from 1, on the shape and colour of its side."""
    canvas.paint(_side_shape(side % 4, size), x, y, _SIDE_COLOURS[side % 4])
    if seat is not None:
        canvas.text(str(seat + 1), x, y, round(size * 0.76), Colour.INK)


def crown(canvas: Canvas, x: int, y: int, size: int = 30) -> None:
    canvas.paint(polygon(CROWN, size, size * 3 // 4), x, y, Colour.GOLD)


def side_of(sides: tuple[tuple[int, ...], ...], seat: int) -> int:
    return next(side for side, seats in enumerate(sides) if seat in seats)


def _side_shape(side: int, size: int) -> Shape:
    # None is round, because the badges of the ends are.
    match side:
        case 0:
            return rounded(size - 2, size - 2, size * 0.16)
        case 1:
            return polygon(_DIAMOND, size + 8, size + 8)
        case 2:
            return polygon(_SHIELD, size - 2, size + 2)
    return polygon(_HEXAGON, size + 4, size)
