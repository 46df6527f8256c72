"""The card of a finished match: who won, the scores, and the race hand by hand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.lettering import text_width
from dominoes_bot.pictures.marks import avatar, crown, side_colour
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import MARGIN, table
from dominoes_bot.pictures.tiles import tile_face

_HEAD, _LEFT, _RIGHT = 212, 32, WIDTH - 32


class Runner(NamedTuple):
    side: int
    name: str
    initial: str
    score: int
    hands: tuple[int, ...]  # the points of each hand that make up the score
    note: str  # a rating, or that they left
    won: bool


@lru_cache(maxsize=8)
def draw_result(headline: str, game: str, runners: Sequence[Runner]) -> bytes:
    pitch = 124 if len(runners) <= 4 else 68
    height = _HEAD + len(runners) * pitch + 12
    canvas = table(height, MARGIN, height - _HEAD + MARGIN)
    if any(runner.won for runner in runners):
        crown(canvas, WIDTH // 2, 50, 64)
    size = next((size for size in (64, 52, 44) if text_width(headline, size) <= WIDTH - 56), 36)
    if text_width(headline, size) <= WIDTH - 230 and text_width(game, 28) <= WIDTH - 230:
        for x, number in ((34, 6), (WIDTH - 34 - 56, 5)):
            canvas.put(tile_face(number, number, 56, True), x, 50)
    canvas.fitted(headline, WIDTH // 2, 116, size, WIDTH - 56, align="centre")
    canvas.fitted(game, WIDTH // 2, 172, 28, WIDTH - 56, Colour.GOLD, "centre")
    longest = max(1, *(runner.score for runner in runners))
    for place, runner in enumerate(runners):
        _draw_runner(canvas, runner, _HEAD + place * pitch, longest if pitch > 100 else None)
    return canvas.png()


def _draw_runner(canvas: Canvas, runner: Runner, top: int, longest: int | None) -> None:
    y, ink = top + 34, Colour.GOLD if runner.won else Colour.IVORY
    avatar(canvas, runner.initial, runner.side, _LEFT + 21, y, 42)
    right = _RIGHT - canvas.text(str(runner.score), _RIGHT, y, 52, ink, "right") - 20
    right -= canvas.fitted(runner.note, right, y + 4, 28, 330, Colour.MUTED, "right") + 12
    canvas.fitted(runner.name, _LEFT + 54, y, 36, right - _LEFT - 54)
    if longest is None:
        return
    length, run = _RIGHT - _LEFT, 0
    canvas.box(_LEFT, top + 66, length, 42, 10, Colour.WELL)
    for points in filter(None, runner.hands):
        start, run = _LEFT + length * run // longest, run + points
        width = _LEFT + length * run // longest - start - 3 * (run < longest)
        canvas.box(start, top + 66, max(width, 2), 42, 8, side_colour(runner.side))
        if points < runner.score and text_width(str(points), 26) + 6 <= width:
            canvas.text(str(points), start + width // 2, top + 87, 26, Colour.INK)
