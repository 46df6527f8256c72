"""The line on the felt, with the number at each open end and the latest plays marked."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dominoes_bot.games.line.picture.layout import Layout, Placed, lay_out
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import avatar, open_end, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import ring
from dominoes_bot.pictures.tiles import Look, frame, tile_face
from dominoes_engine.line import Line, Play, PublicView

Box = tuple[int, int, int, int]  # left, top, right, bottom

ROOM = WIDTH - 24  # across
AVATAR = 32


class Mark(NamedTuple):
    """Who laid a tile."""

    number: int  # its place in the order played
    initial: str
    side: int


def draw_line(canvas: Canvas, line: Line, marked: Iterable[Mark], top: int, height: int) -> None:
    marks = {mark.number: mark for mark in marked}
    layout, spinner = lay_out(line, ROOM, height), line.spinner
    half, across, down = layout.half, WIDTH // 2, top + height // 2
    if not layout.tiles:
        canvas.paint(ring(2 * half, half, 14, 4), across, down, Colour.SHADOW)
    for number, (first, second, x, y, upright) in enumerate(layout.tiles):
        look = Look.EBONY if spinner and first == second == spinner.inner else Look.PLAIN
        sprite = tile_face(first, second, half, upright, look, set_top=line.tile_set.top)
        canvas.put(sprite, across + x, down + y)
        if mark := marks.get(number):
            frame(canvas, across + x, down + y, half, upright, side_colour(mark.side))
    for end, (x, y) in layout.ends.items():
        canvas.put(open_end(line.ends[end], half), across + x - half // 2, down + y - half // 2)
    for number, (x, y) in place_avatars(layout, list(marks), height).items():
        avatar(canvas, marks[number].initial, marks[number].side, across + x, down + y, AVATAR)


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


def place_avatars(layout: Layout, numbers: list[int], height: int) -> dict[int, tuple[int, int]]:
    """The middle of an avatar against each of these tiles, where it hides the least."""
    half, places = layout.half, {}
    taken = [_box(tile, half) for tile in layout.tiles]
    taken += [_square(x, y, half) for x, y in layout.ends.values()]
    for number in numbers:
        beside = _beside(layout.tiles[number], half)
        options = [
            (x, y)
            for x, y in beside
            if 2 * abs(x) <= ROOM - AVATAR and 2 * abs(y) <= height - AVATAR
        ]
        clear = (place for place in options if not _hidden(place, taken))
        places[number] = next(clear, None) or min(options, key=lambda place: _hidden(place, taken))
        taken.append(_square(*places[number], AVATAR))
    return places


def _beside(tile: Placed, half: int) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = _box(tile, half)
    x, y, reach = (left + right) // 2, (top + bottom) // 2, AVATAR // 2
    for slide in (0, -half // 2, half // 2):
        above_and_below = (x + slide, top - reach), (x + slide, bottom + reach)
        either_side = (left - reach, y + slide), (right + reach, y + slide)
        yield from either_side if tile.upright else above_and_below
        if not slide:
            yield from above_and_below if tile.upright else either_side


def _hidden(place: tuple[int, int], boxes: list[Box]) -> int:
    """The area of these boxes that an avatar here would cover."""
    x0, y0, x1, y1 = _square(*place, AVATAR)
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
