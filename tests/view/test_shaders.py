"""Shaders in the real renderer, and by the Khronos reference compiler."""

import itertools
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from graftwood import (
    CanvasLayer,
    CanvasModulate,
    Circle2D,
    ColorRect,
    Label,
    Polygon2D,
    Rectangle2D,
    Sprite,
)
from graftwood.drawing.glsl import NO_SHADER, first_complaint, sources
from graftwood.drawing.shaders import load_shader
from graftwood.toolkit.check import check
from graftwood.view.display import screenshot
from tests.helpers import edit, scene, the_problem
from tests.view.media import png
from tests.window import find_color, lacking

PAGE = (Path(__file__).parents[2] / "docs/shaders.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```glsl\n// mods/fx/(\S+)\n(.*?)```", PAGE, re.S))
NAVY, RED, LIME, BLUE = (0, 0, 128), (255, 0, 0), (0, 255, 0), (0, 0, 255)
PAINT = """\
shader_type canvas_item;
/* A colour for the café,
   over two lines. */
uniform vec4 paint : source_color = vec4(1., 0., 0., 1.);
uniform float level : hint_range(0, 1) = 1.0;
void fragment() {
    COLOR = vec4(paint.rgb * level, 1.);
}
"""


@pytest.fixture
def shaded(small_game, write, start):
    """Start a game whose square "It", around (20, 20), has this shader."""

    def shaded(code, lines=""):
        for name, text in (EXAMPLES | {"it.glsl": code}).items():
            file = write(f"mods/art/{name}", text)
        node = f'It Rectangle2D\nx = 20\ny = 20\nshader = "art:it.glsl"\n{lines}'
        write("scenes/main.toml", scene(node))
        game = start(record=True)
        return game, game.get_node("It"), file

    return shaded


@pytest.fixture
def validator():
    return shutil.which("glslangValidator") or lacking("needs glslangValidator")


