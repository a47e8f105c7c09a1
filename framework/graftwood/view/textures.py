"""Textures outside the atlas: pictures that shaders read or polygons repeat, and render targets."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from PIL import Image
from pyglet import gl


def generate(make: Any) -> Any:
    name = gl.GLuint()
    make(1, name)
    return name


def new_texture() -> Any:
    """It is left bound."""
    texture = generate(gl.glGenTextures)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_NEAREST)
    for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_CLAMP_TO_EDGE)
    return texture


def texture_from(image: Image.Image) -> Any:
    """Shaders see colours apart from alpha, so filtering would mix in those of clear pixels.

    Each clear pixel therefore takes the colour of a neighbour that shows.
    """
    pixels = np.array(image)
    shows = pixels[..., 3] > 0
    for colors, known in ((pixels, shows), (pixels.swapaxes(0, 1), shows.T)):
        for to, source in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
            takes = known[source] & ~known[to]
            colors[to][takes, :3] = colors[source][takes, :3]
            known[to] |= takes
    texture, form = new_texture(), (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
    gl.glPixelStorei(gl.GL_UNPACK_ROW_LENGTH, 0)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *image.size, 0, *form, pixels.ctypes.data)
    return texture


def new_sampler(linear: bool, wraps: tuple[bool, bool], mipmaps: bool) -> Any:
    sampler, near = generate(gl.glGenSamplers), gl.GL_LINEAR if linear else gl.GL_NEAREST
    far = gl.GL_LINEAR_MIPMAP_LINEAR if mipmaps else near
    gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_MAG_FILTER, near)
    gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_MIN_FILTER, far)
    for axis, wrap in zip((gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T), wraps, strict=True):
        gl.glSamplerParameteri(sampler, axis, gl.GL_REPEAT if wrap else gl.GL_CLAMP_TO_EDGE)
    return sampler


class RenderTarget:
    """A texture to draw into, which stays bound to one texture unit."""

    def __init__(self, unit: int, form: int) -> None:
        self._unit, self._form, self._size = unit, form, (0, 0)
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        self.texture, self._buffer = new_texture(), generate(gl.glGenFramebuffers)

    @contextmanager
    def drawn_into(self, size: tuple[int, int]) -> Iterator[None]:
        """Draw here, unclipped. What was being drawn into can be read meanwhile."""
        before, box = gl.GLint(), (gl.GLint * 4)()
        gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, ctypes.byref(before))
        gl.glGetIntegerv(gl.GL_SCISSOR_BOX, box)
        clipped, flat, to = (
            gl.glIsEnabled(gl.GL_SCISSOR_TEST),
            gl.GL_TEXTURE_2D,
            gl.GL_DRAW_FRAMEBUFFER,
        )
        gl.glActiveTexture(gl.GL_TEXTURE0 + self._unit)
        gl.glBindTexture(flat, self.texture)
        gl.glBindFramebuffer(to, self._buffer)
        if size != self._size:
            self._size = size
            gl.glTexImage2D(flat, 0, self._form, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
            gl.glFramebufferTexture2D(to, gl.GL_COLOR_ATTACHMENT0, flat, self.texture, 0)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        try:
            yield
        finally:
            gl.glBindFramebuffer(to, before.value)
            gl.glScissor(*box)
            (gl.glEnable if clipped else gl.glDisable)(gl.GL_SCISSOR_TEST)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, self._buffer)
        gl.glDeleteTextures(1, self.texture)
