"""A flash card, large, between the scores and the last answer."""

from dominoes_bot.games.pastime import plates, plates_in_a_row
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import avatar, badge, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    MARGIN,
    PLATE_HEIGHT,
    Plate,
    draw_plates,
    table,
)
from dominoes_bot.pictures.shapes import Outline, disc, polygon
from dominoes_bot.pictures.tiles import tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.pastimes.flash_cards import Card, PublicView

_FELT_HEIGHT = 340
_FOOTER_HEIGHT = 72
_TICK: Outline = ((0, 0.56), (0.14, 0.4), (0.37, 0.64), (0.85, 0), (1, 0.16), (0.38, 1))


def draw_flash_cards(view: PublicView, info: TableInfo) -> bytes:
    """Draw the card as tiles and signs, with no numbers: counting the pips is the exercise."""
    all_plates = [
        plate._replace(note=_("missed"), alarm=True) if seat in view.sitting_out else plate
        for seat, plate in enumerate(plates(info, view.right))
    ]
    across = plates_in_a_row(len(all_plates))
    second_row = all_plates[across:]
    band_height = BAND_HEIGHT + PLATE_HEIGHT + MARGIN if second_row else BAND_HEIGHT
    height = band_height + _FELT_HEIGHT + _FOOTER_HEIGHT
    canvas = table(height, top=band_height, bottom=_FOOTER_HEIGHT)
    draw_plates(canvas, all_plates[:across])
    if second_row:
        draw_plates(canvas, second_row, top=PLATE_HEIGHT + MARGIN)
    middle = band_height + _FELT_HEIGHT // 2
    if view.card and len(view.card.tiles) == 1:
        _draw_one_tile(canvas, view.card, middle)
    elif view.card:
        _draw_several_tiles(canvas, view.card, middle)
    elif info.winners:
        crown(canvas, WIDTH // 2, middle, 200)
    _draw_footer(canvas, view, all_plates)
    return canvas.png()


def _draw_one_tile(canvas: Canvas, card: Card, y: int) -> None:
    """Draw the tile flat, with the sign between its halves."""
    left = 40
    half = 240
    canvas.put(tile_face(*card.tiles[0], half), left, y - half // 2)
    _draw_sign(canvas, card.sign, left + half, y, ground=Colour.IVORY)
    _draw_question_mark(canvas, left + 2 * half, y)


def _draw_several_tiles(canvas: Canvas, card: Card, y: int) -> None:
    """Draw the tiles upright, with a sign in each gap."""
    is_pair = len(card.tiles) == 2
    left = 96 if is_pair else 24
    half = 130 if is_pair else 124
    gap = 120 if is_pair else 88
    for place, tile in enumerate(card.tiles):
        x = left + place * (half + gap)
        canvas.put(tile_face(*tile, half, upright=True), x, y - half)
        if place > 0:
            _draw_sign(canvas, card.sign, x - gap // 2, y, ground=Colour.FELT)
    _draw_question_mark(canvas, x + half, y)


def _draw_sign(canvas: Canvas, sign: str, x: int, y: int, ground: Colour) -> None:
    canvas.paint(disc(68), x, y, Colour.GOLD, ground)
    canvas.text(sign, x, y - 5, 76, Colour.INK)  # a little higher, as signs sit below capitals


def _draw_question_mark(canvas: Canvas, right_of_tiles: int, y: int) -> None:
    canvas.text("= ?", right_of_tiles + 28, y, 92, align="left")


def _draw_footer(canvas: Canvas, view: PublicView, all_plates: list[Plate]) -> None:
    """Show how the last answer went, its equation once the card is down, and the cards left."""
    x = 40
    y = canvas.height - _FOOTER_HEIGHT // 2
    if last := view.last:
        is_race = len(all_plates) > 1
        if is_race:
            avatar(canvas, all_plates[last.seat].initial, last.seat, x, y, 40)
            x += 56
        if last.right:
            canvas.paint(disc(44), x, y, Colour.LIME)
            canvas.paint(polygon(_TICK, 26, 24), x, y, Colour.INK)
        else:
            badge(canvas, "×", x, y, 44, Colour.CORAL)
            if last.card:  # without the wrong answer, the cross would seem to mean the equation
                value = last.answer.split()[-1]  # the number, even if a whole equation was typed
                canvas.text(value, x + 32, y, 40, Colour.CORAL, "left")
        if last.card:
            canvas.text(last.card.equation, WIDTH // 2, y, 40)
    canvas.put(tile_back(32, ground=Colour.RAIL), WIDTH - 136, y - 16)
    canvas.text(str(view.left), WIDTH - 62, y, 32, align="left")
