"""Export the platformer, and use it as a player and a modder would who have no Python.

The shipped game is exported too, and given the tutorial's expansion.

It takes minutes, so it is a script that `.ci/run` calls: python -m tests.toolkit.exported
With `--wine PYTHON.EXE` it makes and plays a Windows export; `.ci/windows export` does that.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageGrab

from graftwood.modding.sources.user import user_folder_in
from graftwood.toolkit.scaffold import new_game
from graftwood.view.messages import PROBLEM
from tests.shipped.story.pages import commands_of, write_page
from tests.window import Running, Screen, find_color

MOST_BYTES = 150_000_000
INSPECTOR, TITLE = "#211d2b", "#ffd75e"

PROBE = """
import os
import sqlite3

from graftwood import Control, Node, hookimpl

class Purse(Node):
    coins: int = 0

class Eye(Node):
    process_mode = "always"
    told: str | None = None

    def _process(self, delta):
        controls = self.get_node("/root").find_children(Control)
        focus = "".join(c.get_path() for c in controls if c.has_focus())
        if focus != self.told:
            self.told = focus
            print("focus:", focus or "nothing")

@hookimpl
def on_frame(game):
    purse, pressed = game.autoload(Purse), game.input.is_just_pressed
    if pressed("probe_earn"):
        purse.coins += sqlite3.connect(":memory:").execute("SELECT 1").fetchone()[0]
    if pressed("probe_earn") or pressed("probe_tell"):
        print("coins:", purse.coins, "modder:", game.user.modder_mode)
    if pressed("probe_crash"):
        os._exit(9)
    if pressed("probe_quit"):
        game.quit()
"""
PROBE_MANIFEST = """
autoload = ["Purse", "Eye"]
[input]
probe_earn = ["e"]
probe_tell = ["t"]
probe_crash = ["c"]
probe_quit = ["q"]
"""

# Under Wine 8 and Xvfb any pyglet window stays black, so this mod reads each frame that is wanted.
CAMERA = """
import os

import pyglet

from graftwood.view.renderer import read_pixels

(window,) = pyglet.app.windows

def flip():
    if os.path.exists("wanted"):
        read_pixels(window.get_framebuffer_size()).save("frame.bmp")
        os.remove("wanted")
    type(window).flip(window)

window.flip = flip
"""

# The engine's heavier dependencies are imported on need, so each is put to work here.
EVERYTHING = """
import importlib
import io
import pkgutil

import numpy
from PIL import Image

import graftwood

apart = ("view", "testing", "cli")
engine = [m.name for m in pkgutil.walk_packages(graftwood.__path__, "graftwood.")]
for name in [*{standard!r}, *(n for n in engine if n.split(".")[1] not in apart)]:
    importlib.import_module(name)
assert numpy.linalg.det(numpy.eye(3)) == numpy.fft.fft([1])[0] == 1
assert numpy.random.default_rng(1).random() < 1 and numpy.polynomial and numpy.ma
for kind in ("PNG", "JPEG", "WEBP", "GIF"):
    Image.new("RGB", (4, 4)).save(io.BytesIO(), kind)

import babel, pyb2d3, resvg_py, shapely, soundfile, tcod.path
from babel.messages.pofile import read_po
from fontTools.ttLib import TTFont
from imgui_bundle import __file__ as imgui

assert babel.Locale.parse("pt_BR").get_display_name() == "portugu\\xeas (Brasil)"
assert read_po(io.StringIO(""), "ru").num_plurals == 3
assert shapely.Point(0, 0).buffer(1).area > 3 and pyb2d3.World()
assert "OGG" in soundfile.available_formats()
assert TTFont(imgui.rpartition("__init__")[0] + "assets/fonts/Inconsolata-Medium.ttf").getBestCmap()
assert resvg_py.svg_to_bytes('<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>')
"""
STANDARD = """
import importlib, sys
for name in sorted(sys.stdlib_module_names - {
    "antigravity", "this", "tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test", "_wmi"
}):
    try:
        importlib.import_module(name)
        print("has", name)
    except Exception:
        pass
