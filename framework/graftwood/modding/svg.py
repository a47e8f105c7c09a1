"""SVG pictures. The game knows one by its size in pixels; the view draws it as fine as it needs."""

import io
import math
import re
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image

_LARGEST = 8192
_FINEST = 2048
"""Detail is added to a picture only up to this many pixels a side."""
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


class Svg:
    def __init__(self, text: str, size: tuple[int, int]) -> None:
        self._text, self._size = text, size
        self._last: tuple[int, Image] | None = None

    def picture(self, detail: int) -> "Image":
        """With `detail` pixels for each of its own."""
        import PIL.Image
        import resvg_py

        detail = max(1, min(detail, _FINEST // max(self._size)))
        if self._last is None or self._last[0] != detail:
            data = resvg_py.svg_to_bytes(self._text, zoom=detail, dpi=96, skip_system_fonts=True)
            self._last = detail, PIL.Image.open(io.BytesIO(data)).convert("RGBA")
        return self._last[1]


def is_svg(data: bytes) -> bool:
    """Not just any markup: a failed download leaves a web page under a picture's name."""
    start = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    return start.startswith(b"<") and b"svg" in start and b"<html" not in start


def read_svg(data: bytes) -> "Image":
    """The picture at its own size. Its `info["svg"]` draws it finer."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(data.lstrip())
        _check(root)
        size = _fix_size(root)
        svg = Svg(ElementTree.tostring(root, "unicode"), size)
        image = svg.picture(1).copy()
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise GraftwoodError(f"this is not a whole SVG ({error}). Save it again.") from None
    image.info["svg"] = svg
    return image


def _check(root: "Element") -> None:
    """Refuse what would be left out of the picture, or differ from one machine to the next."""
    if root.tag == "svg":
        root.set("xmlns", "http://www.w3.org/2000/svg")
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        if tag == "text" and "".join(element.itertext()).strip():
            raise GraftwoodError("text in an SVG is not drawn. Convert it to paths.")
        links = (link for key, link in element.items() if key.endswith("href"))
        if tag in ("image", "feImage") and not all(x.startswith(("data:", "#")) for x in links):
            raise GraftwoodError("this SVG links to a picture outside it. Embed that picture.")


def _fix_size(root: "Element") -> tuple[int, int]:
    """Give the picture a size in whole pixels, at 96 to the inch."""
    box = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()][2:]
    width, height = (_length(root.get(name, "")) for name in ("width", "height"))
    if len(box) == 2 and min(box) > 0:
        scale = width / box[0] or height / box[1] or 1
        width, height = width or box[0] * scale, height or box[1] * scale
    elif width and height:
        root.set("viewBox", f"0 0 {width} {height}")
    if not (0 < width <= _LARGEST and 0 < height <= _LARGEST):
        raise GraftwoodError(
            f"an SVG needs a width and a height, or a viewBox, of up to {_LARGEST} pixels. Set the "
            "size of its page."
        )
    size = max(1, math.floor(width + 0.5)), max(1, math.floor(height + 0.5))
    root.attrib.update(width=str(size[0]), height=str(size[1]))
    return size


def _length(text: str) -> float:
    """0 for a share, or for none."""
    found = re.fullmatch(r"([\d.]+(?:e[+-]?\d+)?)\s*([a-z]*)", text.strip().lower())
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0.0
