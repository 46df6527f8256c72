"""The line on the felt, with its ends, its spinner and the latest plays marked."""

from collections.abc import Iterator
from functools import cache, lru_cache

from dominoes_bot.games.line.picture.layout import RAIL, Layout, Placed
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import badge, emblem, side_of
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import rounded
from dominoes_bot.pictures.tiles import Look, tile_face
from dominoes_engine.line import Play, PublicView

Box = tuple[int, int, int, int]  # left, top, right, bottom

EMBLEM = 28
_CORNER = 20


def draw_line(canvas: Canvas, view: PublicView, layout: Layout, top: int) -> None:
    half, latest, spinner = layout.half, latest_plays(view), view.line.spinner
    _frame(canvas, top, layout.height)
    if not layout.tiles:
        _await_lead(canvas, half, WIDTH // 2, top + layout.height // 2)
    for number, (first, second, x, y, upright) in enumerate(layout.tiles):
        look = Look.MARKED if number in latest else Look.PLAIN
        if spinner and first == second == spinner.inner:
            look = Look.EBONY
        canvas.put(tile_face(first, second, half, upright, look), x, top + y)
    for end, (x, y) in layout.badges.items():
        canvas.put(_end_badge(end.name[0], half), x - half // 2, top + y - half // 2)
    for number, (x, y) in place_emblems(layout, list(latest)).items():
        seat = latest[number]
        # A digit beside an end reads as its number, so only partners, who share a shape, get one.
        emblem(
            canvas,
            seat if view.rules.partners else None,
            side_of(view.sides, seat),
            x,
            top + y,
            EMBLEM,
        )


def latest_plays(view: PublicView) -> dict[int, int]:
    """The seat that laid each tile of the last round, by the tile's place in the order played."""
    latest: dict[int, int] = {}
    seen: set[int] = set()
    number = len(view.line.laid)
    for turn in reversed(view.turns):
        played = isinstance(turn.move, Play)
        number -= played
        if played and turn.seat not in seen:
            latest[number] = turn.seat
        seen.add(turn.seat)
    return latest


def place_emblems(layout: Layout, numbers: list[int]) -> dict[int, tuple[int, int]]:
    """The middle of an emblem beside each of these tiles, where it hides the least."""
    half, height = layout.half, layout.height
    taken = [_box(tile, half) for tile in layout.tiles]
    taken += [_square(x, y, half) for x, y in layout.badges.values()]
    places = {}
    for number in numbers:
        options = [
            (x, y)
            for x, y in _beside(layout.tiles[number], half)
            if EMBLEM <= 2 * x <= 2 * WIDTH - EMBLEM and EMBLEM <= 2 * y <= 2 * height - EMBLEM
        ]
        clear = (place for place in options if not _hidden(place, taken))
        place = next(clear, None) or min(options, key=lambda place: _hidden(place, taken))
        taken.append(_square(*place, EMBLEM))
        places[number] = place
    return places


def _beside(tile: Placed, half: int) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = _box(tile, half)
    x, y, reach = (left + right) // 2, (top + bottom) // 2, EMBLEM // 2 + 1
    for slide in (0, -half // 2, half // 2):
        above_and_below = (x + slide, top - reach), (x + slide, bottom + reach)
        either_side = (left - reach, y + slide), (right + reach, y + slide)
        yield from either_side if tile.upright else above_and_below
        if not slide:
            yield from above_and_below if tile.upright else either_side


def _hidden(place: tuple[int, int], boxes: list[Box]) -> int:
    """The area of these boxes that an emblem here would cover."""
    x0, y0, x1, y1 = _square(*place, EMBLEM)
    return sum(
        (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
        for left, top, right, bottom in boxes
        if left < x1 and x0 < right and top < y1 and y0 < bottom
    )


def _box(tile: Placed, half: int) -> Box:
    width, height = (half, 2 * half) if tile.upright else (2 * half, half)
    return tile.x, tile.y, tile.x + width, tile.y + height


def _square(x: int, y: int, size: int) -> Box:
    return x - size // 2, y - size // 2, x + size // 2, y + size // 2


def _frame(canvas: Canvas, top: int, height: int) -> None:
    """The rail on either side, and the felt's round corners."""
    for x, rail in ((0, 0), (WIDTH - _CORNER, WIDTH - RAIL)):
        canvas.fill(rail, top, RAIL, height, Colour.RAIL)
        for y in (top, top + height - _CORNER):
            canvas.put(_corner(right=x > 0, bottom=y > top), x, y)


@cache
def _corner(right: bool, bottom: bool) -> Canvas:
    sprite = Canvas(_CORNER, _CORNER, Colour.RAIL)
    felt = rounded(2 * (_CORNER - RAIL), 2 * _CORNER, 14)
    sprite.paint(felt, 0 if right else _CORNER, 0 if bottom else _CORNER, Colour.FELT)
    return sprite


def _await_lead(canvas: Canvas, half: int, x: int, y: int) -> None:
    canvas.paint(rounded(2 * half, half, 6), x, y, Colour.SHADOW)
    canvas.text("?", x, y, 32, Colour.MUTED)


@lru_cache(maxsize=32)
def _end_badge(letter: str, half: int) -> Canvas:
    sprite = Canvas(half, half)
    badge(sprite, letter, half // 2, half // 2, half - 4)
    return sprite
