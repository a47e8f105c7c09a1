"""Draw a game into the GL context that is current."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

from PIL import Image
from pyglet import gl

from graftwood.drawing.colors import to_rgba
from graftwood.game import runtime_of
from graftwood.view.atlas import Atlas
from graftwood.view.gpu import Gpu
from graftwood.view.letterbox import Letterbox
from graftwood.view.messages import Messages
from graftwood.view.stage import Stage
from graftwood.view.textures import generate

if TYPE_CHECKING:
    from graftwood.game import Game

Size = tuple[int, int]
_BLACK = (0.0, 0.0, 0.0, 1.0)


class Renderer:
    """Draws one game, letterboxed, with its problems and notices on top."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.stage, self.messages, self.gpu = Stage(game), Messages(game), Gpu()
        self.atlas: Atlas | None = None
        self.margins = (0, 0)
        """Pixels that the game leaves free at the right and the bottom, for a tool's panels."""
        self._tidied: object = None

    def letterbox(self, size: Size) -> Letterbox:
        return self._fitted(size)[0]

    def draw(self, size: Size, messages: bool = True) -> None:
        (box, room), gpu = self._fitted(size), self.gpu
        while True:
            scene = self.stage.draws(box)
            notes = self.messages.draws(self.stage.pictures, room) if messages else []
            if self._upload(min(math.ceil(box.scale), 8)):
                break
        assert self.atlas
        gpu.begin(size, box, self.atlas)
        barred = (box.width, box.height) != size
        gl.glDisable(gl.GL_SCISSOR_TEST)
        if barred:
            gl.glClearColor(*_BLACK)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(box.left, size[1] - box.top - box.height, box.width, box.height)
        gl.glClearColor(*to_rgba(self.game.config.background))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gpu.draw(scene, self.game.config.texture_filter == "linear")
        if barred:
            gl.glDisable(gl.GL_SCISSOR_TEST)
        gpu.draw(notes)
        gpu.end()

    def picture(self, size: Size, messages: bool = True) -> Image.Image:
        """Draw into an image, leaving the window as it is."""
        target, storage = generate(gl.glGenFramebuffers), generate(gl.glGenRenderbuffers)
        try:
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, storage)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *size)
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
            gl.glFramebufferRenderbuffer(
                gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, storage
            )
            self.draw(size, messages)
            return read_pixels(size)
        finally:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glDeleteFramebuffers(1, target)
            gl.glDeleteRenderbuffers(1, storage)

    def close(self) -> None:
        self.gpu.delete()

    def _fitted(self, size: Size) -> tuple[Letterbox, Size]:
        return _fit(*self.game.config.viewport, *size, *self.margins)

    def _upload(self, detail: int) -> bool:
        """False if the atlas overflowed and was emptied, so that the frame must be made again."""
        pictures, atlas = self.stage.pictures, self.atlas
        if atlas is None or atlas.pictures is not pictures or atlas.detail != detail:
            atlas = self.atlas = Atlas(pictures, detail, self.gpu.largest_texture)
        fresh = atlas.count == 0
        if self.gpu.upload(atlas):
            if atlas.left_out and not fresh and self._tidied is not atlas.left_out[-1]:
                self.stage.forget_pictures()
                return False
            self._tidied = atlas.left_out[-1] if atlas.left_out else None
            runtime_of(self.game).problems.find(Atlas, atlas.left_out)
        return True


@lru_cache(maxsize=4)
def _fit(*sizes: int) -> tuple[Letterbox, Size]:
    """The viewport in a window less its margins, and the size of that room."""
    across, down, width, height, right, bottom = sizes
    room = max(width - right, 1), max(height - bottom, 1)
    return Letterbox.fit((across, down), room), room


def read_pixels(size: Size) -> Image.Image:
    """What has been drawn so far."""
    data = (gl.GLubyte * (4 * size[0] * size[1]))()
    gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
    return Image.frombytes("RGB", size, bytes(data), "raw", "RGBX", 0, -1)
