"""A flash card, large, between the scores and the last answer."""

from dominoes_bot.games.pastime import plates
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

_FELT, _FOOTER = 340, 72
_TICK: Outline = ((0, 0.56), (0.14, 0.4), (0.37, 0.64), (0.85, 0), (1, 0.16), (0.38, 1))


def draw_flash_cards(view: PublicView, info: TableInfo) -> bytes:
    """No number is written on the card: counting the pips is the exercise."""
    seated = [
        plate._replace(note=_("missed"), alarm=True) if seat in view.sitting_out else plate
        for seat, plate in enumerate(plates(info, view.right))
    ]
    across = len(seated) if len(seated) <= 4 else (len(seated) + 1) // 2
    band = BAND_HEIGHT + (PLATE_HEIGHT + MARGIN) * (len(seated) > across)
    canvas = table(band + _FELT + _FOOTER, band, _FOOTER)
    draw_plates(canvas, seated[:across])
    if seated[across:]:
        draw_plates(canvas, seated[across:], PLATE_HEIGHT + MARGIN)
    if view.card:
        _draw_card(canvas, view.card, band + _FELT // 2)
    elif info.winners:
        crown(canvas, WIDTH // 2, band + _FELT // 2, 200)
    _draw_footer(canvas, view, seated)
    return canvas.png()


def _draw_card(canvas: Canvas, card: Card, y: int) -> None:
    if len(card.tiles) == 1:
        half, left = 240, 40
        canvas.put(tile_face(*card.tiles[0], half), left, y - half // 2)
        signs, right, ground = [left + half], left + 2 * half, Colour.IVORY  # not its gold pin
    else:
        half, gap = (130, 120) if len(card.tiles) == 2 else (124, 88)
        left = 96 if len(card.tiles) == 2 else 24
        lefts = [left + place * (half + gap) for place in range(len(card.tiles))]
        for tile, x in zip(card.tiles, lefts, strict=True):
            canvas.put(tile_face(*tile, half, True), x, y - half)
        signs, right = [x - gap // 2 for x in lefts[1:]], lefts[-1] + half
        ground = Colour.FELT
    for x in signs:
        canvas.paint(disc(68), x, y, Colour.GOLD, ground)
        canvas.text(card.sign, x, y - 5, 76, Colour.INK)  # signs sit lower than capitals
    canvas.text("= ?", right + 28, y, 92, align="left")


def _draw_footer(canvas: Canvas, view: PublicView, seated: list[Plate]) -> None:
    """How the last answer went, with the right equation once the card is down; the cards left."""
    x, y = 40, canvas.height - _FOOTER // 2
    if last := view.last:
        if len(view.right) > 1:
            avatar(canvas, seated[last.seat].initial, last.seat, x, y, 40)
            x += 56
        if last.right:
            canvas.paint(disc(44), x, y, Colour.LIME)
            canvas.paint(polygon(_TICK, 26, 24), x, y, Colour.INK)
        else:
            badge(canvas, "×", x, y, 44, Colour.CORAL)
            if last.card:  # or the cross would seem to be about the right equation
                canvas.text(last.answer.split()[-1], x + 32, y, 40, Colour.CORAL, "left")
        if last.card:
            canvas.text(last.card.equation, WIDTH // 2, y, 40)
    canvas.put(tile_back(32, ground=Colour.RAIL), WIDTH - 136, y - 16)
    canvas.text(str(view.left), WIDTH - 62, y, 32, align="left")
