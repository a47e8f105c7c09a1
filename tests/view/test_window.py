"""The real command in a real window, driven by real keys and clicks."""

import json
import random
import re
import shutil

import pytest
from PIL import Image

from graftwood.view.messages import PROBLEM
from tests.window import find_color

HERO = """
    import json
    from graftwood import Sprite

    class Hero(Sprite):
        texture = "art:lime.png"

        def _process(self, dt):
            self.x = min(max(self.x + self.game.input.get_vector().x, 10), 30)

        def _input(self, event):
            if event.pressed:
                print("pressed", json.dumps([event.control, *event.position]))
            if event.is_action_pressed("accept"):
                self.game.play_sound("art:beep.wav")
    """
SCENE = """
    format = 1

    [[node]]
    name = "World"
    type = "Node2D"

    [[node]]
    name = "Hero"
    type = "hero:Hero"
    x = 10
    y = 45
    """
BAT = """\
from graftwood import Sprite

class Bat(Sprite):
    texture = "art:red.png"
    health: int = 9

    def _ready(self):
        self.position = 50, 30
        self.health -= 2

    def _process(self, dt):
        {}
"""


@pytest.fixture
def playing(small_game, write, write_mod, play):
    write_mod("hero", HERO)
    write("scenes/main.toml", SCENE)
    return play(small_game)


def place(image, color):
    """The middle of a square in the viewport, which the window shows four times as large."""
    box = find_color(image, color)
    return box and ((box[0] + box[2]) / 8, (box[1] + box[3]) / 8)


def wait_until_at(running, color, point):
    running.wait_for_picture(lambda image: place(image, color) == point, f"{color} at {point}")


def walk(running, key, x):
    running.key_down(key)
    wait_until_at(running, "lime", (x, 45))
    running.key_up(key)


def test_a_mod_is_copied_in_edited_broken_mended_and_deleted_while_the_hero_walks(
    playing, small_game, tmp_path_factory
):
    walk(playing, "Right", 30)

    download = tmp_path_factory.mktemp("bats")
    (download / "mod.toml").write_text('id = "bats"\nversion = "1.0"\nautoload = ["Bat"]\n')
    (download / "__init__.py").write_text(BAT.format("self.x = min(self.x + 2, 80)"))
    code = shutil.copytree(download, small_game / "mods/bats") / "__init__.py"
    wait_until_at(playing, "red", (80, 30))

    # x stays 80 and health 7, so neither was reset and `_ready` did not run again.
    code.write_text(BAT.format("self.y = 30 + self.health"))
    wait_until_at(playing, "red", (80, 37))
    assert find_color(playing.screenshot(), PROBLEM) is None

    code.write_text(BAT.format("self.y = = 1"))
    playing.wait_for_output("__init__.py:12: [bats] SyntaxError")
    playing.wait_for_picture(lambda image: find_color(image, PROBLEM), "the problem")
    walk(playing, "a", 10)
    assert place(playing.screenshot(), "red") == (80, 37)

    code.write_text(BAT.format("self.x = 60 + self.health"))
    wait_until_at(playing, "red", (67, 37))
    assert find_color(playing.screenshot(), PROBLEM) is None

    shutil.rmtree(code.parent)
    wait_until_at(playing, "red", None)
    walk(playing, "Right", 30)
    assert playing.interrupt() == 0
    assert playing.output.count("SyntaxError") == 1
    assert "Traceback" not in playing.output


def test_a_large_texture_reaches_the_screen_pixel_for_pixel(small_game, write, play):
    noise = Image.frombytes("RGB", (400, 240), random.Random(1).randbytes(400 * 240 * 3))
    noise.save(small_game / "mods/art/noise.png")
    write("pyproject.toml", "[tool.graftwood]\nwindow = [400, 240]")
    sprite = 'name = "S"\ntype = "Sprite"\ntexture = "art:noise.png"\ncentered = false'
    write("scenes/main.toml", f"format = 1\n[[node]]\n{sprite}")
    play(small_game).wait_for_picture(lambda image: image.tobytes() == noise.tobytes())


def test_clicks_land_on_what_is_seen_at_any_window_size(playing):
    def presses():
        return [json.loads(line) for line in re.findall("pressed (.*)\n", playing.output)]

    sizes = [(400, 240), (833, 300), (250, 601)]
    for count, (width, height) in enumerate(sizes):
        scale = min(width / 100, height / 60)

        def hero(image, scale=scale):
            box = find_color(image, "lime")
            return box and abs(box[2] - box[0] - 8 * scale) <= 1 and box

        playing.resize(width, height)
        left, top, right, bottom = playing.wait_for_picture(hero, "the hero at its new size")
        playing.click(left, top, 1)
        playing.click(right - 1, bottom - 1, 4)
        playing.wait_for_output("wheel:up", count + 1)
        (button, x, y), (_, x2, y2) = presses()[-2:]
        assert button == "mouse:left"
        assert 6 <= x <= 6 + 1 / scale and 41 <= y <= 41 + 1 / scale
        assert 14 - 1 / scale <= x2 <= 14 and 49 - 1 / scale <= y2 <= 49


def test_the_windows_keys_save_load_restart_and_fill_the_screen(playing):
    playing.key("F9")  # nothing is saved yet, which must not end the game
    playing.wait_for_output("Quick load failed")
    walk(playing, "Right", 30)
    playing.key("F5")
    playing.wait_for_output("Quick save done")
    playing.key("F6")
    wait_until_at(playing, "lime", (10, 45))
    playing.key("F9")
    wait_until_at(playing, "lime", (30, 45))

    playing.key("Escape", "space", "space")
    playing.wait_for_output('"space"', 2)
    playing.key("F11")
    playing.wait_for(lambda: playing.size[0] > 1000, "full screen")
    playing.wait_for_picture(lambda image: (find_color(image, "lime") or [0])[0] > 300)
    assert playing.interrupt() == 0
    assert playing.output.count("No audio device") <= 1
