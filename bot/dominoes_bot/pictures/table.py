"""The table of a line game."""

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_engine.line import PublicView
from dominoes_engine.tiles import Tiles


def draw_table(view: PublicView, names: tuple[str, ...]) -> bytes:
    return Canvas(WIDTH, 640).png()


def draw_open_table(view: PublicView, names: tuple[str, ...], hands: tuple[Tiles, ...]) -> bytes:
    return Canvas(WIDTH, 640).png()
