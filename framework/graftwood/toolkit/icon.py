"""A game's icon, for its window and its exported program."""

from pathlib import Path
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError

if TYPE_CHECKING:
    from PIL.Image import Image

ICON_FILE = "icon.png"
_LARGEST = 4096


def read_icon(file: Path, side: int) -> "Image":
    """As a square of that side. A small one is pixel art, and stays sharp."""
    from PIL import Image, ImageOps

    try:
        with Image.open(file) as image:
            if max(image.size) > _LARGEST:
                raise ValueError(f"it is over {_LARGEST} pixels across")
            how = Image.Resampling.NEAREST if max(image.size) < side else Image.Resampling.LANCZOS
            return ImageOps.pad(image.convert("RGBA"), (side, side), how)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise GraftwoodError(
            f"cannot be used as the icon: {error}. Save it again as a square PNG.", file=str(file)
        ) from None
