"""PNG files put together from strips, so that what several pictures share is compressed once."""

import struct
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, cast

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from dominoes_bot.pictures.palette import palette

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL = 8
_INDEXED_COLOUR = 3
_FILTER_UP = b"\x02"
_ZLIB_HEADER = b"\x78\x01"
_EMPTY_LAST_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class Strip(NamedTuple):
    """Some rows of a picture, already compressed."""

    width: int
    height: int
    deflated: bytes  # whole blocks, none of them marked as the last
    checksum: int  # the Adler-32 of the rows

    @classmethod
    def of(cls, width: int, height: int, unfiltered: bytearray) -> "Strip":
        rows = _filtered(width + 1, height, unfiltered)
        # At this level zlib-ng takes a third of zlib's least time, and writes fewer bytes.
        packer = zlib_ng.compressobj(level=3, wbits=-15)  # negative, for no header or checksum
        deflated = packer.compress(rows) + packer.flush(zlib_ng.Z_SYNC_FLUSH)
        return cls(width, height, deflated, zlib_ng.adler32(rows))


def _filtered(stride: int, height: int, rows: bytearray) -> bytearray:
    """Give each row as its difference from the one above, which compresses better.

    The first row stays as it is, since any strip may be stacked above it.
    """

    def from_row(first: int) -> Image.Image:
        pixels = cast(bytes, memoryview(rows)[first * stride :])
        return Image.frombuffer("L", (stride, height - 1), pixels, "raw", "L", 0, 1)

    filtered = rows[:stride] + ImageChops.subtract_modulo(from_row(1), from_row(0)).tobytes()
    filtered[stride::stride] = _FILTER_UP * (height - 1)
    return filtered


def stack(*strips: Strip) -> bytes:
    """Return the PNG file of these strips, from the top down."""
    width = strips[0].width
    height = sum(strip.height for strip in strips)
    # The three zeros ask for the usual compression and filters, and no interlacing.
    header = struct.pack(">IIBBBBB", width, height, _BITS_A_PIXEL, _INDEXED_COLOUR, 0, 0, 0)
    blocks = (strip.deflated for strip in strips)
    pixels = b"".join((_ZLIB_HEADER, *blocks, _EMPTY_LAST_BLOCK, _checksum(strips)))
    chunks = (
        _chunk(b"IHDR", header),
        _palette_chunk(),
        _chunk(b"IDAT", pixels),
        _chunk(b"IEND", b""),
    )
    return b"".join((_PNG_SIGNATURE, *chunks))


def _checksum(strips: Iterable[Strip]) -> bytes:
    """Work out the Adler-32 of all the rows from that of each strip, as `adler32_combine` does."""
    high, low = 0, 1  # the two halves of the checksum of no bytes
    for strip in strips:
        strip_high, strip_low = divmod(strip.checksum, 1 << 16)
        length = (strip.width + 1) * strip.height  # each row has a byte for its filter
        high = (high + strip_high + length * (low - 1)) % _ADLER_MODULUS
        low = (low + strip_low - 1) % _ADLER_MODULUS
    return struct.pack(">HH", high, low)


@cache
def _palette_chunk() -> bytes:
    return _chunk(b"PLTE", b"".join(map(bytes, palette())))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib_ng.crc32(kind + data))
    )
