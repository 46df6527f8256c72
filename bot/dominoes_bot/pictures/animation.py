"""Pictures joined into an animated GIF."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

# In milliseconds. The last picture is the one with something to read.
_EACH = 900
_LAST = 4000


def animate(pngs: Iterable[bytes]) -> bytes:
    """The pictures share one size and one palette, so each frame stores only what has changed."""
    first, *rest = (Image.open(BytesIO(png)) for png in pngs)
    durations = [_EACH] * len(rest) + [_LAST]
    gif = BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return gif.getvalue()
