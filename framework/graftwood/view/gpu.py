"""The GL objects behind a picture: one program, one atlas texture, and a mesh for each draw."""

import ctypes
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from graftwood.drawing.quads import Quads
from graftwood.view.atlas import TABLE_WIDTH, Atlas
from graftwood.view.layer import Draw

_VERTEX = f"""#version 330 core
layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in vec4 part;
layout(location = 3) in vec4 color;
layout(location = 4) in float picture;
layout(location = 5) in vec4 upper;
layout(location = 6) in vec4 lower;

uniform vec4 setup[4];  // axes; origin and window size; tint; atlas size
uniform sampler2D table;
out vec2 uv;
flat out vec4 ink;  // if it is not flat, Mesa 22's software fast path multiplies by uv instead

void main() {{
    mat2 axes = mat2(setup[0]);
    vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 edge = unit.y == 0. ? upper : lower;
    vec2 point = axes * (vec2(x, y) + (unit.x == 0. ? edge.xy : edge.zw)) + setup[1].xy;

    // An upright quad covers whole pixels, so that its texels come out even and leave no seams.
    vec2 across = abs(axes * (upper.zw - upper.xy)), down = abs(axes * (lower.xy - upper.xy));
    vec2 skew = abs(upper.xy + lower.zw - upper.zw - lower.xy);
    if (max(max(min(across.x, across.y), min(down.x, down.y)), skew.x + skew.y) < .001)
        point = floor(point + .499);
    gl_Position = vec4((point / setup[1].zw * 2. - 1.) * vec2(1., -1.), 0., 1.);

    // Stay a hair inside the part, so that no neighbour in the atlas or the sheet bleeds in.
    int number = int(picture);
    vec4 box = texelFetch(table, ivec2(number % {TABLE_WIDTH}, number / {TABLE_WIDTH}), 0);
    vec4 texels = clamp(part, 0., 1.) * box.zwzw;
    vec2 inward = sign(texels.zw - texels.xy) * mix(vec2(.02), vec2(-.01), unit);
    uv = (box.xy + mix(texels.xy, texels.zw, unit) + inward) / setup[3].x;

    vec4 tint = color * setup[2];
    ink = vec4(tint.rgb, 1.) * clamp(tint.a, 0., 1.);
}}
"""

_FRAGMENT = """#version 330 core
uniform sampler2D atlas;
in vec2 uv;
flat in vec4 ink;
out vec4 pixel;

void main() { pixel = texture(atlas, uv) * ink; }
"""

_SHARED = 1 << 30
"""A divisor so large that every instance reads the first row."""

_COLUMNS = attrgetter("x", "y", "part", "color", "picture", "corners")
_ATTRIBUTES = [[(0, 1)], [(1, 1)], [(2, 4)], [(3, 4)], [(4, 1)], [(5, 4), (6, 4)]]
"""For each column, the locations and widths that its rows feed."""


def generate(make: Any) -> Any:
    name = gl.GLuint()
    make(1, name)
    return name


class _Mesh:
    """The buffers for one draw. A column is uploaded only when it is another array."""

    def __init__(self) -> None:
        self._array = generate(gl.glGenVertexArrays)
        self._buffers = [generate(gl.glGenBuffers) for _ in _ATTRIBUTES]
        self._columns: list[NDArray[Any] | None] = [None] * len(_ATTRIBUTES)
        self._divisors = [0] * len(_ATTRIBUTES)
        gl.glBindVertexArray(self._array)
        for buffer, attributes in zip(self._buffers, _ATTRIBUTES, strict=True):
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
            for location, _ in _ATTRIBUTES[index]:
                gl.glVertexAttribDivisor(location, divisor)

    def delete(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        for buffer in self._buffers:
            gl.glDeleteBuffers(1, buffer)


class Gpu:
    """Draws quads in the GL context that is current. It sets all the state that it needs."""

    def __init__(self) -> None:
        self._program = ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT, "fragment"))
        self._program["table"] = 1
        self._setup = gl.glGetUniformLocation(self._program.id, b"setup")
        self._values = (gl.GLfloat * 16)()
        self._meshes: list[_Mesh] = []
        self._atlas, self._table = _texture(), _texture()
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
        gl.glBindTexture(flat, self._atlas)
        form = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE)
        if atlas.size != self._atlas_size:
            self._atlas_size = atlas.size
            gl.glTexImage2D(flat, 0, rgba, atlas.size, atlas.size, 0, *form, None)
        for x, y, image in placed:
            gl.glTexSubImage2D(flat, 0, x, y, *image.size, *form, image.tobytes("raw", "BGRa"))
        return True

    def begin(self, size: tuple[int, int]) -> None:
        self._size, self._used = size, 0
        gl.glViewport(0, 0, *size)
        gl.glUseProgram(self._program.id)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        for unit, texture in ((gl.GL_TEXTURE1, self._table), (gl.GL_TEXTURE0, self._atlas)):
            gl.glActiveTexture(unit)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)

    def draw(self, draws: list[Draw]) -> None:
        for quads, transform, color in draws:
            if self._used == len(self._meshes):
                self._meshes.append(_Mesh())
            self._values[:13] = [*transform, *self._size, *color, self._atlas_size]
            gl.glUniform4fv(self._setup, 4, self._values)
            self._meshes[self._used].draw(quads)
            self._used += 1

    def end(self) -> None:
        while len(self._meshes) > 2 * self._used + 4:
            self._meshes.pop().delete()

    def delete(self) -> None:
        while self._meshes:
            self._meshes.pop().delete()
        gl.glDeleteTextures(1, self._atlas)
        gl.glDeleteTextures(1, self._table)
        self._program.delete()


def _texture() -> Any:
    texture = generate(gl.glGenTextures)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_NEAREST)
    for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_CLAMP_TO_EDGE)
    return texture
