"""The end of a hand: every tile turned over, what each hand costs, and the totals."""

from functools import lru_cache
from typing import NamedTuple

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.held import RIBBON, announcing, turn_over
from dominoes_bot.pictures.marks import avatar, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, Plate
from dominoes_bot.pictures.tiles import Look
from dominoes_engine.hub import HandResult

_RAIL_HEIGHT = 52
_TILES_LEFT = 184
_TILES_RIGHT = WIDTH - 190
_TALL_ROW = 100  # a row taller than this has the name under the avatar, and not beside it


class RevealWords(NamedTuple):
    """The picture's text, already translated, since pictures are cached by their arguments."""

    headline: str
    went_out: str  # written in the hand that is empty
    footer: str


@lru_cache(maxsize=8)  # the board and every hand show the same
def draw_reveal(
    result: HandResult, plates: tuple[Plate, ...], words: RevealWords, set_top: int
) -> bytes:
    """Draw a row for each seat, with the lowest total first."""
    canvas = announcing(words.headline, result.went_out is not None, _RAIL_HEIGHT)
    pitch = (HEIGHT - _RAIL_HEIGHT - RIBBON - 12) // len(plates)
    seats = sorted(range(len(plates)), key=lambda seat: result.scores[seat])
    for row, seat in enumerate(seats):
        y = RIBBON + 10 + row * pitch + pitch // 2
        leads = result.scores[seat] == min(result.scores)
        if leads:
            canvas.box(14, y - pitch // 2, WIDTH - 28, pitch - 2, 16, Colour.GOLD)
        canvas.box(17, y - pitch // 2 + 3, WIDTH - 34, pitch - 8, 13, Colour.SHADOW)
        _draw_name(canvas, plates[seat], y, pitch)
        if tiles := result.hands[seat]:
            turn_over(
                canvas,
                tiles,
                range(_TILES_LEFT, _TILES_RIGHT),
                y - 1,
                pitch - 6,
                set_top,
                Look.COLOURED,
            )
            canvas.text(f"+{result.points[seat]}", WIDTH - 118, y, 28, align="right")
        else:
            canvas.text(words.went_out, _TILES_LEFT, y, 36, Colour.GOLD, "left")
        ink = Colour.GOLD if leads else Colour.IVORY
        canvas.fitted(str(result.scores[seat]), WIDTH - 28, y, 44, 86, ink, "right")
    footer_y = HEIGHT - _RAIL_HEIGHT // 2
    canvas.fitted(words.footer, WIDTH // 2, footer_y, 30, WIDTH - 32, align="centre")
    return canvas.png()


def _draw_name(canvas: Canvas, plate: Plate, y: int, row_height: int) -> None:
    if row_height > _TALL_ROW:
        avatar(canvas, plate.initial, plate.side, 50, y - 20, 40)
        canvas.fitted(plate.name, 30, y + 24, 30, _TILES_LEFT - 36)
        if plate.won:
            crown(canvas, 100, y - 20, 40)
    else:
        avatar(canvas, plate.initial, plate.side, 42, y, 34)
        canvas.fitted(plate.name, 66, y, 26, _TILES_LEFT - 70)
