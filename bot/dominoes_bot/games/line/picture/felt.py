"""The line of tiles on the felt, with the number at each open end and the latest plays marked.

An avatar is a small square with a player's initial, put beside the tile that they last played.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dominoes_bot.games.line.picture.layout import Layout, Placed, lay_out
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import avatar, open_end, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.shapes import ring
from dominoes_bot.pictures.tiles import Look, frame, tile_face, tile_size
from dominoes_engine.line import Line, Play, PublicView

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom

FELT_WIDTH = WIDTH - 24  # of the part that tiles may use
AVATAR = 32  # the length of its side


class Mark(NamedTuple):
    """Who laid a tile."""

    place: int  # of the tile, in the order played
    initial: str
    side: int


def draw_line(canvas: Canvas, line: Line, marked: Iterable[Mark], top: int, height: int) -> None:
    marks = {mark.place: mark for mark in marked}
    layout = lay_out(line, FELT_WIDTH, height)
    half = layout.half
    middle_x = WIDTH // 2
    middle_y = top + height // 2
    spinner = line.spinner
    if not layout.tiles:  # a hollow shows where the lead will go
        canvas.paint(ring(2 * half, half, 14, 4), middle_x, middle_y, Colour.SHADOW)
    for place, (first, second, x, y, upright) in enumerate(layout.tiles):
        look = Look.EBONY if line.laid[place] is spinner else Look.PLAIN
        face = tile_face(first, second, half, upright, look, set_top=line.tile_set.top)
        canvas.put(face, middle_x + x, middle_y + y)
        if mark := marks.get(place):
            frame(canvas, middle_x + x, middle_y + y, half, upright, side_colour(mark.side))
    for end, (x, y) in layout.ends.items():
        number = open_end(line.ends[end], half)
        canvas.put(number, middle_x + x - half // 2, middle_y + y - half // 2)
    for place, (x, y) in place_avatars(layout, list(marks), height).items():
        avatar(canvas, marks[place].initial, marks[place].side, middle_x + x, middle_y + y, AVATAR)


def latest_plays(view: PublicView) -> dict[int, int]:
    """Find each seat whose latest move was a play. Return them by the place of that tile."""
    seat_by_place: dict[int, int] = {}
    seen: set[int] = set()
    place = len(view.line.laid)
    for turn in reversed(view.turns):
        if isinstance(turn.move, Play):
            place -= 1
            if turn.seat not in seen:
                seat_by_place[place] = turn.seat
        seen.add(turn.seat)
    return seat_by_place


def place_avatars(layout: Layout, places: list[int], height: int) -> dict[int, Point]:
    """Return the middle of an avatar against each of these tiles, where it hides the least."""
    occupied = [_box(tile, layout.half) for tile in layout.tiles]
    occupied += [_square(x, y, layout.half) for x, y in layout.ends.values()]
    middles = {}
    for place in places:
        on_the_felt = [
            (x, y)
            for x, y in _beside(layout.tiles[place], layout.half)
            if 2 * abs(x) <= FELT_WIDTH - AVATAR and 2 * abs(y) <= height - AVATAR
        ]
        middles[place] = _least_in_the_way(on_the_felt, occupied)
        occupied.append(_square(*middles[place], AVATAR))
    return middles


def _beside(tile: Placed, half: int) -> Iterator[Point]:
    """Yield the points at which an avatar touches a tile, with the best first."""
    left, top, right, bottom = _box(tile, half)
    x = (left + right) // 2
    y = (top + bottom) // 2

    def above_and_below(slide: int) -> list[Point]:
        return [(x + slide, top - AVATAR // 2), (x + slide, bottom + AVATAR // 2)]

    def left_and_right(slide: int) -> list[Point]:
        return [(left - AVATAR // 2, y + slide), (right + AVATAR // 2, y + slide)]

    long_sides = left_and_right if tile.upright else above_and_below
    short_sides = above_and_below if tile.upright else left_and_right
    yield from long_sides(0)
    yield from short_sides(0)
    yield from long_sides(-half // 2)
    yield from long_sides(half // 2)


def _least_in_the_way(points: list[Point], boxes: list[Box]) -> Point:
    for point in points:
        if not _area_hidden(point, boxes):
            return point
    return min(points, key=lambda point: _area_hidden(point, boxes))


def _area_hidden(point: Point, boxes: list[Box]) -> int:
    """Return the area of these boxes that an avatar at that point would cover."""
    x0, y0, x1, y1 = _square(*point, AVATAR)
    return sum(
        (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
        for left, top, right, bottom in boxes
        if left < x1 and x0 < right and top < y1 and y0 < bottom
    )


def _box(tile: Placed, half: int) -> Box:
    width, height = tile_size(half, tile.upright)
    return tile.x, tile.y, tile.x + width, tile.y + height


def _square(x: int, y: int, size: int) -> Box:
    return x - size // 2, y - size // 2, x + size // 2, y + size // 2
