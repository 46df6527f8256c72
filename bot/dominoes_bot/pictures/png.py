"""PNG files put together from strips, so that what several pictures share is compressed once."""

import struct
import zlib
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from isal import isal_zlib

from dominoes_bot.pictures.palette import palette

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL = 8
_INDEXED_COLOUR = 3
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
    def of(cls, width: int, height: int, rows: memoryview) -> "Strip":
        # ISA-L takes a sixth of zlib's time, for a tenth more bytes.
        packer = isal_zlib.compressobj(level=1, wbits=-15)  # negative, for no header or checksum
        deflated = packer.compress(rows) + packer.flush(isal_zlib.Z_SYNC_FLUSH)
        return cls(width, height, deflated, isal_zlib.adler32(rows))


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
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
