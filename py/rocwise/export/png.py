"""The two facts of a PNG's header that exports need."""

import struct
import zlib

_AFTER_HEADER = 33  # the signature and the IHDR chunk
_METRES_PER_INCH = 0.0254


def size(png: bytes) -> tuple[int, int]:
    """Width and height in pixels."""
    width, height = struct.unpack_from(">II", png, 16)
    return width, height


def with_resolution(png: bytes, dpi: int) -> bytes:
    """Journals check a figure's resolution, which a browser's canvas does not record."""
    per_metre = round(dpi / _METRES_PER_INCH)
    body = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    chunk = struct.pack(">I", 9) + body + struct.pack(">I", zlib.crc32(body))
    present = png.find(b"pHYs", _AFTER_HEADER, png.find(b"IDAT")) - 4
    if present > 0:
        return png[:present] + chunk + png[present + len(chunk) :]
    return png[:_AFTER_HEADER] + chunk + png[_AFTER_HEADER:]
