"""Make the draws that are not plain: blended, filtered, lit or shaded.

A game that has none never makes any of this.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pyglet import gl

from graftwood.base.problems import Problem
from graftwood.drawing.pictures import PictureKey, texture_size
from graftwood.drawing.shaders import INHERIT, ShaderFile
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.node2d import Node2D
from graftwood.scene.blame import problem_with
from graftwood.scene.clock import DT
from graftwood.view.atlas import Atlas, is_crisp
from graftwood.view.draws import Draw, Lamp, Scenery
from graftwood.view.letterbox import Letterbox
from graftwood.view.programs import BARE, LAMP_UNITS, UNITS, Program, Programs
from graftwood.view.textures import RenderTarget, new_sampler, texture_from

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.view.gpu import Gpu

_BLENDS = {
    "mix": (gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA),
    "add": (gl.GL_ONE, gl.GL_ONE),
    "multiply": (gl.GL_DST_COLOR, gl.GL_ONE_MINUS_SRC_ALPHA),
}
_CLAMPED = (False, False)
_HOUR = 3600
"""`TIME` starts over after this, as in Godot, while a 32-bit float still tells frames apart."""
_LISTED = 20


class Effects:
    def __init__(self, gpu: "Gpu", game: "Game") -> None:
        self._gpu, self._game = gpu, game
        self._programs = Programs(game.assets)
        self._lights = [RenderTarget(UNITS["gw_light"], gl.GL_RGBA16F) for _ in range(2)]
        """For what is flat, and for what has a normal map. A target takes no room until used."""
        self._shadows = RenderTarget(LAMP_UNITS["gw_shadows"], gl.GL_R8)
        self._normals = RenderTarget(LAMP_UNITS["gw_normals"], gl.GL_RGBA16F)
        self._screen = RenderTarget(UNITS["SCREEN_TEXTURE"], gl.GL_RGBA8)
        self._samplers: dict[tuple[Any, ...], Any] = {}
        self._textures: dict[PictureKey, tuple[Any, tuple[float, float]]] = {}
        self._atlas: Atlas | None = None
        self._lit: dict[bool, Scenery] = {}
        self._units: set[int] = set()
        """Those that have one of our samplers."""
        self._problems: dict[object, Problem] = {}

    def draw(self, draw: Draw, atlas: Atlas, box: Letterbox, smooth: bool) -> None:
        """`smooth` is whether the game's own filter is linear."""
        if atlas is not self._atlas:
            self._forget_textures()
            self._atlas = atlas
        scenery, switches = draw.scenery, []
        file, blend, linear, takes_light = self._manner(draw, smooth)
        if scenery and takes_light:
            tint = scenery.ambient
            if scenery.lamps:
                self._shine(scenery, bool(file and file.has_normals), box, smooth)
                switches, tint = ["LIT"], (1.0, 1.0, 1.0, tint[3])
            red, green, blue, alpha = (a * b for a, b in zip(draw.color, tint, strict=True))
            draw = draw._replace(color=(red, green, blue, alpha))
        gl.glBlendFunc(*_BLENDS[blend])
        if file is None:
            self._from_atlas(draw, linear, *switches)
        else:
            self._shaded(draw, file, box, linear, *switches)

    def leave(self) -> None:
        """Give the texture units back as plain draws, and the inspector, expect them."""
        while self._units:
            gl.glBindSampler(self._units.pop(), 0)

    def end(self) -> None:
        """Report what was wrong in this picture, and no longer what was in the one before."""
        problems, self._problems, self._lit = list(self._problems.values()), {}, {}
        runtime_of(self._game).problems.find(Effects, problems[:_LISTED])

    def delete(self) -> None:
        self._forget_textures()
        for sampler in self._samplers.values():
            gl.glDeleteSamplers(1, sampler)
        self._programs.delete()
        for each in (*self._lights, self._shadows, self._normals, self._screen):
            each.delete()

    def _manner(self, draw: Draw, smooth: bool) -> tuple[ShaderFile | None, str, bool, bool]:
        """Its shader, its blend mode, whether it is filtered, and whether light falls on it."""
        finish, file = draw.finish, None
        if finish.shader:
            file, problem = self._programs.shader(finish.shader)
            if problem:
                self._problems[finish.shader] = problem
        elif draw.quads.is_mapped:
            file = BARE
        blend = file.blend_mode if file and finish.blend_mode == "mix" else finish.blend_mode
        linear = smooth if finish.texture_filter == INHERIT else finish.texture_filter == "linear"
        return file, blend, linear, blend != "multiply" and not (file and file.unshaded)

    def _from_atlas(
        self, draw: Draw, linear: bool, *switches: str, view: Sequence[float] = ()
    ) -> None:
        program = self._programs.get(None, *switches, *["LINEAR"] * linear)
        gl.glUseProgram(program.id)
        if view:
            gl.glUniform4fv(program.view, 4, (gl.GLfloat * 16)(*view))
        self._bind(0, self._gpu.atlas_texture, linear)
        self._gpu.put(program, draw, linear)

    # Light

    def _shine(self, scenery: Scenery, relief: bool, box: Letterbox, smooth: bool) -> None:
        """Bind the light map, made once: the ambient light plus each lamp.

        With `relief` it is the one for normal maps, where the topmost counts at each pixel.
        """
        target = self._lights[relief]
        if scenery is not self._lit.get(relief):
            self._lit[relief] = scenery
            if relief:
                self._draw_normals(scenery, box, smooth)
            with target.drawn_into(self._gpu.size):
                _clear(*scenery.ambient[:3], 1.0)
                gl.glEnable(gl.GL_SCISSOR_TEST)
                for lamp in scenery.lamps:
                    self._add(lamp, relief)
        self._bind(UNITS["gw_light"], target.texture, False)

    def _draw_normals(self, scenery: Scenery, box: Letterbox, smooth: bool) -> None:
        with self._normals.drawn_into(self._gpu.size):
            _clear(0, 0, 0, 0)
            gl.glBlendFunc(*_BLENDS["mix"])
            for draw in scenery.draws:
                file, _, linear, takes_light = self._manner(draw, smooth)
                if file and file.has_normals and takes_light:
                    self._shaded(draw._replace(scenery=scenery), file, box, linear, "NORMALS")
        self._bind(LAMP_UNITS["gw_normals"], self._normals.texture, False)

    def _add(self, lamp: Lamp, relief: bool) -> None:
        """Hard shadows are cut out of the light map's alpha. Soft ones have their own picture."""
        height, switches = self._gpu.size[1], ["RELIEF"] * relief
        left, top = map(math.floor, lamp.bounds[:2])
        right, bottom = map(math.ceil, lamp.bounds[2:])
        gl.glScissor(left, height - bottom, right - left, bottom - top)
        if lamp.shadows and lamp.taps:
            with self._shadows.drawn_into(self._gpu.size):
                gl.glEnable(gl.GL_SCISSOR_TEST)
                _clear(0, 0, 0, 0)
                gl.glBlendFunc(*_BLENDS["mix"])
                self._from_atlas(Draw(lamp.shadows, Transform()), False)
            self._bind(LAMP_UNITS["gw_shadows"], self._shadows.texture, False)
            switches.append("SOFT")
        elif lamp.shadows:
            gl.glBlendFuncSeparate(gl.GL_ZERO, gl.GL_ONE, gl.GL_ZERO, gl.GL_ZERO)
            self._from_atlas(Draw(lamp.shadows, Transform()), False)
        x, y, above, is_near = lamp.source
        pixels = left, height - bottom, right - 1, height - top - 1
        view = x, height * is_near - y, above, is_near, *pixels, lamp.taps, lamp.spread
        gl.glBlendFuncSeparate(gl.GL_DST_ALPHA, gl.GL_ONE, gl.GL_ZERO, gl.GL_ONE)
        self._from_atlas(lamp.glow, True, *switches, view=view if switches else ())
        if lamp.shadows and not lamp.taps:
            gl.glColorMask(False, False, False, True)
            _clear(0, 0, 0, 1)
            gl.glColorMask(True, True, True, True)

    # Shaders

    def _shaded(
        self, draw: Draw, file: ShaderFile, box: Letterbox, linear: bool, *switches: str
    ) -> None:
        assert self._atlas
        program = self._programs.get(file, *switches, *["MAPPED"] * draw.quads.is_mapped)
        gl.glUseProgram(program.id)
        self._tune(program, file, draw, box, linear)
        to_world = (draw.scenery.to_window if draw.scenery else Transform()).inverse()
        time = runtime_of(self._game).tree.frame * DT % _HOUR
        for quads in draw.quads.by_picture():
            key = self._atlas.pictures.keys[quads.picture.item(0)]
            texture, pixel = self._texture(key)
            self._bind(0, texture, linear and not is_crisp(key), quads.wraps)
            view = (gl.GLfloat * 16)(*box[:4], *to_world, *pixel, time)
            gl.glUniform4fv(program.view, 4, view)
            self._gpu.put(program, draw._replace(quads=quads), linear)

    def _tune(
        self, program: Program, file: ShaderFile, draw: Draw, box: Letterbox, linear: bool
    ) -> None:
        """Give a shader its uniforms and its samplers."""
        values: dict[str, Any] = {}
        node = draw.finish.tuned
        if node is not None and file is not BARE:
            values, mistakes = file.values(draw.finish.shader, node._shader_parameters_)
            for mistake in mistakes:
                self._warn(node, mistake)
        program.set(values)
        mipmaps = file.reads_screen and "textureLod" in file.code
        if file.reads_screen:
            self._copy_screen(box, mipmaps)
        for name, unit in program.samplers.items():
            hints = " ".join(file.uniforms[name].hints)
            smooth = "filter_linear" in hints or (linear and "filter_nearest" not in hints)
            wraps = ("repeat_enable" in hints,) * 2
            if "hint_screen_texture" in hints:
                self._bind(unit, self._screen.texture, smooth, wraps, mipmaps)
            else:
                self._bind(unit, self._texture(str(values.get(name, "")))[0], smooth, wraps)

    def _warn(self, node: Node2D, mistake: str) -> None:
        if mistake not in self._problems and len(self._problems) < _LISTED:
            problem = problem_with(node, mistake, "shader_parameters")
            self._problems[mistake] = replace(problem, warning=True)

    def _copy_screen(self, box: Letterbox, mipmaps: bool) -> None:
        """Upside down, so that its origin is at the top left as every texture's is."""
        top = self._gpu.size[1] - box.top
        source = box.left, top, box.left + box.width, top - box.height
        size, unit = (box.width, box.height), UNITS["SCREEN_TEXTURE"]
        with self._screen.drawn_into(size):
            gl.glBlitFramebuffer(*source, 0, 0, *size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        self._bind(unit, self._screen.texture, True, mipmaps=mipmaps)
        if mipmaps:
            gl.glGenerateMipmap(gl.GL_TEXTURE_2D)

    # Textures

    def _bind(
        self,
        unit: int,
        texture: Any,
        linear: bool,
        wraps: tuple[bool, bool] = _CLAMPED,
        mipmaps: bool = False,
    ) -> None:
        if (key := (linear, wraps, mipmaps)) not in self._samplers:
            self._samplers[key] = new_sampler(*key)
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glBindSampler(unit, self._samplers[key])
        self._units.add(unit)

    def _texture(self, key: PictureKey) -> tuple[Any, tuple[float, float]]:
        """With the share of it that one of its pixels takes."""
        if key not in self._textures:
            assert self._atlas
            image, most = self._atlas.image(key), self._gpu.largest_texture
            size = texture_size(self._game, key) if key and isinstance(key, str) else image.size
            if max(image.size) > most:
                image = image.resize((min(image.width, most), min(image.height, most)))
            gl.glActiveTexture(gl.GL_TEXTURE0)
            self._textures[key] = texture_from(image), (1 / size[0], 1 / size[1])
        return self._textures[key]

    def _forget_textures(self) -> None:
        while self._textures:
            gl.glDeleteTextures(1, self._textures.popitem()[1][0])


def _clear(*rgba: float) -> None:
    gl.glClearColor(*rgba)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
