"""The card of a finished match: who won, the scores, and the points of each hand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.lettering import largest_size, text_width
from dominoes_bot.pictures.marks import avatar, crown, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import MARGIN, table
from dominoes_bot.pictures.tiles import tile_face

_HEADER_HEIGHT = 224
_BAR_HEIGHT = 46
_LEFT = 32
_RIGHT = WIDTH - 32
_MOST_WITH_BARS = 4  # more runners than this have no room for their bars


class Runner(NamedTuple):
    """One side of the match: a player, or a pair of partners."""

    side: int
    name: str
    initial: str
    score: int
    hands: tuple[int, ...]  # the points of each hand that make up the score
    note: str  # a rating, or that they left
    won: bool


@lru_cache(maxsize=8)
def draw_result(headline: str, game: str, runners: Sequence[Runner]) -> bytes:
    has_bars = len(runners) <= _MOST_WITH_BARS
    pitch = 124 if has_bars else 68
    height = _HEADER_HEIGHT + len(runners) * pitch + 12
    canvas = table(height, top=MARGIN, bottom=height - _HEADER_HEIGHT + MARGIN)
    if any(runner.won for runner in runners):
        crown(canvas, WIDTH // 2, 50, 64)
    _draw_header(canvas, headline, game)
    top_score = max(1, *(runner.score for runner in runners))
    for place, runner in enumerate(runners):
        top = _HEADER_HEIGHT + place * pitch
        _draw_runner(canvas, runner, top + 34)
        if has_bars:
            _draw_bar(canvas, runner, top + 66, top_score)
    return canvas.png()


def _draw_header(canvas: Canvas, headline: str, game: str) -> None:
    room = WIDTH - 56
    size = largest_size(headline, (64, 52, 44, 36), room)
    has_room_for_tiles = max(text_width(headline, size), text_width(game, 36)) <= WIDTH - 230
    if has_room_for_tiles:
        canvas.put(tile_face(6, 6, 56, upright=True), 34, 50)
        canvas.put(tile_face(5, 5, 56, upright=True), WIDTH - 34 - 56, 50)
    canvas.fitted(headline, WIDTH // 2, 116, size, room, align="centre")
    canvas.fitted(
        game, WIDTH // 2, 178, largest_size(game, (36, 32), room), room, Colour.GOLD, "centre"
    )


def _draw_runner(canvas: Canvas, runner: Runner, y: int) -> None:
    """Draw the score and the note from the right, and the name in the room that is left."""
    ink = Colour.GOLD if runner.won else Colour.IVORY
    avatar(canvas, runner.initial, runner.side, _LEFT + 21, y, 42)
    right = _RIGHT
    right -= canvas.text(str(runner.score), right, y, 52, ink, "right") + 20
    right -= canvas.fitted(runner.note, right, y + 2, 34, 370, Colour.IVORY, "right") + 12
    name_left = _LEFT + 54  # after the avatar
    canvas.fitted(runner.name, name_left, y, size=36, room=right - name_left)


def _draw_bar(canvas: Canvas, runner: Runner, top: int, top_score: int) -> None:
    """Draw the score as a bar with a block for each hand. The top score fills the whole length."""
    length = _RIGHT - _LEFT
    canvas.box(_LEFT, top, length, _BAR_HEIGHT, 10, Colour.WELL)
    total = 0
    for points in runner.hands:
        if not points:
            continue
        left = _LEFT + length * total // top_score
        total += points
        right = _LEFT + length * total // top_score
        if total < top_score:
            right -= 3  # which leaves a gap before the next block
        width = right - left
        canvas.box(left, top, max(width, 2), _BAR_HEIGHT, 8, side_colour(runner.side))
        is_whole_score = points >= runner.score  # which is written above the bar already
        if not is_whole_score and text_width(str(points), 32) + 4 <= width:
            canvas.text(str(points), left + width // 2, top + _BAR_HEIGHT // 2, 32, Colour.INK)