def test_every_program_and_example_passes_the_reference_compiler(shaded, validator, tmp_path):
    game, _, _ = shaded(PAINT)
    assert set(EXAMPLES) == {"outline.glsl", "dissolve.glsl", "glow.glsl"}
    codes = [load_shader(game.assets, f"art:{name}").code for name in (*EXAMPLES, "it.glsl")]
    programs = [sources(*s) for s in ((), ["LIT"], ["LINEAR"], ["LIT", "LINEAR"])]
    programs += [sources("LINEAR", *s) for s in (["SOFT"], ["RELIEF"], ["SOFT", "RELIEF"])]
    programs.append(sources("NORMALS", code=NO_SHADER))
    for code, s in itertools.product([NO_SHADER, *codes], ((), ["LIT", "MAPPED"])):
        programs.append(sources(*s, code=code))
    files = []
    for number, texts in enumerate(programs):
        for stage, text in zip(("vert", "frag"), texts, strict=True):
            files.append(tmp_path / f"{number}.{stage}")
            files[-1].write_text(text)

    result = subprocess.run([validator, *files], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_no_input_of_the_vertex_shader_takes_a_name_from_mods():
    names = re.findall(r"\) in \w+ (\w+);", sources()[0])
    assert {name[:3] for name in names} == {"gw_"}


def test_check_names_the_line_with_no_display(shaded, validator, folder):
    shaded(PAINT.replace("* level", "* levle"))
    edit(folder / "mods/art/mod.toml", "version =", 'graftwood = ">=0.2"\nversion =')
    [problem] = check(folder).errors

    assert (Path(problem.file).name, problem.line, problem.code) == ("it.glsl", 7, "bad-shader")
    assert "levle" in problem.message


def test_a_released_mods_own_shaders_and_svg_sources_fail_nothing(small_game, write_mod, start):
    files = {"own.glsl": "void main() {}", "logo.svg": "<svg><text>Old</text></svg>"}
    home = write_mod("old", 'NAMES = "old:own.glsl", "old:logo.svg", "old:gone.frag"', files=files)
    report = check(small_game)
    assert (len(report.problems), report.errors) == (3, [])

    game = start()
    edit(home / "logo.svg", "Old", "New")
    game.refresh()
    assert game.problems == []


def test_a_misspelt_shader_is_a_problem_until_the_scene_is_put_right(shaded, render, folder):
    game, _, _ = shaded(PAINT)
    edit(folder / "scenes/main.toml", "it.glsl", "itt.glsl")
    game.refresh()
    assert render(game).getpixel((20, 20)) == (255, 255, 255)
    assert 'Did you mean "art:it.glsl"?' in the_problem(game).message
    edit(folder / "scenes/main.toml", "itt.glsl", "it.glsl")
    game.refresh()
    assert (render(game).getpixel((20, 20)), game.problems) == (RED, [])


def test_saving_changes_the_picture_and_a_broken_save_keeps_the_last_good(shaded, render):
    game, _, file = shaded(PAINT)
    assert find_color(render(game), "red") == (12, 12, 28, 28)
    file.write_bytes(
        PAINT.replace("1., 0., 0.", "0., 1., 0.").replace("\n", "\r\n").encode("utf-16")
    )
    game.refresh()
    assert render(game).getpixel((20, 20)) == LIME

    for old, new, line, words in [
        ("* level", "* levle", 7, "levle"),
        ("1.);\n}", "1.);\n", 7, "does not compile"),
        ("void fragment", "void main", 6, "fragment()"),
        ("float level", "float other, level", 5, "one uniform at a time"),
        ("float level", "mat3 level", 5, "cannot be a mat3"),
        ("canvas_item;", "canvas_item;\nrender_mode unshadded;", 2, '"unshaded"'),
        ("* level", "\N{MULTIPLICATION SIGN} level", 7, "no character"),
    ]:
        file.write_text(PAINT.replace(old, new), "utf-8")
        game.refresh()
        assert render(game).getpixel((20, 20)) == LIME
        problem = the_problem(game)
        assert (problem.file, problem.line, problem.code) == (str(file), line, "bad-shader")
        assert (problem.mod, words in problem.message) == ("art", True)
    file.write_text(PAINT, "utf-8")
    game.refresh()
    assert (render(game).getpixel((20, 20)), game.problems) == (RED, [])


def test_screenshots_keep_the_last_good_and_with_none_draw_plainly(shaded, render):
    game, _, file = shaded(PAINT.replace("level,", "oops,"))
    assert screenshot(game).getpixel((80, 80)) == (255, 255, 255)
    for old, new in (("oops,", "level,"), ("level,", "oops,")):
        edit(file, old, new)
        game.refresh()
        assert screenshot(game).getpixel((80, 80)) == RED
    assert the_problem(game).line == 7
    edit(file, "oops,", "level,")
    game.refresh()
    screenshot(game)
    assert game.problems == []


@pytest.mark.parametrize(
    "log",
    ["0:2(5): error: no", "ERROR: 0:2: no\nERROR: 0:3: more", "0(2) : error C1008: no"],
)
def test_each_makers_compiler_gives_its_line(log):
    assert first_complaint(log, "a\nb\nc") == ("no", 2)


def test_scenes_and_tweens_set_uniforms_and_saves_and_rewinds_keep_them(shaded, render, folder):
    game, it, _ = shaded(PAINT, 'shader_parameters = { paint = "#00ff00" }')
    game.root.add_child(Rectangle2D(x=50, y=20, shader="art:it.glsl"))

    def seen():
        return render(game).getpixel((20, 20))

    assert (seen(), render(game).getpixel((50, 20))) == (LIME, RED)
    edit(folder / "scenes/main.toml", "00ff00", "0000ff")
    game.refresh()
    assert seen() == BLUE

    tween = it.create_tween()
    tween.tween_property(it, "shader_parameters:level", 0.0, 1.0)
    tween.parallel().tween_property(it, "shader_parameters:paint", "#ff00ff", 1.0)
    game.checkpoint()
    game.step(30)
    halfway = seen()
    assert halfway == pytest.approx((64, 0, 128), abs=1)
    game.save(folder / "half.save")
    game.step(30)
    assert seen() == (0, 0, 0)
    game.rewind(30)
    assert seen() == halfway
    game.load(folder / "half.save")
    assert seen() == halfway

    it = game.get_node("It")
    it.shader_parameters["level"] = 0
    assert seen() == (0, 0, 0)
    it.set_shader_parameter("paint", None)
    it.set_shader_parameter("level", None)
    assert (seen(), it.get_shader_parameter("paint"), game.problems) == (RED, (1, 0, 0, 1), [])


def test_a_wrong_parameter_is_a_warning_at_its_line_and_the_rest_apply(shaded, render):
    game, it, _ = shaded(PAINT, 'shader_parameters = { pant = 1, level = "x", paint = [0, 1, 0] }')
    assert render(game).getpixel((20, 20)) == LIME
    first, second = game.warnings
    assert ('Did you mean "paint"?' in first.message, first.line) == (True, 13)
    assert "takes a number" in second.message
    it.shader_parameters = None
    render(game)
    assert game.warnings + game.problems == []


def test_every_type_of_uniform_arrives(shaded, render):
    code = """
        uniform int n; uniform bool on; uniform ivec2 cell; uniform vec2 places[3];
        uniform float late = 2. / 4.;
        uniform sampler2D map : repeat_enable; uniform sampler2D unset;
        void fragment() {
            bool right = n == 3 && on && cell == ivec2(4, 5) && late == .5
                && places[1] == vec2(8, 9) && places[2] == vec2(0) && texture(unset, UV).r == 1.;
            if (right) COLOR = texture(map, UV + 1.);
        }
    """
    game, it, _ = shaded(code)
    it.shader_parameters = {"n": 3, "on": True, "cell": (4, 5), "places": [(6, 7), (8, 9)]}
    it.set_shader_parameter("map", "art:quarters.png")

    assert find_color(render(game), "blue") == (12, 20, 20, 28)


def test_the_built_in_names_mean_what_they_do_in_godot(shaded, render):
    code = """
        uniform int show;
        void fragment() {
            vec2 all[] = vec2[](UV, SCREEN_UV, WORLD_POSITION / 100., TEXTURE_PIXEL_SIZE,
                REGION_RECT.xy, vec2(TIME), COLOR.rg, FRAGCOORD.xy * SCREEN_PIXEL_SIZE);
            COLOR = vec4(all[show], 0., 1.);
        }
    """
    game, it, _ = shaded(code)
    sprite = Sprite(texture="art:quarters.png", hframes=2, frame=1, shader="inherit", scale_y=2)
    it.add_child(sprite).scale_x = 4
    game.step(15)
    wanted = [(0.87, 0.25), (0.24, 0.27), (0.24, 0.16), (1 / 8, 1 / 8), (0.5, 0), (0.25, 0.25)]
    for show, pair in enumerate([*wanted, (0, 1), (0.24, 0.27)]):
        it.set_shader_parameter("show", show)
        pixel = render(game, (300, 120)).getpixel((50 + 48, 32))  # between black bars
        assert np.divide(pixel[:2], 255) == pytest.approx(pair, abs=0.02), show


def test_a_shader_sees_shapes_and_text_as_drawn_and_is_tinted_afterwards(shaded, render):
    game, it, _ = shaded("void fragment() { COLOR.rgb = UV.x < .5 ? COLOR.gbr : vec3(1.); }")
    it.color, it.modulate = "red", "#ffff80"
    it.add_child(Circle2D(x=20, color="lime", shader="inherit"))
    triangle = [(0, 0), (20, 0), (0, 20)]
    game.root.add_child(Polygon2D(x=60, polygon=triangle, color="red", shader="art:it.glsl"))
    image = render(game)
    row = [image.getpixel(p) for p in ((15, 20), (25, 20), (38, 20), (42, 20), (69, 2), (71, 2))]
    assert row == [(0, 0, 128), (255, 255, 128), RED, (255, 255, 128), BLUE, (255, 255, 255)]

    label = game.root.add_child(Label(text="Many letters", y=40, color="white"))
    plain = render(game)
    label.shader = "art:it.glsl"
    assert render(game) == plain


def test_the_outline_and_dissolve_of_the_manual(shaded, render, write):
    clear = (0, 0, 0, 0)
    write("mods/art/dot.png", png([clear] * 4, [clear, "red", clear, "blue"], [clear] * 4, zoom=2))
    game, it, _ = shaded(PAINT)
    dot = Sprite(texture="art:dot.png", region=(0, 0, 6, 6), x=60, y=20, shader="art:outline.glsl")
    game.root.add_child(dot)
    it.shader, it.color = "art:dissolve.glsl", "lime"
    image = render(game)
    assert find_color(image, "red") == (59, 19, 61, 21)
    assert find_color(image, "white") == (58, 18, 62, 22)

    left = []
    for amount in (0, 0.3, 0.6, 1):
        it.set_shader_parameter("amount", amount)
        left.append((np.asarray(render(game))[12:28, 12:28] != NAVY).any(axis=2).sum())
    assert 256 == left[0] > left[1] > left[2] > left[3] == 0


def test_a_shader_over_the_screen_sees_the_layers_below_it(shaded, render):
    code = """
        uniform sampler2D screen : hint_screen_texture, filter_nearest;
        void fragment() { COLOR = vec4(1. - textureLod(screen, SCREEN_UV, 0.).rgb, 1.); }
    """
    game, it, _ = shaded(code)
    it.shader = ""
    cover = ColorRect(anchor="full_rect", shader="art:it.glsl")
    game.root.add_child(CanvasLayer()).add_child(cover)
    game.root.add_child(CanvasLayer(layer=2)).add_child(Rectangle2D(x=80, y=40, color="red"))
    image = render(game, (100, 100))
    assert find_color(image.crop((0, 20, 100, 80)), "black") == (12, 12, 28, 28)
    assert [image.getpixel(p) for p in ((50, 50), (80, 60), (50, 5))] == [
        (255, 255, 127),
        RED,
        (0, 0, 0),
    ]

    cover.shader = "art:glow.glsl"
    cover.shader_parameters = {"reach": 0.1, "threshold": 0.6}  # navy is just over a half
    image = render(game)
    assert image.getpixel((29, 20))[0] > image.getpixel((31, 20))[0] > 0
    assert image.getpixel((50, 50)) == NAVY


def test_render_modes_blend_and_keep_the_dark_off(shaded, render):
    game, _, _ = shaded("render_mode unshaded, blend_add;\nvoid fragment() { COLOR.gb *= 0.; }")
    game.root.add_child(CanvasModulate(color="black"))

    assert render(game).getpixel((20, 20)) == (255, 0, 128)


def test_a_mod_that_patches_a_shader_in_takes_it_away_again(shaded, render, write_mod):
    game, _, _ = shaded(PAINT)
    patch = '[[scene.main.node]]\nname = "It"\nshader = "tint:blue.glsl"\n'
    blue = "void fragment() { COLOR.rg *= 0.; }"
    home = write_mod("tint", files={"blue.glsl": blue, "patch.toml": patch})
    game.refresh()
    assert (render(game).getpixel((20, 20)), game.problems) == (BLUE, [])
    shutil.rmtree(home)
    game.refresh()
    assert (render(game).getpixel((20, 20)), game.problems) == (RED, [])


def test_a_screen_texture_that_is_only_declared_keeps_no_light_off(shaded, render):
    game, _, _ = shaded("uniform sampler2D behind : hint_screen_texture;" + PAINT)
    game.root.add_child(CanvasModulate(color="#808080"))
    assert render(game).getpixel((20, 20)) == (128, 0, 0)
