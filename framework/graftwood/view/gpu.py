"""The GL objects behind a picture: one program, one atlas texture, and a mesh for each draw.

A draw that needs more than those goes by way of `Effects`.
"""

import ctypes
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from graftwood.drawing.glsl import TABLE_WIDTH
from graftwood.drawing.quads import Quads
from graftwood.view.atlas import Atlas
from graftwood.view.draws import Draw
from graftwood.view.finishes import UNFINISHED
from graftwood.view.letterbox import Letterbox
from graftwood.view.programs import Program
from graftwood.view.textures import generate, new_texture

if TYPE_CHECKING:
    from graftwood.view.effects import Effects

_SHARED = 1 << 30
"""A divisor so large that every instance reads the first row."""

_COLUMNS = attrgetter("x", "y", "part", "color", "picture", "corners")
_ATTRIBUTES = [[(0, 1)], [(1, 1)], [(2, 4)], [(3, 4)], [(4, 1)], [(5, 4), (6, 4)]]
"""For each column, the locations and widths that its rows feed."""
_MAPPED = [*_ATTRIBUTES[:2], [(2, 4), (7, 4)], *_ATTRIBUTES[3:]]


class _Mesh:
    """The buffers for one draw. A column is uploaded only when it is another array."""

    def __init__(self, is_mapped: bool) -> None:
        self.is_mapped, self._attributes = is_mapped, _MAPPED if is_mapped else _ATTRIBUTES
        self._array = generate(gl.glGenVertexArrays)
        self._buffers = [generate(gl.glGenBuffers) for _ in _ATTRIBUTES]
        self._columns: list[NDArray[Any] | None] = [None] * len(_ATTRIBUTES)
        self._divisors = [0] * len(_ATTRIBUTES)
        gl.glBindVertexArray(self._array)
        for buffer, attributes in zip(self._buffers, self._attributes, strict=True):
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
            stride = 4 * sum(width for _, width in attributes)
            for index, (location, width) in enumerate(attributes):
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(location, width, gl.GL_FLOAT, False, stride, 16 * index)

    def draw(self, quads: Quads) -> None:
        gl.glBindVertexArray(self._array)
        for index, column in enumerate(_COLUMNS(quads)):
            if column is not self._columns[index]:
                self._upload(index, column)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(quads))

    def _upload(self, index: int, column: NDArray[Any]) -> None:
        self._columns[index] = column
        data = np.ascontiguousarray(column, np.float32)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffers[index])
        gl.glBufferData(gl.GL_ARRAY_BUFFER, data.nbytes, data.ctypes.data, gl.GL_STREAM_DRAW)
        divisor = _SHARED if len(column) == 1 else 1
        if divisor != self._divisors[index]:
            self._divisors[index] = divisor
            for location, _ in self._attributes[index]:
                gl.glVertexAttribDivisor(location, divisor)

    def delete(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        for buffer in self._buffers:
            gl.glDeleteBuffers(1, buffer)


class Gpu:
    """Draws quads in the GL context that is current. It sets all the state that it needs."""

    def __init__(self) -> None:
        self._program = Program()
        self._effects: Effects | None = None
        self._values = (gl.GLfloat * 16)()
        self._meshes: list[_Mesh] = []
        self.atlas_texture, self._table = new_texture(), new_texture()
        self._atlas_size = 0
        largest = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_TEXTURE_SIZE, ctypes.byref(largest))
        self.largest_texture: int = min(largest.value, 16384)

    def upload(self, atlas: Atlas) -> bool:
        """Bring the atlas texture up to date. False if there was nothing new."""
        known = atlas.count
        placed = atlas.add_new()
        if not placed and known == atlas.count:
            return False
        flat, rgba = gl.GL_TEXTURE_2D, gl.GL_RGBA
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glPixelStorei(gl.GL_UNPACK_ROW_LENGTH, 0)
        gl.glBindTexture(flat, self._table)
        table = atlas.table()
        size = (TABLE_WIDTH, len(table))
        gl.glTexImage2D(flat, 0, gl.GL_RGBA32F, *size, 0, rgba, gl.GL_FLOAT, table.ctypes.data)
        gl.glBindTexture(flat, self.atlas_texture)
        form = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE)
        if atlas.size != self._atlas_size:
            self._atlas_size = atlas.size
            gl.glTexImage2D(flat, 0, rgba, atlas.size, atlas.size, 0, *form, None)
        for x, y, image in placed:
            gl.glTexSubImage2D(flat, 0, x, y, *image.size, *form, image.tobytes("raw", "BGRa"))
        return True

    def begin(self, size: tuple[int, int], box: Letterbox, atlas: Atlas) -> None:
        self.size, self._box, self._atlas, self._used = size, box, atlas, 0
        gl.glViewport(0, 0, *size)
        gl.glEnable(gl.GL_BLEND)
        gl.glActiveTexture(gl.GL_TEXTURE1)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._table)
        self._make_plain()

    def draw(self, draws: list[Draw], smooth: bool = False) -> None:
        """With `smooth`, textures are filtered unless a draw's finish says otherwise."""
        for draw in draws:
            if smooth or draw.finish is not UNFINISHED or draw.scenery or draw.quads.is_mapped:
                self._with_effects(draw, smooth)
            else:
                if not self._is_plain:
                    self._make_plain()
                self.put(self._program, draw)

    def put(self, program: Program, draw: Draw, linear: bool = False) -> None:
        """The draw call itself, with the program and the textures that are in use."""
        quads, meshes = draw.quads, self._meshes
        if self._used == len(meshes):
            meshes.append(_Mesh(quads.is_mapped))
        elif meshes[self._used].is_mapped != quads.is_mapped:
            meshes[self._used].delete()
            meshes[self._used] = _Mesh(quads.is_mapped)
        self._values[:14] = [*draw.transform, *self.size, *draw.color, self._atlas_size, linear]
        gl.glUniform4fv(program.setup, 4, self._values)
        meshes[self._used].draw(quads)
        self._used += 1

    def end(self) -> None:
        while len(self._meshes) > 2 * self._used + 4:
            self._meshes.pop().delete()
        if self._effects:
            self._make_plain()
            self._effects.end()

    def delete(self) -> None:
        while self._meshes:
            self._meshes.pop().delete()
        gl.glDeleteTextures(1, self.atlas_texture)
        gl.glDeleteTextures(1, self._table)
        self._program.delete()
        if self._effects:
            self._effects.delete()

    def _with_effects(self, draw: Draw, smooth: bool) -> None:
        if self._effects is None:
            from graftwood.view.effects import Effects

            self._effects = Effects(self, self._atlas.pictures.game)
        self._is_plain = False
        self._effects.draw(draw, self._atlas, self._box, smooth)

    def _make_plain(self) -> None:
        self._is_plain = True
        if self._effects:
            self._effects.leave()
        gl.glUseProgram(self._program.id)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.atlas_texture)
