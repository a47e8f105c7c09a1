"""Read a shader file: GLSL 3.30 with Godot's names, hints and render modes.

What is Godot's own is taken out here, with every line left in its place, so that a compiler's
line numbers are the author's. Nothing here needs GL, so a game with no window knows the uniforms.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.drawing.glsl import first_complaint
from graftwood.scene.names import mod_of

if TYPE_CHECKING:
    from graftwood.modding.assets import Assets

SHADERS = (".glsl", ".frag", ".gdshader")
INHERIT = "inherit"
MOST_SAMPLERS = 12
"""OpenGL 3.3 promises 16 texture units, and the renderer uses four."""

_LARGEST: Any = 1e38
"""About the most that a 32-bit float holds."""
_BLENDS = {"blend_mix": "mix", "blend_add": "add", "blend_mul": "multiply"}
_MODES = (*_BLENDS, "unshaded")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)
_UNIFORM = re.compile(
    r"uniform\s+(?:(?:low|medium|high)p\s+)?(?P<type>\w+)\s+(?P<name>\w+)\s*"
    r"(?:\[\s*(?P<count>\d{1,4})\s*\]\s*)?(?P<hints>:[^=;]*)?(?:=(?P<default>[^;]*))?;"
)
_TYPE = re.compile(r"float|int|bool|[ib]?vec[234]|sampler2D")


@dataclass(frozen=True)
class Uniform:
    """One input of a shader. `count` is 0 unless it is an array."""

    type: str
    count: int
    hints: tuple[str, ...]
    default: Any
    """None unless the file gives it as plain numbers, or leaves it at zero."""

    @property
    def width(self) -> int:
        return int(self.type[-1]) if "vec" in self.type else 1

    def convert(self, value: Any) -> str | list[float]:
        """A texture's name, or all the numbers in a row. Raises for a value that does not fit."""
        if self.type == "sampler2D":
            if isinstance(value, str):
                return value
            raise GraftwoodError(f'it takes a picture such as "mod:file.png", not {value!r:.40}.')
        if not self.count:
            return self._numbers(value)
        if not isinstance(value, list | tuple | np.ndarray) or len(value) > self.count:
            raise GraftwoodError(f"it takes a list of up to {self.count}, not {value!r:.40}.")
        numbers = [number for item in value for number in self._numbers(item)]
        return numbers + [0.0] * (self.count * self.width - len(numbers))

    def _numbers(self, value: Any) -> list[float]:
        is_color = self.type in ("vec3", "vec4")
        parts = to_rgba(value) if is_color and isinstance(value, str) else value
        parts = list(parts) if isinstance(parts, list | tuple | np.ndarray) else [parts]
        if len(parts) == 1:
            parts *= self.width
        elif is_color and len(parts) in (3, 4):
            parts = [*parts, 1.0][: self.width]
        fits = (isinstance(n, Real) and n <= _LARGEST and -n <= _LARGEST for n in parts)
        if len(parts) == self.width and all(fits):
            return list(map(float, parts))
        wanted = "a number" if self.width == 1 else f"{self.width} numbers"
        raise GraftwoodError(f"it takes {wanted}{' or a colour' * is_color}, not {value!r:.40}.")


@dataclass(frozen=True, eq=False)
class ShaderFile:
    code: str
    """Plain GLSL."""
    uniforms: dict[str, Uniform]
    blend_mode: str = "mix"
    unshaded: bool = False
    reads_screen: bool = False
    data: bytes = b""
    """The file as it was read."""
    has_normals: bool = False

    def values(self, name: str, given: object) -> tuple[dict[str, str | list[float]], list[str]]:
        """Those of a node's parameters that fit, converted, and what is wrong with the rest."""
        if not isinstance(given, Mapping):
            return {}, [f"shader_parameters must be a table, not {given!r:.40}."]
        values, mistakes = {}, []
        for key, value in given.items():
            if key not in self.uniforms:
                advice = suggest(str(key), self.uniforms) or " Declare it there."
                mistakes.append(f'"{name}" has no uniform "{key}".{advice}')
                continue
            try:
                values[key] = self.uniforms[key].convert(value)
            except GraftwoodError as error:
                mistakes.append(f'the uniform "{key}" of "{name}" keeps its default: {error}')
        return values, mistakes


def load_shader(assets: "Assets", name: str) -> ShaderFile | None:
    """The last version that could be read. What is wrong with a later one is reported."""
    return assets.load(name, read_shader, assets, name)


