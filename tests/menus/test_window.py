"""The menus in a real window, with real keys, clicks and a dropped file."""

import json
import os
import subprocess
import sys
from pathlib import Path

from PIL import ImageStat

from tests.menus.hands import breeze
from tests.window import SCREEN, TIMEOUT, find_color

SCALE, HEART = 3, "#e3603b"
WITNESS = """
import json
from graftwood import Control, Node

class Witness(Node):
    '''Says what is on the screen and where, whenever that changes.'''
    process_mode = "always"
    said: str = ""

    def _process(self, dt):
        front = (self.get_node("/root/Menus").screens or [self.game.root])[-1]
        seen = json.dumps([front.name, {
            c.get_path(): [*c.get_screen_rect(), getattr(c, "value", getattr(c, "text", ""))]
            for c in front.find_children(Control) if c.is_visible_in_tree()
        }])
        if seen != self.said:
            self.said = seen
            print("seen", seen)
"""


def has_hearts(picture):
    return find_color(picture.crop((0, 0, 150, 60)), HEART)


class Eyes:
    def __init__(self, window):
        self.window = window

    def look(self):
        lines = self.window.output.split("\n")[:-1]
        return next((json.loads(x[5:]) for x in lines[::-1] if x.startswith("seen ")), ["", {}])

    def wait_at(self, screen):
        self.window.wait_for(lambda: self.look()[0] == screen, f"the screen {screen}")

    def find(self, ending, value=None):
        def found():
            boxes = [box for path, box in self.look()[1].items() if path.endswith(f"/{ending}")]
            return next((box for box in boxes if value in (None, box[4])), None)

        return self.window.wait_for(found, f"{ending} showing {value}")

    def click(self, ending, across=0.5):
        x, y, width, height, _ = self.find(ending)
        self.window.click(round((x + width * across) * SCALE), round((y + height / 2) * SCALE))


def test_all_that_a_player_sets_is_as_left_after_a_restart(folder, write_mod, play, tmp_path):
    write_mod("witness", WITNESS, 'autoload = ["Witness"]')
    home = {"XDG_DATA_HOME": os.environ["XDG_DATA_HOME"]}
    window = play(folder, env=home)
    eyes = Eyes(window)
    eyes.click("Entries/Options")
    eyes.click("Music/Volume")
    eyes.find("Music/Volume", 50)
    window.key("ctrl+Tab", "ctrl+Tab")
    eyes.click("left/Keyboard")
    eyes.wait_at("Dialog")
    window.key("j")
    eyes.find("left/Keyboard", "J")
    window.key("Escape")
    eyes.wait_at("Title")

    script, file = Path(__file__).with_name("dropping.py"), breeze(tmp_path / "brise d'été.zip")
    env = os.environ | {"DISPLAY": window.screen.name}
    subprocess.run([sys.executable, script, window.window, file], env=env, timeout=TIMEOUT)
    assert "A mod is code" in eyes.find("Scroll/Text")[4] and "wind" not in window.output.split()
    eyes.click("Install")
    window.wait_for_output("wind 3")
    eyes.click("option strength/Line/Value", 0.8)
    window.wait_for_output("wind 8")
    eyes.click("Back")

    eyes.click("Entries/New")
    eyes.wait_at("Level")
    window.wait_for_picture(has_hearts, "the curtain to rise")
    window.key("Escape")
    eyes.click("Entries/Save")
    eyes.click("Slots/New")
    eyes.wait_at("Dialog")
    window.screen.xdotool("type", "Sad [b]wasp")
    window.key("Return")
    window.wait_for_output("Saved.")
    window.key("Escape")
    eyes.click("Entries/Quit")
    eyes.click("Foot/Quit")
    assert window.wait() == 0 and "Traceback" not in window.output

    window = play(folder, env=home)
    eyes = Eyes(window)
    window.wait_for_output("wind 8")
    eyes.wait_at("Title")
    window.key("F5")  # Continue would then lead back to the title
    window.wait_for_output("There is no game to save yet.")
    eyes.click("Entries/Load")
    eyes.find("Name", "Sad [b]wasp")
    x, y, width, height, _ = (round(n * SCALE) if n else 0 for n in eyes.find("Picture"))

    def has_sky(picture):
        top = picture.crop((x, y, x + width, y + height // 3))
        red, _, blue = ImageStat.Stat(top).median
        return blue > 180 > red

    window.wait_for_picture(has_sky, "the save's picture")
    window.key("Escape")
    eyes.click("Entries/Options")
    eyes.find("Music/Volume", 50)
    window.key("ctrl+Tab", "ctrl+Tab")
    eyes.find("left/Keyboard", "J")
    window.key("Escape")
    eyes.click("Entries/Continue")
    eyes.wait_at("Level")
    window.wait_for_picture(has_hearts, "the hearts")


def test_the_window_takes_the_size_that_the_player_chose(folder, write_mod, play):
    write_mod("witness", WITNESS, 'autoload = ["Witness"]')
    home = {"XDG_DATA_HOME": os.environ["XDG_DATA_HOME"]}
    window = play(folder, env=home)
    eyes = Eyes(window)
    eyes.click("Entries/Options")
    eyes.wait_at("Options")
    window.key("ctrl+Tab")
    eyes.click("Window size/Value")
    window.key("Down", "Down", "Return")
    window.wait_for(lambda: window.size == (800, 450), "a smaller window")
    window.key("F11")
    window.wait_for(lambda: window.size == SCREEN, "a full screen")
    assert window.interrupt() == 0

    window = play(folder, env=home)
    window.wait_for(lambda: window.size == SCREEN, "a full screen")
    window.focus()
    window.key("F11")
    window.wait_for(lambda: window.size == (800, 450), "the smaller window")
