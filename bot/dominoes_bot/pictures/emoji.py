"""A tile as an emoji for its button."""

from io import BytesIO

from PIL import Image, ImageDraw

from dominoes_bot.pictures.palette import RGB, Colour
from dominoes_bot.pictures.tiles import PIPS
from dominoes_engine.tiles import Tile

_SIZE = 128
_OVERSAMPLE = 4  # it is drawn this many times too large and then reduced, which smooths it


def draw_emoji(tile: Tile) -> bytes:
    """Return a transparent PNG of the tile. It is uploaded only once, so it needs no palette."""
    side = _SIZE * _OVERSAMPLE
    middle = side // 2
    half = side // 2  # the tile lies flat across the whole image
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    ink = RGB[Colour.INK]
    # The tile is stouter than a real one, with fatter pips, to read at 22 pixels on any theme.
    reach = half * 0.66  # above and below the middle
    body = (0, middle - reach, side - 1, middle + reach)
    draw.rounded_rectangle(body, half // 6, fill=RGB[Colour.IVORY], outline=ink, width=8)
    draw.line((middle, middle - reach, middle, middle + reach), fill=ink, width=14)
    for number, x in ((tile.high, half * 0.51), (tile.low, side - half * 0.51)):
        for column, row in PIPS[number]:
            # Sixes stand in two columns, where there is height to keep their pips apart.
            centre = (x + column * half * 0.245, middle + row * half * 0.37)
            draw.circle(centre, half * 0.135, fill=ink)
    png = BytesIO()
    image.reduce(_OVERSAMPLE).save(png, "PNG")
    return png.getvalue()
