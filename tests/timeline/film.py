"""Make docs/rewind.gif and docs/inspector.png: `python -m tests.timeline.film`. It needs Xvfb.

It plays a copy of the shipped game in a real window, through the window's own events, and edits
a real file. The captions, the pointer and the editor's box are painted on afterwards. The camera
is held still, which keeps the file small.
"""

import os
import tempfile
from contextlib import closing
from importlib import resources
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from graftwood import Game
from graftwood.view.inspector import Launcher
from graftwood.view.loop import Loop
from graftwood.view.window import Window
from tests.timeline.kit import ROOT, copy_shipped, rewrite
from tests.window import Screen

SIZE, BAR_Y = (1100, 618), 470
TICKS_A_PICTURE, MILLISECONDS = 3, 50
MOST_BYTES = 1_500_000
FILE = "mods/behavior_charge/__init__.py"
BEFORE, AFTER = "actor.wait(frames(15), dash, player)", "actor.wait(frames(90), dash, player)"


def font(name, size):
    return ImageFont.truetype(str(resources.files("imgui_bundle") / "assets/fonts" / name), size)


class Film:
    def __init__(self, window):
        self.window, self.loop = window, Loop(window.game, window)
        self.launcher = Launcher(window, self.loop)
        self.pictures, self.caption, self.code, self.pointer = [], "", None, None
        self._fonts = font("Roboto/Roboto-Bold.ttf", 26), font("Inconsolata-Medium.ttf", 26)

    def roll(self, ticks):
        for tick in range(ticks):
            self.window.controls.flush()
            self.loop.step()
            picture = self.window.screenshot().convert("RGB")
            if tick % TICKS_A_PICTURE == 0:
                self.pictures.append(self._painted(picture))

    def key(self, name, *events):
        from pyglet.window import key

        for event in events or ("press", "release"):
            self.window.native.dispatch_event(f"on_key_{event}", getattr(key, name), 0)
        self.window.pump()

    def mouse(self, event, x, y):
        self.pointer = x, y
        rest = (0, 0) if event == "motion" else (1, 0)
        self.window.native.dispatch_event(f"on_mouse_{event}", x, SIZE[1] - 1 - y, *rest)
        self.window.pump()

    def glide(self, to, ticks):
        for point in np.linspace(self.pointer or to, to, ticks // TICKS_A_PICTURE + 1)[1:]:
            self.mouse("motion", *point.round().tolist())
            self.roll(TICKS_A_PICTURE)

    def _painted(self, picture):
        paint, (bold, mono) = ImageDraw.Draw(picture), self._fonts
        paint.rectangle((0, 0, 747, 46), "#15121c")
        paint.text((374, 23), self.caption, "#fff3b0", bold, anchor="mm")
        if self.code:
            paint.rounded_rectangle((110, 310, 640, 400), 6, "#15121c", "#7cc4ff", 2)
            paint.text((130, 320), FILE, "#a9a2ba", mono.font_variant(size=19))
            paint.text((130, 356), self.code, "#ffffff", mono)
        if self.pointer:
            x, y = self.pointer
            arrow = [(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 15), (17, 15)]
            paint.polygon([(x + a, y + b) for a, b in arrow], "white", "black")
        return picture


def tell_the_story(film, game):
    film.key("F1")
    bar = film.launcher.inspector.bar
    film.caption = "The beetle charges too soon"
    film.roll(12)
    film.key("RIGHT", "press")
    film.key("DOWN", "press")
    film.roll(39)
    film.key("DOWN", "release")
    film.roll(51)
    film.key("RIGHT", "release")
    film.roll(15)
    film.key("Z")
    film.roll(24)
    film.key("F2")
    assert game.root.director, "the beetle no longer gets there first"

    film.caption = "Pause, and drag back"
    beetle = film.window.letterbox.transform.apply(game.get_node("Beetle").to_screen((0, -8)))
    film.pointer = 620, 380
    film.glide(beetle, 24)
    film.mouse("press", *beetle)
    film.mouse("release", *beetle)
    film.roll(24)
    end = game.frame
    film.glide((bar.x_of(end), BAR_Y), 24)
    film.mouse("press", *film.pointer)
    film.glide((bar.x_of(6), BAR_Y), 75)
    film.mouse("release", *film.pointer)
    film.roll(21)

    film.mouse("motion", 400, 614)  # where it sets off no tooltip
    film.caption, film.pointer = "Edit its AI, and save", None
    for typed, ticks in (("15|", 60), ("1|", 9), ("|", 9), ("9|", 9), ("90|", 60)):
        film.code = BEFORE.replace("15", typed)
        film.roll(ticks)
    rewrite(game.folder / FILE, BEFORE, AFTER)
    game.refresh()

    film.caption, film.code = "The same moment again: your inputs, the new code", None
    film.roll(end - 33 - game.frame)
    still = film.window.screenshot()
    film.roll(33)
    assert "dizzy" in game.get_node("Beetle").conditions, "the hero no longer strikes first"
    film.roll(end - 6)
    film.pictures += film.pictures[-1:] * 12
    return still


def save_gif(pictures, path):
    """With one palette, so that each picture stores only what has changed."""
    samples = Image.fromarray(np.vstack([np.asarray(picture) for picture in pictures[::16]]))
    commonest = sorted(samples.getcolors(1 << 24), reverse=True)[:255]  # pixel art has few
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for _, color in commonest for level in color])
    first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
    first.save(path, save_all=True, append_images=rest, duration=MILLISECONDS, loop=0)
    assert path.stat().st_size < MOST_BYTES, f"{path} has grown to {path.stat().st_size:,} bytes"


def main():
    with tempfile.TemporaryDirectory() as scratch, closing(Screen()) as screen:
        os.environ["DISPLAY"] = screen.name
        folder = copy_shipped(Path(scratch))
        rewrite(folder / "pyproject.toml", "[1280, 720]", str(list(SIZE)))
        rewrite(folder / "scenes/overworld.toml", 'follow = "Hero"', "position = [360, -150]")
        with Game(folder, record=True, strict=True) as game, closing(Window(game)) as window:
            film = Film(window)
            still = tell_the_story(film, game)
    still.convert("RGB").save(ROOT / "docs/inspector.png", optimize=True)
    save_gif(film.pictures, ROOT / "docs/rewind.gif")


if __name__ == "__main__":
    main()
