"""Real key presses, with Shift and with other layouts. A number given to xdotool is a key code."""

import json
import shutil
import subprocess

from tests.helpers import code, scene
from tests.window import lacking, play

__all__ = ["play"]

EARS = """
import json

class Ears(Node):
    def _ready(self):
        self.get_node("../Name").text_submitted.connect(self.submitted)

    def _input(self, event):
        if event.control != "shift" and not event.is_motion:
            actions = event.pressed_actions + event.released_actions
            print("heard", json.dumps([event.control, event.physical, event.pressed, *actions]))

    def submitted(self, text):
        print("typed", json.dumps(text))
"""
ONE, TWO, Q, W, E, A, C, V, SHIFT, CTRL = 10, 11, 24, 25, 26, 38, 54, 55, 50, 37


def test_keys_pair_under_shift_and_work_and_type_in_french_and_russian(
    folder, write, write_mod, play
):
    if not shutil.which("setxkbmap"):
        lacking("needs setxkbmap")
    write("pyproject.toml", "[tool.graftwood]\nviewport = [200, 100]\nwindow = [200, 100]\n")
    write_mod("m", code(EARS), '[input]\nslot = ["1"]\nlean = ["at:q"]')
    write("scenes/main.toml", scene("Name LineEdit", "Ears m:Ears"))
    game, seen = play(folder), 0

    def layout(name):
        game.key("Pause")  # X copies the layout from the keyboard that was last used
        subprocess.run(["setxkbmap", "-display", game.screen.name, name], check=True)

    def heard(count, *keys):
        nonlocal seen
        game.screen.xdotool(*keys)
        game.wait_for_output("heard", seen + count)
        lines = [line for line in game.output.splitlines() if line.startswith("heard")]
        start, seen = seen, len(lines)
        return [json.loads(line[6:]) for line in lines[start:]]

    def pair(control, physical, *actions):
        return [[control, physical, down, *actions] for down in (True, False)]

    shift_first = ("keydown", SHIFT, "keydown", ONE, "keyup", SHIFT, "keyup", ONE)
    shift_last = ("keydown", ONE, "keydown", SHIFT, "keyup", ONE, "keyup", SHIFT)
    assert heard(6, *shift_first, *shift_last, *shift_first) == pair("1", "at:1", "slot") * 3
    layout("fr")
    assert heard(8, "key", W, Q, ONE, TWO) == [
        *pair("z", "at:w", "up"),
        *pair("a", "at:q", "lean"),
        *pair("1", "at:1", "slot"),
        *pair("2", "at:2"),
    ]
    layout("ru")
    assert heard(4, "key", W, A) == pair("w", "at:w", "up") + pair("a", "at:a", "left")

    game.screen.xdotool("keydown", SHIFT, "key", "Tab", E, "keyup", SHIFT, "key", W, Q, "BackSpace")
    game.screen.xdotool("keydown", CTRL, "key", A, C, "keyup", CTRL, "key", "End", "Return")
    game.wait_for_output(json.dumps("Уц"))
    game.screen.xdotool("keydown", CTRL, "key", V, "keyup", CTRL, "key", "Return")
    game.wait_for_output(json.dumps("УцУц"))


TRIGGER = """
class Trigger(Node):
    process_mode = "always"

    def _ready(self):
        self.get_node("../Fire").button_down.connect(self.say, "down")
        self.get_node("../Fire").button_up.connect(self.say, "up")
        self.get_node("../Fire").pressed.connect(self.say, "pressed")

    def _input(self, event):
        if event.control == "p" and event.pressed:
            self.game.paused = not self.game.paused
        elif event.control == "x" and event.pressed:
            self.get_node("../Fire").queue_free()
        elif event.control in ("space", "mouse:left") or (event.control == "e" and event.pressed):
            self.say(event.control)

    def say(self, what):
        print("said", what)
"""


def test_a_button_held_through_a_pause_or_its_removal_pairs_its_down(
    folder, write, write_mod, play
):
    write("pyproject.toml", "[tool.graftwood]\nviewport = [200, 100]\nwindow = [200, 100]\n")
    write_mod("m", code(TRIGGER))
    fire = "Fire Button\nwidth = 50\nheight = 50\nautofocus = true"
    write("scenes/main.toml", scene(fire, "Trigger m:Trigger"))
    game = play(folder)
    steps = [
        (("keydown", "space"), "down"),
        (("key", "p"), "up"),
        (("keyup", "space", "key", "p", "e"), "e"),
        (("mousemove", 20, 20, "mousedown", 1), "down"),
        (("key", "x"), "up"),
        (("mouseup", 1, "key", "e"), "e"),
    ]
    for count, (keys, _) in enumerate(steps, 1):
        game.screen.xdotool(*keys)
        game.wait_for_output("said", count)
    said = [line[5:] for line in game.output.splitlines() if line.startswith("said")]
    assert said == [word for _, word in steps]