"""


def write_mod(folder, code, manifest=""):
    folder.mkdir(parents=True)
    (folder / "__init__.py").write_text(code)
    (folder / "mod.toml").write_text(f'id = "{folder.name}"\nversion = "1.0.0"\n{manifest}')


def focused(running):
    """The path of the control that has the keys, as the probe last printed it."""
    return re.findall("focus: (.*)\n", running.output)[-1]


def press(running, key, then):
    running.key(key)
    running.wait_for(lambda: focused(running).endswith(then), f"the focus on {then}")


def go_down(running, name):
    for _ in range(10):
        if (before := focused(running)).endswith(name):
            return
        running.key("Down")
        running.wait_for(lambda before=before: focused(running) != before, "the focus to move")
    raise AssertionError(f"{name} was not reached:\n{running.output}")


class Trial:
    def __init__(self, work, stack, wine):
        self.work, self.stack, self.wine = work, stack, wine
        self.screen = stack.enter_context(closing(Screen()))
        self.python = self.command(wine or sys.executable)
        self.game = work / "Jeux d'été" / "mon jeu"
        self.program = self.command(self.game / ("Acorn Hop.exe" if wine else "Acorn Hop"))
        self.user = work / "user/graftwood/acorn-hop"
        self.env = user_folder_in(self.path(work / "user")) | {"DISPLAY": self.screen.name}
        self.bare = self.env | {"PATH": "", "PYTHONPATH": "", "WINEPATH": ""}
        if wine:
            stack.callback(subprocess.run, ["wineserver", "-k"])

    def path(self, path):
        return f"Z:{path}".replace("/", "\\") if self.wine else str(path)

    def command(self, program):
        if not self.wine:
            return [str(program)]
        script = f'set -o pipefail; PATH={os.defpath}; wine "$@" </dev/null 2>&1 | cat'
        return [shutil.which("bash"), "-c", script, "-", str(program)]

    def call(self, program, *words, status=0):
        """Its output, once it has ended with this status."""
        env = os.environ | (self.bare if program is self.program else self.env)
        done = subprocess.run(
            [*program, *words], env=env, cwd=self.work, capture_output=True, timeout=900
        )
        output = (done.stdout + done.stderr).decode(errors="replace")
        assert done.returncode == status, output
        return output

    def start(self, screen=None):
        screen = screen or self.screen
        env = self.bare | {"DISPLAY": screen.name}
        running = Running([], self.work / "output.txt", screen, env, self.work, self.program)
        return self.stack.enter_context(closing(running))

    def export(self, ready):
        new_game(self.work / "Acorn Hop", "platformer")
        write_mod(self.work / "Acorn Hop/mods/needy", "import iniconfig", 'python = ["iniconfig"]')
        if not ready:
            print(self.call(self.python, "-m", "graftwood", "export", "Acorn Hop", "-o", "hop.zip"))
        subprocess.run(
            ["unzip", "-q", ready or self.work / "hop.zip", "-d", self.work / "made"], check=True
        )
        self.game.parent.mkdir()
        (self.work / "made/Acorn Hop").rename(self.game)
        size = sum(p.lstat().st_size for p in self.game.rglob("*") if p.is_file())
        assert size <= MOST_BYTES, f"{size:,} bytes"
        licences = (self.game / "licences/README.txt").read_text("utf-8")
        assert "iniconfig" in licences and "no licence was found" not in licences, licences

    def tools(self):
        lines = self.call(self.python, "-c", STANDARD).splitlines()
        standard = [line.split()[1] for line in lines if line.startswith("has ")]
        assert "sqlite3" in standard
        write_mod(self.user / "mods/everything", EVERYTHING.format(standard=standard))
        assert "Packed everything" in self.call(self.program, "pack", "everything")
        shutil.rmtree(self.user / "mods/everything")
        assert "modder's mode" in " ".join(self.call(self.program, "--help").split())
        assert "install Graftwood" in self.call(self.program, "export", status=1)
        advice = self.call(self.program, "new", "mod", "bats").splitlines()[-1]
        assert advice.startswith("To check it: ") and "Acorn Hop" in advice, advice
        assert "no problems" in self.call(self.program, "check")
        shutil.rmtree(self.user / "mods/bats")

    def play(self, pictures):
        running = self.start()
        running.focus()
        if self.wine:
            self.fit_camera(running)
        write_mod(self.work / "probe", PROBE, PROBE_MANIFEST)
        probe = (self.work / "probe").rename(self.game / "mods/probe") / "__init__.py"
        running.wait_for_output("Entries/New")
        running.wait_for_picture(lambda picture: find_color(picture, TITLE), "the title")
        running.screenshot().save(pictures / "title.png")
        press(running, "Return", "nothing")
        running.key("F1", "e")
        running.wait_for_output("coins: 1 modder: False")
        assert not find_color(running.screenshot(), INSPECTOR)

        probe.write_text(PROBE.replace("SELECT 1", "SELECT 10"))
        running.wait_for_output("Reloaded probe")
        running.key("F5")
        running.wait_for_output("Quick save done")
        running.key("e")
        running.wait_for_output("coins: 11 ")
        running.key("F9")
        running.wait_for_output("Quick load done")
        running.key("t")
        running.wait_for_output("coins: 1 ", count=2)

        with zipfile.ZipFile(self.work / "bad.zip", "w") as bundle:
            bundle.writestr("bad/mod.toml", 'id = "bad"\nversion = "1.0.0"')
            bundle.writestr("bad/__init__.py", "1 / 0")
        (self.work / "bad.zip").rename(self.user / "mods/bad.zip")
        running.wait_for_picture(lambda picture: find_color(picture, PROBLEM), "the failing mod")
        running.screenshot().save(pictures / "player.png")
        press(running, "Escape", "Resume")
        go_down(running, "Options")
        press(running, "Return", "Tabs")
        running.key("ctrl+Tab")
        go_down(running, "Modder's mode/Value")
        running.key("Return")
        press(running, "Escape", "Entries/Options")
        press(running, "Escape", "nothing")
        running.key("t")
        running.wait_for_output("modder: True")
        running.key("F1")
        running.wait_for_picture(lambda picture: find_color(picture, INSPECTOR), "the inspector")
        running.screenshot().save(pictures / "modder.png")
        running.key("c")
        assert running.wait() == 9
        shutil.rmtree(self.game / "mods/camera", ignore_errors=True)
        assert "ZeroDivisionError" in self.logs()

    def fit_camera(self, running):
        def screenshot():
            (self.work / "wanted").touch()
            running.wait_for(lambda: not (self.work / "wanted").exists(), "a frame")
            with Image.open(self.work / "frame.bmp") as frame:
                return frame.convert("RGB")

        write_mod(self.work / "camera", CAMERA)
        (self.work / "camera").rename(self.game / "mods/camera")
        running.wait_for_output("Loaded camera")
        running.screenshot = screenshot

    def recover(self, pictures):
        running = self.answer(self.start(), pictures / "crashed.png")
        running.wait_for_output("Resumed at frame")
        running.focus()
        running.key("t")
        running.wait_for_output("coins: 1 ")
        running.key("q")
        assert running.wait() == 0

    def go_without(self, pictures):
        """A mod ends each start, so the player leaves out all that they added."""
        write_mod(self.user / "mods/fatal", "import os\nos._exit(7)")
        assert self.start().wait() == 7
        running = self.answer(self.start(), pictures / "without.png")
        running.wait_for(lambda: running.size[1] > 400, "the game's window")
        running.focus()
        running.wait_for(lambda: "no game to save" in running.output or running.key("F5"), "a key")
        assert "focus:" not in running.output and "ZeroDivisionError" not in running.output
        running.close()
        if self.wine:  # the program outlives the shell that started it
            subprocess.run(["wineserver", "-k"])
        shutil.rmtree(self.user / "mods/fatal")
        shutil.rmtree(self.user / "recovery")

    def fail(self, pictures):
        if self.wine:  # its server would outlive the change of display
            subprocess.run(["wineserver", "-k"])
        blind = self.stack.enter_context(closing(Screen(gl=False)))
        running = self.answer(self.start(blind), pictures / "no-opengl.png")
        assert running.wait() == 1
        assert "needs OpenGL 3.3" in self.logs()

    def expand(self):
        """The tutorial's expansion, packed, and dropped into an export of the shipped game."""
        source, game = self.work / "wood", self.work / "sold"
        new_game(source, "demo")
        self.call(self.python, "-m", "graftwood", "export", "wood", "-o", "sold")
        write_page("expansion.md", source)
        commands = commands_of("expansion.md")
        self.call(self.python, "-m", "graftwood", *commands["pack"], "--game", "wood")

        platformer = self.program
        self.program = self.command(game / ("wood.exe" if self.wine else "wood"))
        running = self.start()
        running.focus()
        (self.work / "cellar.zip").rename(game / "mods/cellar.zip")
        running.wait_for_output("Loaded cellar")
        running.close()
        self.call(self.program, "--scene", "cellar:cellar", "--frames", "60", "--strict")
        assert "Glow-worm" in self.call(self.program, *commands["sim"], "--runs", "1")
        self.program = platformer

    def answer(self, running, picture):
        """Press Enter in its dialog."""
        screen = running.screen

        def drawn():
            whole = ImageGrab.grab(xdisplay=screen.name)
            box = whole.getbbox()
            if box and len(whole.crop(box).getcolors(1 << 24)) > 2:
                time.sleep(0.5)  # it is painted piece by piece
                if whole == ImageGrab.grab(xdisplay=screen.name):
                    return whole.crop(box), box

        dialog, (left, top, _, _) = running.wait_for(drawn, "a dialog")
        assert dialog.height < 400, running.output
        dialog.save(picture)
        found = screen.xdotool("mousemove", left + 9, top + 9, "getmouselocation")
        screen.xdotool("windowfocus", found.rpartition(":")[2].strip())
        running.key("Return")
        return running

    def logs(self):
        return "".join(log.read_text("utf-8") for log in self.user.glob("logs/*.log"))

    def compare_starts(self, rounds):
        installed = [*self.python, "-m", "graftwood", "run", "Acorn Hop"]
        self.env["PYTHONDONTWRITEBYTECODE"] = ""  # or the installed game compiles at each start
        seconds = {"exported": [], "installed": []}
        for _ in range(rounds + 1):
            for name, program in zip(seconds, (self.program, installed), strict=True):
                began = time.perf_counter()
                self.call(program, "--frames", "1")
                seconds[name].append(time.perf_counter() - began)
        ours, theirs = (statistics.median(each[1:]) for each in seconds.values())
        print(f"A start takes {ours:.2f} s, {ours / theirs:.2f} of the installed game's.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", metavar="PYTHON.EXE", type=Path)
    parser.add_argument(
        "--ready", metavar="ZIP", help="an export like this script's own, to save making one"
    )
    parser.add_argument("--starts", metavar="N", type=int, help="time N starts of each kind too")
    parser.add_argument("--pictures", metavar="DIR", type=Path, default=Path("build/export"))
    flags = parser.parse_args()
    flags.pictures.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as work, ExitStack() as stack:
        trial = Trial(Path(work), stack, flags.wine)
        trial.export(flags.ready)
        if flags.starts:
            trial.compare_starts(flags.starts)
        trial.tools()
        trial.play(flags.pictures)
        trial.recover(flags.pictures)
        trial.expand()
        trial.go_without(flags.pictures)
        trial.fail(flags.pictures)
    print(f"The export works. Its screenshots are in {flags.pictures}.")


if __name__ == "__main__":
    main()
