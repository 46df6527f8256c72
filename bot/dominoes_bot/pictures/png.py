"""PNG files put together from strips, so that what several pictures share is compressed once."""

import struct
import zlib
from functools import cache
from typing import NamedTuple

from isal import isal_zlib

from dominoes_bot.pictures.palette import palette

_ADLER = 65521
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class Strip(NamedTuple):
    width: int
    height: int
    deflated: bytes  # whole blocks, none of them marked as the last
    checksum: int

    @classmethod
    def of(cls, width: int, height: int, rows: memoryview) -> "Strip":
        # In a sixth of zlib's time, for a tenth more bytes.
        packer = isal_zlib.compressobj(1, wbits=-15)
        deflated = packer.compress(rows) + packer.flush(isal_zlib.Z_SYNC_FLUSH)
        return cls(width, height, deflated, isal_zlib.adler32(rows))


def stack(*strips: Strip) -> bytes:
    """From the top down."""
    low, high = 1, 0
    for strip in strips:  # Adler-32 of the whole, from that of each part
        own_high, own_low = divmod(strip.checksum, 1 << 16)
        high = (high + own_high + (strip.width + 1) * strip.height * (low - 1)) % _ADLER
        low = (low + own_low - 1) % _ADLER
    blocks = (strip.deflated for strip in strips)
    pixels = b"".join((_ZLIB_HEADER, *blocks, _LAST_BLOCK, struct.pack(">HH", high, low)))
    height = sum(strip.height for strip in strips)
    header = struct.pack(">IIBBBBB", strips[0].width, height, 8, 3, 0, 0, 0)
    chunks = _chunk(b"IHDR", header), _palette_chunk(), _chunk(b"IDAT", pixels)
    return b"".join((b"\x89PNG\r\n\x1a\n", *chunks, _chunk(b"IEND", b"")))


@cache
def _palette_chunk() -> bytes:
    return _chunk(b"PLTE", b"".join(map(bytes, palette())))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
