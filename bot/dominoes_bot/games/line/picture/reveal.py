"""The end of a hand: its name across the felt, every tile turned over, and the arithmetic."""

from collections.abc import Sequence
from functools import lru_cache

from dominoes_bot.games.line.picture.table import RAIL_HEIGHT
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.held import RIBBON, announcing, turn_over
from dominoes_bot.pictures.lettering import text_width
from dominoes_bot.pictures.marks import avatar, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, Plate
from dominoes_bot.pictures.tiles import tile_face
from dominoes_engine.line import HandResult
from dominoes_engine.tiles import Tile, pips

_TOP, _BOTTOM = RIBBON + 16, HEIGHT - RAIL_HEIGHT - 4
_TILES, _TOTAL = 184, WIDTH - 128  # where those begin


@lru_cache(maxsize=8)  # the board and every hand show the same
def draw_reveal(
    result: HandResult,
    plates: tuple[Plate, ...],
    moment: str,
    sums: tuple[str, str],
    goal: str,
    went_out: str,
    last: Tile | None,
    highest: int,
) -> bytes:
    """`went_out` is written in the empty hand, after its `last` tile if that is known.

    `sums` is the arithmetic with the winners' names, and without in case those do not fit.
    """
    canvas = announcing(moment, result.went_out is not None, RAIL_HEIGHT)
    sides = range(len(result.scores))
    pitch = (_BOTTOM - _TOP) // len(sides)
    for side in sides:
        top, won = _TOP + side * pitch, side == result.winner
        seats = [seat for seat, plate in enumerate(plates) if plate.side == side]
        if won:
            canvas.box(16, top, WIDTH - 32, pitch - 8, 20, Colour.GOLD)
        canvas.box(20, top + 4, WIDTH - 40, pitch - 16, 16, Colour.SHADOW)
        depth = (pitch - 16) // len(seats)
        for row, seat in enumerate(seats):
            y = top + 4 + row * depth + depth // 2
            avatar(canvas, plates[seat].initial, side, 54, y - 20, 40)
            canvas.fitted(plates[seat].name, 34, y + 24, 30, _TILES - 40)
            if result.hands[seat]:
                turn_over(canvas, result.hands[seat], range(_TILES, _TOTAL), y, depth, highest)
                continue
            half = 58 if last else -8
            if last:  # it lies flat, as it was played
                sprite = tile_face(*last, half, ground=Colour.SHADOW, top=highest)
                canvas.put(sprite, _TILES, y - half // 2)
            canvas.text(went_out, _TILES + 2 * half + 16, y, 36, Colour.GOLD, "left")
        total = sum(pips(result.hands[seat]) for seat in seats)
        ink = Colour.GOLD if won else Colour.IVORY
        canvas.text(str(total), WIDTH - 40, top + pitch // 2 - 4, 60, ink, "right")
    sum_ = sums[0] if text_width(sums[0], 30) <= WIDTH - 32 else sums[1] or sums[0]
    _draw_scores(canvas, result, plates, sum_, goal)
    return canvas.png()


def _draw_scores(
    canvas: Canvas, result: HandResult, plates: Sequence[Plate], sum_: str, goal: str
) -> None:
    top = HEIGHT - RAIL_HEIGHT
    size = next((size for size in (44, 36) if text_width(sum_, size) <= WIDTH - 32), 30)
    canvas.fitted(sum_, WIDTH // 2, top + 40, size, WIDTH - 32, align="centre")
    sides, y = range(len(result.scores)), top + 100
    seated = [[plate for plate in plates if plate.side == side] for side in sides]
    widths = [
        40 * len(each) + text_width(str(score), 44) + 40 * any(p.won for p in each) + 30
        for each, score in zip(seated, result.scores, strict=True)
    ]
    x = max(12, (WIDTH - sum(widths) - text_width(goal, 28)) // 2)
    for each, score, width in zip(seated, result.scores, widths, strict=True):
        for place, plate in enumerate(each):
            avatar(canvas, plate.initial, plate.side, x + 17 + 40 * place, y, 34)
        canvas.text(str(score), x + 40 * len(each) + 2, y, 44, Colour.GOLD, "left")
        if any(plate.won for plate in each):
            crown(canvas, x + width - 44, y, 32)
        x += width
    canvas.text(goal, x, y + 4, 28, Colour.MUTED, "left")
