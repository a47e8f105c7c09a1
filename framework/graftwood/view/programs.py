"""GL programs, and the shaders of mods. One that does not compile keeps its last good version."""

import ctypes
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from pyglet import gl

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.drawing.glsl import NO_SHADER, sources
from graftwood.drawing.shaders import ShaderFile, load_shader, not_compiled

if TYPE_CHECKING:
    from graftwood.modding.assets import Assets

UNITS = {"TEXTURE": 0, "gw_table": 1, "gw_light": 2, "SCREEN_TEXTURE": 3}
"""The texture unit of each of the renderer's samplers. Those of a mod come after."""
LAMP_UNITS = {"gw_shadows": 4, "gw_normals": 5}
"""A lamp runs no shader of a mod, so it borrows two of those."""

BARE = ShaderFile(NO_SHADER, {})

_last_good: "WeakKeyDictionary[Assets, dict[str, ShaderFile]]" = WeakKeyDictionary()
"""It outlives a renderer, since a game with no window makes one for each screenshot."""


class Program:
    """Raises a `GraftwoodError` with the compiler's log. It is in use when it has been made."""

    def __init__(self, *switches: str, file: ShaderFile | None = None) -> None:
        self.id = gl.glCreateProgram()
        try:
            texts = sources(*switches, code=file.code if file else "")
            for kind, text in zip((gl.GL_VERTEX_SHADER, gl.GL_FRAGMENT_SHADER), texts, strict=True):
                shader, data = gl.glCreateShader(kind), ctypes.c_char_p(text.encode())
                source = ctypes.cast(
                    ctypes.pointer(data), ctypes.POINTER(ctypes.POINTER(gl.GLchar))
                )
                gl.glShaderSource(shader, 1, source, None)
                gl.glCompileShader(shader)
                gl.glAttachShader(self.id, shader)
                gl.glDeleteShader(shader)  # which waits for its program to go
                _check(shader, gl.glGetShaderiv, gl.GL_COMPILE_STATUS, gl.glGetShaderInfoLog)
            gl.glLinkProgram(self.id)
            _check(self.id, gl.glGetProgramiv, gl.GL_LINK_STATUS, gl.glGetProgramInfoLog)
        except GraftwoodError:
            self.delete()
            raise
        gl.glUseProgram(self.id)
        self.setup, self.view = self._location("gw_setup"), self._location("gw_view")
        self._uniforms = uniforms = file.uniforms if file else {}
        samplers = [name for name, each in uniforms.items() if each.type == "sampler2D"]
        self.samplers = {name: unit for unit, name in enumerate(samplers, len(UNITS))}
        for name, unit in (UNITS | LAMP_UNITS | self.samplers).items():
            gl.glUniform1i(self._location(name), unit)
        self._places = {n: self._location(n) for n in uniforms if n not in self.samplers}
        self._defaults = {name: self._read(name) for name in self._places}
        self._now: dict[str, Any] = dict(self._defaults)

    def set(self, values: dict[str, Any]) -> None:
        """Give its numeric uniforms these values, or else their defaults."""
        for name, default in self._defaults.items():
            if (numbers := values.get(name, default)) == self._now[name]:
                continue
            self._now[name], uniform = numbers, self._uniforms[name]
            data: Any
            if uniform.type[0] == "i":
                whole = (max(-(2**31), min(round(n), 2**31 - 1)) for n in numbers)
                letter, data = "i", (gl.GLint * len(numbers))(*whole)
            else:
                letter, data = "f", (gl.GLfloat * len(numbers))(*numbers)
            send = getattr(gl, f"glUniform{uniform.width}{letter}v")
            send(self._places[name], uniform.count or 1, data)

    def delete(self) -> None:
        gl.glDeleteProgram(self.id)

    def _location(self, name: str) -> int:
        location: int = gl.glGetUniformLocation(self.id, name.encode())
        return location

    def _read(self, name: str) -> list[float]:
        uniform, numbers = self._uniforms[name], []
        for each in [f"{name}[{index}]" for index in range(uniform.count)] or [name]:
            data = (gl.GLfloat * 4)()
            if (location := self._location(each)) >= 0:
                gl.glGetUniformfv(self.id, location, data)
            numbers += data[: uniform.width]
        return numbers


def _check(thing: int, ask: Any, status: int, read_log: Any) -> None:
    answer, log = gl.GLint(), ctypes.create_string_buffer(4096)
    ask(thing, status, ctypes.byref(answer))
    if not answer.value:
        read_log(thing, len(log), None, log)
        raise GraftwoodError(log.value.decode(errors="replace"))


class Programs:
    """Makes each program when it is first needed."""

    def __init__(self, assets: "Assets") -> None:
        self._assets = assets
        self._made: dict[ShaderFile | None, dict[tuple[str, ...], Program]] = {}
        self._good = _last_good.setdefault(assets, {})
        self._broken: dict[str, tuple[ShaderFile, Problem]] = {}

    def get(self, file: ShaderFile | None, *switches: str) -> Program:
        made = self._made.setdefault(file, {})
        if switches not in made:
            made[switches] = Program(*switches, file=file)
        return made[switches]

    def shader(self, name: str) -> tuple[ShaderFile, Problem | None]:
        """The newest version that compiles, and what is wrong if there is a newer."""
        file, good = load_shader(self._assets, name), self._good.get(name, BARE)
        if file is None or file is good:
            return good, None
        if name not in self._broken or self._broken[name][0] is not file:
            try:
                self.get(file)
            except GraftwoodError as error:
                del self._made[file]
                self._broken[name] = file, not_compiled(self._assets, name, file, str(error))
            else:
                self._good[name] = file
                self._drop(good)
                return file, None
        is_newest = self._assets.exists(name) and self._assets.read(name) == file.data
        return good, self._broken[name][1] if is_newest else None  # or the assets say why

    def delete(self) -> None:
        for file in list(self._made):
            self._drop(file)

    def _drop(self, file: ShaderFile | None) -> None:
        for program in self._made.pop(file, {}).values():
            program.delete()
