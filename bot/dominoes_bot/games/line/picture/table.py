"""The table of a line game: the seats, the line, the counts and any open hands, top to bottom."""

from functools import cache

from dominoes_bot.games.line.picture.felt import draw_line
from dominoes_bot.games.line.picture.layout import lay_out
from dominoes_bot.games.line.picture.showdown import Shown, draw_showdown, showdown_height
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.marks import badge, side_of
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import BAND_HEIGHT, Plate, draw_plates
from dominoes_bot.pictures.shapes import Outline, polygon, rounded
from dominoes_bot.pictures.tiles import tile_back
from dominoes_engine.line import PublicView
from dominoes_engine.tiles import Tiles

_FOOT_HEIGHT = 52
_FLAG: Outline = ((0, 0), (1, 0.32), (0.14, 0.62), (0.14, 1), (0, 1))


def draw_table(view: PublicView, names: tuple[str, ...]) -> bytes:
    """The table as everyone sees it. Once the hand has a result, all tiles are turned over."""
    return draw_open_table(view, names, view.reveal.hands if view.reveal else ())


def draw_open_table(view: PublicView, names: tuple[str, ...], hands: tuple[Tiles, ...]) -> bytes:
    """The table with these hands face up, one for each seat."""
    sides = [side_of(view.sides, seat) for seat in range(len(view.tile_counts))]
    winner = view.reveal.winner if view.reveal else None
    shown = [Shown(sides[seat], hand, sides[seat] == winner) for seat, hand in enumerate(hands)]
    layout = lay_out(view.line)
    foot = BAND_HEIGHT + layout.height
    below = _FOOT_HEIGHT + (showdown_height(shown) if shown else 0)
    canvas = Canvas(WIDTH, foot + below)
    canvas.fill(0, foot, WIDTH, below, Colour.RAIL)
    plates = [
        Plate(seat, side, name, tiles, view.scores[side], seat == view.turn, side == winner)
        for seat, (side, name, tiles) in enumerate(zip(sides, names, view.tile_counts, strict=True))
    ]
    draw_plates(canvas, plates)
    draw_line(canvas, view, layout, BAND_HEIGHT)
    _draw_counts(canvas, view, foot + _FOOT_HEIGHT // 2)
    if shown:
        draw_showdown(canvas, shown, foot + _FOOT_HEIGHT)
    return canvas.png()


def _draw_counts(canvas: Canvas, view: PublicView, y: int) -> None:
    if view.rules.draws or view.boneyard:
        canvas.put(tile_back(28, ground=Colour.RAIL), 14, y - 14)
        # In a block game these tiles are only out of play.
        ink = Colour.IVORY if view.rules.draws else Colour.MUTED
        canvas.text(str(view.boneyard), 80, y, 28, ink, "left")
    if view.rules.fives and view.line.laid:
        _draw_sum(canvas, view, y)
    elif not view.reveal:
        _draw_ends(canvas, view, y)
    width = canvas.text(str(view.rules.target), WIDTH - 18, y, 28, Colour.MUTED, "right")
    canvas.paint(polygon(_FLAG, 22, 26), WIDTH - 36 - width, y, Colour.MUTED)


def _draw_ends(canvas: Canvas, view: PublicView, y: int) -> None:
    """The number open at each end, since the line winds and its pips are small."""
    x = (WIDTH - len(view.line.ends) * 96 + 28) // 2
    for end, number in view.line.ends.items():
        canvas.put(_small_badge(end.name[0]), x, y - 16)
        canvas.text(str(number), x + 52, y, 34)
        x += 96


def _draw_sum(canvas: Canvas, view: PublicView, y: int) -> None:
    """The count of the ends, as a sum: L 5 + R 10 = 15."""
    line = view.line
    worth = {end: line.worth(end) for end in line.ends if line.tip(end)}
    if len(line.laid) == 1:
        worth = dict(line.ends)
    x = (WIDTH - len(worth) * 102 - 64) // 2
    for place, (end, pips) in enumerate(worth.items(), 1):
        canvas.put(_small_badge(end.name[0]), x, y - 16)
        canvas.text(str(pips), x + 54, y, 28)
        canvas.text("=" if place == len(worth) else "+", x + 85, y, 28, Colour.MUTED)
        x += 102
    scores = line.count > 0 and line.count % 5 == 0
    canvas.paint(rounded(64, 40, 10), x + 32, y, Colour.GOLD if scores else Colour.PLATE)
    canvas.text(str(line.count), x + 32, y, 32, Colour.INK if scores else Colour.IVORY)


@cache
def _small_badge(letter: str) -> Canvas:
    sprite = Canvas(32, 32, Colour.RAIL)
    badge(sprite, letter, 16, 16, 32)
    return sprite
