"""The end of a hand: every tile turned over, what each hand costs, and the totals."""

from functools import lru_cache

from dominoes_bot.pictures.canvas import WIDTH
from dominoes_bot.pictures.held import RIBBON, announcing, turn_over
from dominoes_bot.pictures.marks import avatar, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, Plate
from dominoes_engine.hub import HandResult

_RAIL = 52
_TILES = range(184, WIDTH - 190)


@lru_cache(maxsize=8)  # the board and every hand show the same
def draw_reveal(
    result: HandResult, plates: tuple[Plate, ...], moment: str, went_out: str, footer: str, top: int
) -> bytes:
    """The lowest total comes first."""
    canvas = announcing(moment, result.went_out is not None, _RAIL)
    pitch = (HEIGHT - _RAIL - RIBBON - 12) // len(plates)
    for place, plate in enumerate(sorted(plates, key=lambda each: result.scores[each.side])):
        seat, y = plate.side, RIBBON + 10 + place * pitch + pitch // 2
        leads = result.scores[seat] == min(result.scores)
        if leads:
            canvas.box(14, y - pitch // 2, WIDTH - 28, pitch - 2, 16, Colour.GOLD)
        canvas.box(17, y - pitch // 2 + 3, WIDTH - 34, pitch - 8, 13, Colour.SHADOW)
        if pitch > 100:
            avatar(canvas, plate.initial, seat, 50, y - 20, 40)
            canvas.fitted(plate.name, 30, y + 24, 30, _TILES[0] - 36)
            if plate.won:
                crown(canvas, 100, y - 20, 40)
        else:
            avatar(canvas, plate.initial, seat, 42, y, 34)
            canvas.fitted(plate.name, 66, y, 26, _TILES[0] - 70)
        if result.hands[seat]:
            turn_over(canvas, result.hands[seat], _TILES, y - 1, pitch - 6, top)
            canvas.text(f"+{result.points[seat]}", WIDTH - 118, y, 28, align="right")
        else:
            canvas.text(went_out, _TILES[0], y, 36, Colour.GOLD, "left")
        ink = Colour.GOLD if leads else Colour.IVORY
        canvas.fitted(str(result.scores[seat]), WIDTH - 28, y, 44, 86, ink, "right")
    canvas.fitted(footer, WIDTH // 2, HEIGHT - _RAIL // 2, 30, WIDTH - 32, align="centre")
    return canvas.png()
