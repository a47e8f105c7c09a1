"""Make docs/rewind.gif and docs/inspector.png: `python -m tests.timeline.film`. It needs Xvfb.

It films `story.py`. The captions, the pointer and the editor's box are painted on afterwards.
"""

import os
import tempfile
from contextlib import closing
from importlib import resources
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.timeline import story
from tests.timeline.kit import ROOT
from tests.window import Screen

TICKS_A_PICTURE, MILLISECONDS = 3, 50
MOST_BYTES = 1_500_000


def font(name, size):
    return ImageFont.truetype(str(resources.files("imgui_bundle") / "assets/fonts" / name), size)


class Film(story.Modder):
    def __init__(self, window):
        super().__init__(window)
        self.pictures = []
        self._fonts = font("Roboto/Roboto-Bold.ttf", 24), font("Inconsolata-Medium.ttf", 21)

    def roll(self, ticks):
        for tick in range(ticks):
            self.tick()
            if tick % TICKS_A_PICTURE == 0:
                self.pictures.append(self._painted(self.picture()))

    def linger(self, ticks):
        self.roll(min(ticks, 9))
        self.pictures += self.pictures[-1:] * max((ticks - 9) // TICKS_A_PICTURE, 0)

    def glide(self, to, ticks=18):
        for point in np.linspace(self.pointer or to, to, ticks // TICKS_A_PICTURE + 1)[1:]:
            self.mouse("motion", *point.round().tolist())
            self.roll(TICKS_A_PICTURE)

    def _painted(self, picture):
        paint, (bold, mono) = ImageDraw.Draw(picture), self._fonts
        paint.rectangle((0, 0, 799, 42), "#15121c")
        paint.text((400, 21), self.caption, "#fff3b0", bold, anchor="mm")
        if self.editor:
            file, text = self.editor
            height = 48 + 26 * len(text.splitlines())
            top = 440 - height if "tests" in file else 60  # clear of the guard
            paint.rounded_rectangle((50, top, 750, top + height), 6, "#15121c", "#7cc4ff", 2)
            paint.text((66, top + 8), file, "#a9a2ba", mono.font_variant(size=17))
            paint.text((66, top + 38), text, "#ffffff", mono, spacing=7)
        if self.pointer:
            x, y = self.pointer
            arrow = [(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 15), (17, 15)]
            paint.polygon([(x + a, y + b) for a, b in arrow], "white", "black")
        return picture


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
        with story.at_the_window(Path(scratch), Film) as film:
            still = story.tell(film)
    still.save(ROOT / "docs/inspector.png", optimize=True)
    save_gif(film.pictures, ROOT / "docs/rewind.gif")


if __name__ == "__main__":
    main()
