"""A tile layer's data, as an array of Tiled's global tile ids.

pytiled-parser can do this too, but byte by byte in Python, and with no bound on what it unpacks.
"""

import base64
import binascii
import zlib
from typing import Any

import numpy as np

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.tilemap.model import Codes


def decode(data: Any, encoding: str, compression: str, width: int, height: int) -> Codes:
    if encoding not in ("", "csv", "base64"):
        raise GraftwoodError(f'the encoding "{encoding}" is not supported. Use CSV or Base64.')
    if encoding == "base64" and isinstance(data, str):
        packed = _unpack(data, compression, 4 * width * height + 4)
        ids = np.frombuffer(packed[: len(packed) // 4 * 4], "<u4")
    else:
        ids = np.array(list(map(int, data.split(","))) if isinstance(data, str) else data, "<u4")
    if ids.size != width * height:
        amount = "more" if ids.size > width * height else "fewer"
        raise GraftwoodError(
            f"it has {amount} cells than its {width} by {height}. Save the map again from Tiled."
        )
    return ids.reshape(height, width)


def _unpack(text: str, compression: str, most: int) -> bytes:
    damaged = GraftwoodError("its cells are damaged. Save the map again from Tiled.")
    try:
        data = base64.b64decode(text)
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)
    except (binascii.Error, zlib.error):
        raise damaged from None
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(data).read(most)
        except zstandard.ZstdError:
            raise damaged from None
    if compression:
        raise GraftwoodError(
            f'the compression "{compression}" is not supported. Use zlib, gzip or Zstandard.'
        )
    return data
