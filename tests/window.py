"""Fixtures for tests that look at a game. Import the ones that you use.

`render(game)` draws with the real renderer, in this process. `play(folder)` starts the real
command in a real window, on an X server of its own. Both skip where GL is absent, except in CI.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageColor, ImageGrab

from graftwood.modding.sources.user import user_folder_in

TIMEOUT = float(os.environ.get("GRAFTWOOD_TEST_TIMEOUT", 60))
"""Generous, because the machine may be busy. A test that passes never waits for it."""

SCREEN = (1600, 1000)
NO_GL = "so the game runs headless"
COMMAND = [sys.executable, "-m", "graftwood"]


def lacking(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must run this test, but: {reason}")
    pytest.skip(reason)


def wait_for(condition, what="the condition", details=lambda: ""):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}\n{details()}"
        time.sleep(0.02)
    return result


def find_color(image, color):
    """Left, top, right and bottom around all pixels of exactly this colour, or None."""
    wanted = ImageColor.getrgb(color) if isinstance(color, str) else color
    match = np.ones(image.size[::-1], bool)
    for band, level in zip(image.split(), wanted[:3], strict=False):
        match &= np.asarray(band) == level
    xs, ys = np.flatnonzero(match.any(axis=0)), np.flatnonzero(match.any(axis=1))
    return (int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1) if len(xs) else None


class Render:
    """Call it with a game. It keeps one renderer for each, as a window does between frames."""

    def __init__(self, context):
        self._context = context
        self._renderers = {}

    def __call__(self, game, size=None, messages=False):
        """An RGB image; by default of the viewport's size, with no problems or notices on it."""
        return self.renderer(game).picture(tuple(size or game.config.viewport), messages)

    def renderer(self, game):
        from graftwood.view.renderer import Renderer

        self._context.switch_to()
        if game not in self._renderers:
            self._renderers[game] = Renderer(game)
        return self._renderers[game]

    def close(self):
        for renderer in self._renderers.values():
            renderer.close()


@pytest.fixture
def render():
    from graftwood.view.display import NoDisplay, hidden_context

    try:
        context = hidden_context()
    except NoDisplay as error:
        lacking(f"needs GL: {error}")
    drawing = Render(context)
    yield drawing
    drawing.close()


class Screen:
    """An X server that nobody else uses. It has no window manager."""

    def __init__(self, gl=True):
        read, write = os.pipe()
        size = "x".join(map(str, SCREEN))
        self._server = subprocess.Popen(
            f"Xvfb -displayfd {write} -screen 0 {size}x24 -nolisten tcp -noreset".split()
            + ([] if gl else ["-extension", "GLX"]),
            pass_fds=[write],
            stderr=subprocess.DEVNULL,
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            number = pipe.readline().strip()
        if not number:
            self.close()
            raise OSError("Xvfb did not start")
        self.name = f":{number}"

    def xdotool(self, *arguments):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env=os.environ | {"DISPLAY": self.name},
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        ).stdout

    def close(self):
        self._server.terminate()
        self._server.wait()


class Running:
    """A `graftwood` command in a process of its own. With no `screen` it has no display."""

    def __init__(self, arguments, log, screen=None, env=None, cwd=None, program=COMMAND):
        self.screen, self._log = screen, Path(log)
        # Quick saves and the like go beside the log, never into a person's own folders.
        own = user_folder_in(self._log.parent / "home")
        inherited = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        shown = {"DISPLAY": screen.name} if screen else {}
        with self._log.open("wb") as output:
            self.process = subprocess.Popen(
                [*program, *map(str, arguments)],
                env=inherited | own | shown | {"PYTHONUNBUFFERED": "1"} | (env or {}),
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd=cwd,
            )

    @property
    def output(self):
        """All that it has printed so far, on both streams."""
        return self._log.read_text("utf-8", "replace")

    def wait_for(self, condition, what="the condition"):
        def check():
            alive = self.process.poll() is None
            result = condition()
            assert result or alive, f"the command ended before {what}:\n{self.output}"
            return result

        return wait_for(check, what, lambda: self.output)

    def wait_for_output(self, text, count=1):
        self.wait_for(lambda: self.output.count(text) >= count, f"{text!r} in the output")

    @property
    def window(self):
        """The X id of the window, or None before it is open."""
        found = self.screen.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", ".")
        return next(iter(found.split()), None)

    def focus(self):
        """Put the window at the screen's top left, and give it the keyboard."""
        window = self.wait_for(lambda: self.window, "a window")
        self.screen.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)

    def wait_for_picture(self, condition, what="the picture"):
        """Poll until `condition(screenshot)` is true, and return what it gave."""
        return self.wait_for(lambda: condition(self.screenshot()), what)

    @property
    def size(self):
        lines = self.wait_for(
            lambda: self.screen.xdotool("getwindowgeometry", "--shell", self.window).split(),
            "a window",
        )
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    def screenshot(self):
        """The window as the X server has it."""
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self.screen.name).convert("RGB")

    def key(self, *keys):
        """Press and release keys, by X's names: "Right", "space", "Return", "F5", "a"."""
        self.screen.xdotool("key", *keys)

    def key_down(self, key):
        self.screen.xdotool("keydown", key)

    def key_up(self, key):
        self.screen.xdotool("keyup", key)

    def move_mouse(self, x, y):
        """In the window's pixels, from its top left."""
        self.screen.xdotool("mousemove", x, y)

    def click(self, x, y, button=1):
        """1 is left, 2 middle, 3 right, and 4 and 5 the wheel, up and down."""
        self.screen.xdotool("mousemove", x, y, "click", button)

    def resize(self, width, height):
        self.screen.xdotool("windowsize", self.window, width, height)

    def wait(self):
        """Wait for it to end, and return its exit status."""
        return self.process.wait(TIMEOUT)

    def interrupt(self):
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.wait()

    def close(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def play(tmp_path_factory):
    """`play(folder, *flags)` runs the game and gives a `Running` once its window is open.

    `command=` names another command, whose first argument `folder` then is. With
    `display=False` there is no X server, and with `gl=False` there is one that has no GL.
    """
    started = []

    def start(folder, *flags, command="run", display=True, gl=True, env=None, cwd=None):
        screen = None
        if display:
            for program in ("Xvfb", "xdotool"):
                if not shutil.which(program):
                    lacking(f"needs {program}")
            started.append(screen := Screen(gl))
        log = tmp_path_factory.mktemp("run") / "output.txt"
        started.append(running := Running([command, folder, *flags], log, screen, env, cwd))
        if display and gl:
            running.wait_for(lambda: running.window or NO_GL in running.output, "a window")
            if NO_GL in running.output:
                lacking(f"needs GL: {running.output}")
            running.focus()
        return running

    yield start
    for thing in reversed(started):
        thing.close()
