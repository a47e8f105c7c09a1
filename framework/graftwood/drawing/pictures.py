"""Numbers for the pictures that canvases use, so that a quad can name its picture in an array."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.fonts import Glyph

if TYPE_CHECKING:
    from PIL.Image import Image

    from graftwood.game import Game

PLAIN = 0
"""The number of a white dot, which shapes are made of."""

PictureKey = str | Glyph | Callable[[], "Image"]
"""The name of a texture, a letter, or a function that makes a picture of the engine's own."""

_MISSING_SIZE = (16, 16)


class Pictures:
    """The textures and glyphs in use. It is made anew whenever an asset changes."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.keys: list[PictureKey] = [""]
        self._textures: dict[str, tuple[int, int, int]] = {"": (PLAIN, 1, 1)}
        self._made: dict[PictureKey, int] = {}

    def texture(self, name: str) -> tuple[int, int, int]:
        """The number, width and height of a texture."""
        if not isinstance(name, str):
            raise GraftwoodError(f'a texture is a name such as "mod:file.png", not {name!r}.')
        if name not in self._textures:
            self._textures[name] = (len(self.keys), *texture_size(self.game, name))
            self.keys.append(name)
        return self._textures[name]

    def made(self, key: PictureKey) -> int:
        """The number of a picture that is no file."""
        if key not in self._made:
            self._made[key] = len(self.keys)
            self.keys.append(key)
        return self._made[key]


def texture_size(game: "Game", name: str) -> tuple[int, int]:
    """A missing texture is reported by the assets, and drawn as a checked square of this size."""
    image: Image | None = game.assets.image(name)
    return _MISSING_SIZE if image is None else image.size
