from io import BytesIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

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


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=40))
@example("Щ" * 32)
@example("Ẳjgy_" * 6)
def test_no_name_spills_out_of_its_place(name):
    def plate(name):
        canvas = Canvas(300, 2 * PLATE_HEIGHT)
        draw_plate(canvas, Plate(name, "A", 0), 0, 10, 176)
        return Image.open(BytesIO(canvas.png())).convert("RGB")

    left, top, right, bottom = ImageChops.difference(plate(name), plate("")).getbbox() or (50,) * 4
    assert left >= 42 and top >= 10 and right <= 176 and bottom <= 10 + PLATE_HEIGHT // 2 + 4
