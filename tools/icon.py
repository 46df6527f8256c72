"""Draw the bot's icon again: python -m tools.icon"""

from pathlib import Path

from PIL import Image, ImageDraw

import dominoes_bot
from dominoes_bot.pictures.palette import RGB, Colour
from dominoes_bot.pictures.tiles import PIPS

SIZE = 1024  # what Discord's portal asks for
DRAWN = 2 * SIZE  # and then reduced, which smooths it
HALF = DRAWN * 0.36


def tile(first: int, second: int) -> Image.Image:
    image = Image.new("RGBA", (DRAWN, DRAWN))
    draw = ImageDraw.Draw(image)
    middle = DRAWN / 2
    left, right = middle - HALF / 2, middle + HALF / 2
    for drop, colour in ((70, Colour.SHADOW), (30, Colour.EDGE), (0, Colour.IVORY)):
        body = left, middle - HALF + drop, right, middle + HALF + drop
        draw.rounded_rectangle(body, HALF * 0.16, fill=RGB[colour])
    draw.line((left + 90, middle, right - 90, middle), fill=RGB[Colour.GROOVE], width=26)
    draw.circle((middle, middle), 44, fill=RGB[Colour.GOLD])
    for number, y in ((first, middle - HALF / 2), (second, middle + HALF / 2)):
        for column, row in PIPS[number]:
            centre = middle + column * HALF * 0.25, y + row * HALF * 0.25
            draw.circle(centre, HALF * 0.1, fill=RGB[Colour.INK])
    return image


if __name__ == "__main__":
    icon = Image.new("RGBA", (DRAWN, DRAWN), RGB[Colour.FELT])
    icon.alpha_composite(tile(5, 3).rotate(-24, Image.Resampling.BICUBIC))
    small = icon.convert("RGB").reduce(DRAWN // SIZE).quantize(64)
    small.save(Path(dominoes_bot.__file__).with_name("icon.png"), optimize=True)
