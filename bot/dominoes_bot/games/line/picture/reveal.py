"""The end of a hand: its name on a ribbon, every tile turned over, and the arithmetic."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import mean
from typing import NamedTuple

from dominoes_bot.games.line.block import Count
from dominoes_bot.games.line.picture.table import RAIL_HEIGHT
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.held import RIBBON, announcing, turn_over
from dominoes_bot.pictures.lettering import largest_size, text_width
from dominoes_bot.pictures.marks import avatar, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import HEIGHT, Plate
from dominoes_bot.pictures.tiles import tile_face
from dominoes_engine.line import HandResult
from dominoes_engine.tiles import Tile, Tiles, pips

# Each side has a panel between these heights, with its names, then its tiles, then their total.
_PANELS_TOP = RIBBON + 16
_PANELS_BOTTOM = HEIGHT - RAIL_HEIGHT - 4
_TILES_LEFT = 184
_TOTAL_LEFT = WIDTH - 156
_TOTAL_WIDTH = 124
_LAST_TILE_HALF = 58
_RAIL_TOP = HEIGHT - RAIL_HEIGHT
_RAIL_ROOM = WIDTH - 32
_ICON_PITCH = 40  # of the avatars and the crown beside a score


class RevealWords(NamedTuple):
    """The picture's text, already translated, since pictures are cached by their arguments."""

    headline: str
    went_out: str  # written in the hand that is empty
    dots: str  # written under what a side was left with
    outcome: str  # who scores what
    working: str  # only the sum, for when `outcome` is too long
    goal: str
    deciding: tuple[Count, ...] = ()  # the counts that were compared, if the hand was blocked


@lru_cache(maxsize=8)  # the board and every hand show the same
def draw_reveal(
    result: HandResult,
    plates: tuple[Plate, ...],
    words: RevealWords,
    last_tile: Tile | None,
    set_top: int,
) -> bytes:
    canvas = announcing(words.headline, result.went_out is not None, RAIL_HEIGHT)
    sides = len(result.scores)
    pitch = (_PANELS_BOTTOM - _PANELS_TOP) // sides
    for side in range(sides):
        top = _PANELS_TOP + side * pitch
        won = side == result.winner
        if won:
            canvas.box(16, top, WIDTH - 32, pitch - 8, 20, Colour.GOLD)
        canvas.box(20, top + 4, WIDTH - 40, pitch - 16, 16, Colour.SHADOW)
        seats = [seat for seat, plate in enumerate(plates) if plate.side == side]
        row_height = (pitch - 16) // len(seats)
        middles = {}
        for row, seat in enumerate(seats):
            y = top + 4 + row * row_height + row_height // 2
            middles[seat] = y
            _draw_seat(canvas, plates[seat], result.hands[seat], y, row_height, set_top)
            if not result.hands[seat]:
                _draw_going_out(canvas, words.went_out, last_tile, y, set_top)
        _draw_counts(canvas, result, words, middles, Colour.GOLD if won else Colour.IVORY)
    _draw_outcome(canvas, words)
    _draw_scores(canvas, result, plates, words.goal)
    return canvas.png()


def _draw_counts(
    canvas: Canvas,
    result: HandResult,
    words: RevealWords,
    middles: Mapping[int, int],
    ink: Colour,
) -> None:
    """Draw a side's numbers, given the middle of each of its seats' rows.

    In a blocked hand only a count that decided it is large. Other seats have their pips, small.
    """
    x = _TOTAL_LEFT + _TOTAL_WIDTH // 2
    if not words.deciding:
        total = sum(pips(result.hands[seat]) for seat in middles)
        if total:  # a large 0 beside the winner would read as their score
            y = round(mean(middles.values()))
            canvas.text(str(total), x, y - 14, 52, ink)
            canvas.fitted(words.dots, x, y + 24, 30, _TOTAL_WIDTH, ink, "centre")
        return
    counted = [count for count in words.deciding if count.seats[0] in middles]
    for seats, number, caption in counted:
        y = round(mean(middles[seat] for seat in seats))
        canvas.text(str(number), x, y - 14, 52, ink)
        size = largest_size(caption, (30, 26, 22), _TOTAL_WIDTH)
        canvas.fitted(caption, x, y + 24, size, _TOTAL_WIDTH, ink, "centre")
    for seat, y in middles.items():
        if not any(seat in count.seats for count in counted):
            canvas.text(str(pips(result.hands[seat])), x, y, 32, Colour.MUTED)


def _draw_seat(
    canvas: Canvas, plate: Plate, tiles: Tiles, y: int, height: int, set_top: int
) -> None:
    avatar(canvas, plate.initial, plate.side, 54, y - 20, 40)
    canvas.fitted(plate.name, 34, y + 24, 30, _TILES_LEFT - 40)
    turn_over(canvas, tiles, range(_TILES_LEFT, _TOTAL_LEFT), y, height, set_top)


def _draw_going_out(canvas: Canvas, text: str, tile: Tile | None, y: int, set_top: int) -> None:
    x = _TILES_LEFT
    if tile:  # it lies flat, as it was played
        face = tile_face(*tile, _LAST_TILE_HALF, ground=Colour.SHADOW, set_top=set_top)
        canvas.put(face, x, y - _LAST_TILE_HALF // 2)
        x += face.width + 16
    canvas.text(text, x, y, 36, Colour.GOLD, "left")


def _draw_outcome(canvas: Canvas, words: RevealWords) -> None:
    text = words.outcome
    if words.working and text_width(text, 30) > _RAIL_ROOM:
        text = words.working
    size = largest_size(text, (44, 36, 30), _RAIL_ROOM)
    canvas.fitted(text, WIDTH // 2, _RAIL_TOP + 40, size, _RAIL_ROOM, align="centre")


def _draw_scores(canvas: Canvas, result: HandResult, plates: Sequence[Plate], goal: str) -> None:
    """Draw each side's avatars and score in a centred row, and then the goal."""
    y = _RAIL_TOP + 100
    sides = [
        ([plate for plate in plates if plate.side == side], score)
        for side, score in enumerate(result.scores)
    ]
    scores_width = sum(_score_width(partners, score) for partners, score in sides)
    row_width = scores_width + text_width(goal, 32)
    x = max(12, (WIDTH - row_width) // 2)
    for partners, score in sides:
        for place, plate in enumerate(partners):
            avatar(canvas, plate.initial, plate.side, x + 17 + _ICON_PITCH * place, y, 34)
        canvas.text(str(score), x + _ICON_PITCH * len(partners) + 2, y, 44, Colour.GOLD, "left")
        x += _score_width(partners, score)
        if any(plate.won for plate in partners):
            crown(canvas, x - 44, y, 32)
    canvas.text(goal, x, y + 4, 32, Colour.IVORY, "left")


def _score_width(partners: Sequence[Plate], score: int) -> int:
    has_crown = any(plate.won for plate in partners)
    icons = len(partners) + 1 if has_crown else len(partners)
    return _ICON_PITCH * icons + text_width(str(score), 44) + 30
