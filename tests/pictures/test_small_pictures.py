from io import BytesIO

import pytest
from PIL import Image, ImageChops

from dominoes_bot.pictures.chart import draw_chart
from dominoes_bot.pictures.emoji import draw_emoji
from dominoes_bot.pictures.palette import RGB, Colour
from dominoes_engine import SET


def opened(png):
    return Image.open(BytesIO(png))


def extent(png, colour):
    """The box around everything of one colour."""
    image = opened(png).convert("RGB")
    away = ImageChops.difference(image, Image.new("RGB", image.size, RGB[colour]))
    return away.convert("L").point(lambda distance: 255 * (not distance)).getbbox()


def test_emojis_are_distinct_squares_with_a_clear_surround():
    emojis = {draw_emoji(tile) for tile in SET}
    assert len(emojis) == len(SET)
    for image in map(opened, emojis):
        assert image.size == (128, 128)
        assert (image.getpixel((64, 0))[3], image.getpixel((64, 64))[3]) == (0, 255)


@pytest.mark.parametrize("ratings", [(1500,), (1500, 1500), (-40, 2900), tuple(range(5000))])
def test_the_latest_rating_is_inside_the_chart(ratings):
    png = draw_chart(ratings)
    left, top, right, bottom = extent(png, Colour.IVORY)
    assert left > 0 and top > 0 and right < opened(png).width and bottom < opened(png).height


def test_a_long_history_keeps_its_peak():
    level = (1400, *[1500] * 3000)
    peaked = (*level[:1234], 1590, *level[1235:])
    assert extent(draw_chart(peaked), Colour.GOLD)[1] < 80
