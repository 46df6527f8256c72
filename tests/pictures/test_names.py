from random import Random

import pytest
from PIL import ImageChops

from dominoes_bot.pictures.canvas import Canvas
from dominoes_bot.pictures.lettering import fit_name
from dominoes_bot.pictures.plates import PLATE_HEIGHT, Plate, draw_plate


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("João Núñez", "João Núñez"),
        ("Jose\u0301", "José"),
        ("Дмитрий", "Дмитрий"),
        ("Νίκος", "Νίκος"),
        ("Nguyễn", "Nguyễn"),
        ("🎲 Ana 👩‍👩‍👧", "Ana"),
        ("𝓐𝓷𝓪", "Ana"),
        ("B\u0338\u0322e\u0337n\u0336", "Ben"),
        ("\u202eBen\n\tJr\0", "Ben Jr"),
        ("**Ben**", "**Ben**"),
        ("محمد", ""),
        ("שרה!", ""),
        ("山田", ""),
        ("W" * 32, "WWWWWW…"),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name, drawn):
    assert fit_name(name, 26, 190) == drawn


def plate(name):
    canvas = Canvas(300, 2 * PLATE_HEIGHT)
    draw_plate(canvas, Plate(name, "A", 0), 0, 10, 176)
    return canvas.image


def names():
    """The widest and tallest letters, and then text from every part of Unicode."""
    yield from ("Щ" * 32, "Ẳjgy_" * 6)
    rng = Random(0)
    for last in (0x7F, 0x24F, 0x52F, 0x2BFF, 0xD7FF):
        for _ in range(20):
            yield "".join(chr(rng.randint(0, last)) for _ in range(rng.randint(0, 40)))
    yield "".join(chr(rng.randint(0x10000, 0x1FFFF)) for _ in range(40))


def test_no_name_spills_out_of_its_place():
    blank = plate("")
    for name in names():
        left, top, right, bottom = ImageChops.difference(plate(name), blank).getbbox() or (50,) * 4
        assert left >= 42 and top >= 10, name
        assert right <= 176 and bottom <= 10 + PLATE_HEIGHT // 2 + 4, name
