"""The pictures of the demo's members, who are made up."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

_SIZE = 320  # reduced afterwards, which smooths it
_INK = "#1a1a20"


class Face(NamedTuple):
    ground: str
    skin: str
    hair: str
    has_long_hair: bool

    def png(self) -> bytes:
        image = Image.new("RGB", (_SIZE, _SIZE), self.ground)
        draw = ImageDraw.Draw(image)
        hair_ends = 290 if self.has_long_hair else 200
        draw.rounded_rectangle((62, 44, 258, hair_ends), 96, fill=self.hair)
        draw.ellipse((50, 262, 270, 420), fill="white")  # shoulders
        draw.ellipse((80, 90, 240, 272), fill=self.skin)
        for x in (128, 192):
            draw.circle((x, 172), 11, fill=_INK)
        draw.arc((122, 178, 198, 236), 25, 155, fill=_INK, width=9)
        png = BytesIO()
        image.reduce(4).save(png, "PNG")
        return png.getvalue()


FACES = {
    "Ana": Face("#6ec0ff", "#e0a878", "#3a2416", has_long_hair=True),
    "Ben": Face("#ff8a70", "#8d5a3b", "#16110e", has_long_hair=False),
    "Carla": Face("#cea8ff", "#f6d0b0", "#b5502a", has_long_hair=True),
    "Dev": Face("#b6e462", "#c48a5c", "#55555e", has_long_hair=False),
}