def not_compiled(assets: "Assets", name: str, file: ShaderFile, log: str) -> Problem:
    words, line = first_complaint(log, file.code)
    message = f"this shader does not compile: {words}. Fix it and save."
    return Problem(message, mod_of(name), assets.path(name), line, code="bad-shader")


def default_parameter(assets: "Assets", shader: str, name: str) -> Any:
    file = load_shader(assets, shader) if shader not in ("", INHERIT) else None
    return file.uniforms[name].default if file and name in file.uniforms else None


def read_shader(data: bytes, assets: "Assets", name: str) -> ShaderFile:
    text = re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data), "replace"))
    code = _COMMENT.sub(_blank, text).replace("\xa0", " ")

    def refuse(message: str, at: int) -> GraftwoodError:
        line, mod = code.count("\n", 0, at) + 1, mod_of(name)
        return GraftwoodError(
            message, mod=mod, file=assets.path(name), line=line, code="bad-shader"
        )

    if found := re.search(r"[^\t-\r -~]", code):
        raise refuse(f"GLSL has no character {found[0]!r}. Take it out.", found.start())
    if found := re.search(r"\bvoid\s+(main|vertex|light)\s*\(|\bvarying\b", code):
        raise refuse(
            f"a shader here has no {found[1] + '()' if found[1] else 'varyings'}. Do its work in "
            "void fragment() { ... }, which sets COLOR.",
            found.start(),
        )
    if not re.search(r"\bvoid\s+fragment\s*\(", code):
        raise refuse("a shader needs void fragment() { ... }, which sets COLOR. Add it.", 0)
    modes = []
    for found in re.finditer(r"\brender_mode\b([^;]*);", code):
        for mode in map(str.strip, found[1].split(",")):
            if mode not in _MODES:
                raise refuse(f'"{mode}" is no render mode.{suggest(mode, _MODES)}', found.start())
            modes.append(mode)

    uniforms, cuts = {}, []
    for word in re.finditer(r"\buniform\b", code):
        if (found := _UNIFORM.match(code, word.start())) is None:
            raise refuse(
                "write one uniform at a time, as in: uniform float amount = 0.5;", word.start()
            )
        kind, count = found["type"], int(found["count"] or 0)
        if not _TYPE.fullmatch(kind) or (count and kind == "sampler2D"):
            raise refuse(
                f"a uniform cannot be {'an array of' if count else 'a'} {kind}. Use float, int, "
                "bool, their vectors, arrays of those, or sampler2D.",
                word.start(),
            )
        if found["name"] == "SCREEN_TEXTURE":  # it is always there
            cuts.append(found.span())
            continue
        if found["hints"]:
            cuts.append(found.span("hints"))
        hints = tuple(re.findall(r"[a-z]\w+", found["hints"] or ""))
        default = None if count else _literal(kind, found["default"])
        uniforms[found["name"]] = Uniform(kind, count, hints, default)
        if sum(each.type == "sampler2D" for each in uniforms.values()) > MOST_SAMPLERS:
            raise refuse(f"a shader can have {MOST_SAMPLERS} samplers. Use fewer.", word.start())
    for start, end in cuts:
        code = code[:start] + re.sub(".", " ", code[start:end]) + code[end:]
    screens = [name for name, each in uniforms.items() if "hint_screen_texture" in each.hints]
    words = re.findall(r"\w+", _UNIFORM.sub("", code))
    reads_screen = any(name in words for name in ("SCREEN_TEXTURE", *screens))
    godots = r"\bshader_type\s+canvas_item\s*;|\b(render_mode|group_uniforms)\b[^;]*;|#version.*"
    blend = next((_BLENDS[mode] for mode in modes if mode in _BLENDS), "mix")
    unshaded = "unshaded" in modes or reads_screen  # what is on the screen has had its light
    code = re.sub(godots, _blank, code)
    return ShaderFile(code, uniforms, blend, unshaded, reads_screen, data, "NORMAL_MAP" in words)


def _blank(found: re.Match[str]) -> str:
    return " " + "\n" * found[0].count("\n")


def _literal(kind: str, text: str | None) -> Any:
    if kind == "sampler2D":
        return None
    text = re.sub(rf"^{kind}\s*\((.*)\)$", r"\1", (text or "0").strip(), flags=re.S)
    cast = {"i": int, "b": bool}.get(kind[0], float)
    try:
        words = text.replace("true", "1").replace("false", "0").split(",")
        parts = [cast(float(word.strip().rstrip("fF"))) for word in words]
    except (ValueError, OverflowError):
        return None
    if "vec" not in kind:
        return parts[0]
    return tuple(parts * int(kind[-1]) if len(parts) == 1 else parts)
