"""A figure as it changes, such as a rating match by match."""

from itertools import count
from math import ceil

from PIL import Image, ImageDraw

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour, ramp
from dominoes_bot.pictures.shapes import disc

_HEIGHT = 400
# The edges of the plot, in pixels.
_LEFT = 96
_RIGHT = WIDTH - 96
_TOP = 32
_BOTTOM = _HEIGHT - 56
_MOST_POINTS = 192  # more would only thicken the line
_MOST_DOTS = 30


def draw_chart(figures: tuple[int, ...], in_percent: bool = False) -> bytes:
    """Draw figures up the side, their numbers along the foot, and the latest by its dot."""
    step = _round_step(max(max(figures) - min(figures), 20) / 4)
    low = (min(figures) - 1) // step * step
    high = (max(figures) // step + 1) * step
    unit = ""
    if in_percent:
        low = 0
        high = 100
        step = 25
        unit = "%"

    def x(place: int) -> int:
        share = (place - 1) / (len(figures) - 1) if len(figures) > 1 else 0.5
        return round(_LEFT + share * (_RIGHT - _LEFT))

    def y(figure: int) -> int:
        return round(_BOTTOM - (figure - low) / (high - low) * (_BOTTOM - _TOP))

    canvas = Canvas(WIDTH, _HEIGHT, Colour.RAIL)
    for figure in range(low, high + 1, step):
        canvas.fill(_LEFT, y(figure) - 1, _RIGHT - _LEFT, 2, Colour.PLATE)
        canvas.text(f"{figure}{unit}", _LEFT - 14, y(figure), 24, Colour.MUTED, "right")
    every = _round_step(len(figures) / 6)
    for place in range(1, len(figures) + 1, every):
        canvas.fill(x(place) - 1, _BOTTOM, 2, 10, Colour.PLATE)
        canvas.text(str(place - 1), x(place), _BOTTOM + 30, 24, Colour.MUTED)

    points = [(x(place), y(figures[place - 1])) for place in _worth_a_point(figures)]
    if len(points) <= _MOST_DOTS:
        for point in points:
            canvas.paint(disc(12), *point, Colour.GOLD)
    _trace(canvas, points)
    last_x, last_y = points[-1]
    canvas.paint(disc(18), last_x, last_y, Colour.IVORY)
    canvas.text(f"{figures[-1]}{unit}", last_x + 14, last_y, 28, align="left")
    return canvas.png()


def _round_step(least: float) -> int:
    """Give the first of 1, 2, 5, 10, 20... that is large enough."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _worth_a_point(figures: tuple[int, ...]) -> list[int]:
    """Pick the first figure, the last, and the peak and trough of each stretch between."""
    places = range(1, len(figures) + 1)
    length = ceil(2 * len(figures) / _MOST_POINTS)
    stretches = [places[start : start + length] for start in range(0, len(figures), length)]
    extremes = (
        pick(stretch, key=lambda place: figures[place - 1])
        for stretch in stretches
        for pick in (min, max)
    )
    return sorted({1, len(figures), *extremes})


def _trace(canvas: Canvas, points: list[tuple[int, int]]) -> None:
    """Draw the curve at twice the size and reduce it, which smooths its edges.

    It is not a `Shape`, since each is large and seen once, and has no place in the caches.
    """
    large = Image.new("L", (2 * canvas.width, 2 * canvas.height))
    doubled = [(2 * x, 2 * y) for x, y in points]
    ImageDraw.Draw(large).line(doubled, fill=255, width=8, joint="curve")
    coverage = large.reduce(2)
    inked = coverage.point(list(ramp(Colour.GOLD, Colour.RAIL)))
    mask = coverage.point([0] * 64 + [255] * 192)  # the pixels that are at least a quarter covered
    canvas.image.im.paste(inked.im, (0, 0, *inked.size), mask.im)
